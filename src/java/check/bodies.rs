//! The bodies of methods, constructors and initializers.

use super::tree::{Body, Dispatch, Expr, Kind, Stmt};
use super::{Checker, Function, Pass, definite_assignment};
use crate::java::diagnostic::Checked;
use crate::java::program::{CodeId, MethodBody, Scope, Type};
use crate::java::syntax::ast::{self, CONSTRUCTOR, ExprKind, Member, flag};
use crate::java::{MethodId, bytecode};
use std::mem;

impl<'p> Checker<'p> {
    /// Compiles a method. That of a local class interrupts the method around the class.
    pub(super) fn compile(&mut self, method: MethodId) -> Checked<CodeId> {
        let (info, signature) = (self.program.method_info(method), self.program.signature(method));
        let mut scope = Scope::of(info.class, info.has(flag::STATIC));
        scope.type_vars.clone_from(&signature.type_vars);
        let function = Function::new(Some(method), scope, signature.result.clone());
        let mut interrupted = mem::replace(&mut self.function, function);
        let enclosing = mem::take(&mut self.enclosing);

        if !info.has(flag::STATIC) {
            self.declare_this();
        }
        for (param, ty) in info.decl.params.iter().zip(&signature.params) {
            self.declare(param, ty.clone(), true)?;
        }
        let arguments = self.function.locals.len();
        let (stmt, end_line) = match &info.decl.body {
            Some(block) if info.is_constructor() => (self.constructor(block)?, block.end_line),
            Some(block) => (self.block(block)?, block.end_line),
            None => {
                let stmts = self.initializers(info.has(flag::STATIC))?;
                let end_line = stmts.last().map_or(info.decl.line, |last| last.line);
                (Stmt::block(stmts, info.decl.line), end_line)
            }
        };
        match info.body {
            MethodBody::Initializers if !info.has(flag::STATIC) => {
                self.excuse_initializers(&mut interrupted)
            }
            _ if info.decl.modifiers.annotation("SneakyThrows").is_some() => {
                self.function.thrown.clear()
            }
            _ => self.excuse(&signature.throws),
        }
        let code = self.finish(stmt, arguments, end_line)?;

        (self.function, self.enclosing) = (interrupted, enclosing);
        Ok(*info.code.get_or_init(|| code))
    }

    /// Checks the control flow of the current function, and compiles it.
    pub(super) fn finish(
        &mut self,
        stmt: Stmt,
        arguments: usize,
        end_line: u32,
    ) -> Checked<CodeId> {
        if stmt.completes && self.function.result != Type::Void {
            let ty = self.program.show(&self.function.result);
            self.flow_error(Pass::Reachability, end_line, message!("java.missing-return", ty = ty));
        }
        self.report_uncaught();
        let body = Body {
            method: self.function.method.expect("a constant's value has no code"),
            locals: mem::take(&mut self.function.locals),
            arguments,
            undeclared: mem::take(&mut self.function.undeclared),
            stmt,
            end_line,
        };
        if self.is_own() {
            for (line, message) in definite_assignment::check(&body) {
                self.flow_error(Pass::Assignment, line, message);
            }
        }
        Ok(self.program.add_code(bytecode::emit(self.program, &body)?))
    }

    fn constructor(&mut self, block: &'p ast::Block) -> Checked<Stmt> {
        let line = self.function.method.map_or(0, |it| self.program.method_info(it).decl.line);
        let first = block.stmts.first().and_then(|first| match &first.kind {
            ast::StmtKind::Expr(expr) => match &*expr.kind {
                ExprKind::Delegate { to_super, outer, args } => {
                    Some((*to_super, outer.as_ref(), &args[..], expr.line))
                }
                _ => None,
            },
            _ => None,
        });
        let (to_super, outer, args, line) = first.unwrap_or((true, None, &[], line));
        let call = self.delegate(to_super, outer, args, line)?;
        let mut stmts = vec![Stmt { is_step: first.is_some(), ..call.into() }];
        if let Some(initializer) =
            self.program.members(self.class()).instance_initializer.filter(|_| to_super)
        {
            let call = Kind::Call(Dispatch::Exact, initializer, vec![self.this(line)?]);
            stmts.push(Expr::new(call, Type::Void, line).into());
        }
        let assigned_before = self.assigned_finals.len();
        self.statements(&block.stmts[usize::from(first.is_some())..], &mut stmts)?;
        let body = Stmt::block(stmts, line);
        if to_super && body.completes {
            self.check_finals_assigned(false, Some(block.end_line).filter(|&end| end != line));
        }
        self.assigned_finals.truncate(assigned_before);
        Ok(body)
    }

    /// The field initializers and initializer blocks of the class, in their order.
    fn initializers(&mut self, wants_static: bool) -> Checked<Vec<Stmt>> {
        let mut fields = self.program.members(self.class()).fields.iter();
        let mut stmts = Vec::new();
        for member in &self.program.decl(self.class()).members {
            match member {
                Member::Field(decl) => {
                    let field = fields.next().filter(|field| field.is_static() == wants_static);
                    if let (Some(field), Some(init)) = (field, &decl.init) {
                        let object = (!wants_static).then(|| self.this(decl.line)).transpose()?;
                        let place = self.field_place(field, object, decl.line);
                        let value = self.expr_as(init, &place.ty)?;
                        let is_step =
                            value.constant().is_none() || !decl.modifiers.has(flag::FINAL);
                        stmts.push(Stmt { is_step, ..place.assign(value).into() });
                    }
                }
                Member::Initializer { is_static, body } if *is_static == wants_static => {
                    stmts.push(self.statement(body)?);
                }
                _ => {}
            }
        }
        Ok(stmts)
    }

    /// An instance initializer may throw what the constructors declare. What that of an anonymous
    /// class throws is thrown by the code around it.
    fn excuse_initializers(&mut self, around: &mut Function) {
        match self.program.declared_methods(self.class(), CONSTRUCTOR).next() {
            Some(constructor) => self.excuse(&self.program.signature(constructor).throws),
            None => around.thrown.append(&mut self.function.thrown),
        }
    }

    /// Reports a final field that has got no value, on `line` or else on its own.
    pub(super) fn check_finals_assigned(&mut self, is_static: bool, line: Option<u32>) {
        for field in &self.program.members(self.class()).fields {
            if field.is_static() == is_static
                && field.decl.modifiers.has(flag::FINAL)
                && field.decl.init.is_none()
                && !self.assigned_finals.iter().any(|assigned| std::ptr::eq(*assigned, field))
            {
                let message = message!("java.not-initialized", name = &*field.decl.name);
                self.flow_error(Pass::Assignment, line.unwrap_or(field.decl.line), message);
            }
        }
    }
}
