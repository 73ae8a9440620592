//! Lambdas and method references. Each becomes a class whose fields hold what it captures.

use super::calls::Receiver;
use super::creation::Creation;
use super::expressions::{Operand, Target};
use super::inference::{Inference, Relation};
use super::overloads::Candidate;
use super::tree::{Expr, Kind, Stmt, StmtKind};
use super::{Checker, Function};
use crate::java::diagnostic::{Checked, error, refusal};
use crate::java::program::{Class, Shape, Type};
use crate::java::syntax::ast::{self, CONSTRUCTOR, ExprKind, Lambda, LambdaBody, flag};
use crate::java::{MethodId, Slot};
use std::mem;

impl<'p> Checker<'p> {
    /// The functional interface among the parts of a type, without wildcards, and its method.
    fn interface_of(&self, ty: &Type) -> Option<(Type, MethodId)> {
        match ty {
            Type::Intersection(parts) => parts.iter().find_map(|part| self.interface_of(part)),
            Type::Class(class, args) => {
                let args = args.iter().cloned().map(Type::without_wildcard).collect();
                Some((Type::Class(*class, args), self.program.functional_method(*class)?))
            }
            _ => None,
        }
    }

    /// Whether a lambda or a method reference has the shape that a parameter wants.
    pub(super) fn may_implement(&self, expr: &ast::Expr, ty: &Type) -> bool {
        let program = self.program;
        let Some((_, method)) = self.interface_of(ty) else {
            return matches!(ty, Type::Var(_) | Type::Unknown);
        };
        let signature = program.signature(method);
        let (count, is_void) = (signature.params.len(), signature.result == Type::Void);
        match &*expr.kind {
            ExprKind::Lambda(Lambda { params, body }) => {
                params.len() == count
                    && match body {
                        LambdaBody::Expr(body) => !is_void || body.is_statement(),
                        LambdaBody::Block { returns_value: true, .. } => !is_void,
                        LambdaBody::Block { block, .. } => is_void || may_never_end(block),
                    }
            }
            ExprKind::MethodRef(left, name) if &**name != CONSTRUCTOR => {
                let bound = self.variable_type(left);
                let is_bound = bound.is_some();
                let named = bound.or_else(|| self.resolve(&left.as_type()?).ok());
                let methods = named.map(|ty| self.methods_of(&ty, name)).unwrap_or_default();
                methods.is_empty()
                    || methods.into_iter().map(|method| program.method_info(method)).any(|it| {
                        let takes =
                            it.decl.params.len() + usize::from(!it.has(flag::STATIC) && !is_bound);
                        takes == count || it.decl.is_varargs
                    })
            }
            _ => true,
        }
    }

    /// The type of `this` or of a local variable.
    fn variable_type(&self, expr: &ast::Expr) -> Option<Type> {
        match &*expr.kind {
            ExprKind::This(None) => Some(self.program.this_type(self.class())),
            ExprKind::Name(name) => Some(self.find_local(name)?.0.ty.clone()),
            _ => None,
        }
    }

    pub(super) fn functional(&mut self, expr: &'p ast::Expr, target: Target) -> Checked<Expr> {
        let (program, line) = (self.program, expr.line);
        let found = target.ty().and_then(|ty| self.interface_of(ty));
        let Some((interface, method)) = found.filter(|found| self.may_implement(expr, &found.0))
        else {
            return Err(match target {
                Target::Likely(_) => refusal(line, message!("java.cannot-infer", name = "->")),
                Target::None => error(line, message!("java.needs-type")),
                Target::Required(ty) => {
                    error(line, message!("java.lambda-shape", ty = program.show(ty)))
                }
            });
        };
        let mut wanted = self.candidate(&interface, method);
        let receiver = match &*expr.kind {
            ExprKind::MethodRef(left, _) => Some(match self.receiver(left)? {
                Receiver::Object(object) => Receiver::Object(self.null_checked(object)),
                other => other,
            }),
            _ => None,
        };

        let scope = self.function.scope.clone();
        let mut function = Function::new(self.function.method, scope, wanted.result.clone());
        function.infers_result = wanted.result.is_reference()
            && (matches!(target, Target::Likely(_)) || wanted.result == Type::Unknown);
        self.enclosing.push(mem::replace(&mut self.function, function));
        let (_, itself) = self.temporary(&interface, line);
        let declared = program.signature(method).params.iter();
        let args = Vec::from_iter(declared.map(|ty| self.temporary(ty, line).1));
        let arguments = self.function.locals.len();
        let (body, end_line) = match (&*expr.kind, receiver) {
            (ExprKind::Lambda(lambda), _) => self.lambda(lambda, args, &mut wanted, line)?,
            (ExprKind::MethodRef(_, name), Some(receiver)) => {
                (self.method_reference(receiver, name, args, &mut wanted, line)?, line)
            }
            _ => unreachable!("only lambdas and method references are functional"),
        };
        self.excuse(&wanted.throws);
        let (mut stmts, mut captured) = (Vec::new(), Vec::new());
        for (slot, (local, value)) in (0..).map(Slot).zip(mem::take(&mut self.function.captures)) {
            let copy = Expr::new(Kind::Local(local), value.ty.clone(), line);
            stmts.push(copy.assign(itself.clone().field(slot, value.ty.clone())).into());
            captured.push((slot, value));
        }
        stmts.push(body);
        let code = self.finish(Stmt::block(stmts, line), arguments, end_line)?;
        let around = self.enclosing.pop().expect("the lambda's surroundings were pushed");
        let returned = mem::replace(&mut self.function, around).returned;

        let name = format!("{}$$Lambda", program.class_name(self.class()));
        let class = program.add_class(Class::synthetic(&name, Shape::Lambda(code)));
        let supertypes = match target.ty() {
            Some(Type::Intersection(parts)) => parts.to_vec(),
            _ => vec![interface.clone()],
        };
        program
            .class_info(class)
            .supertypes
            .get_or_init(|| [vec![program.object_type()], supertypes].concat());
        let ty = match target {
            Target::Required(ty) => ty.clone(),
            _ => self.learned_type(&interface, &wanted, &returned),
        };
        let (local, object) = self.temporary(&ty, line);
        let allocation = Expr::new(Kind::Allocate(class, captured.len()), ty, line);
        let fill = |(slot, value): (Slot, Expr)| {
            object.clone().field(slot, value.ty.clone()).assign(value)
        };
        let fills = captured.into_iter().map(fill).collect();
        Ok(object.after(fills).within(local, allocation))
    }

    /// The interface with the type arguments that the parameters and the results have shown.
    fn learned_type(&self, interface: &Type, actual: &Candidate, returned: &[Type]) -> Type {
        let (program, class) = (self.program, self.program.erase(interface));
        let generic = program.this_type(class);
        let declared = self.candidate(&generic, actual.method);
        let mut inference = Inference::new(program, program.all_type_params(class).collect());
        for (actual, declared) in actual.params.iter().zip(&declared.params) {
            inference.relate(actual, Relation::Equal, declared);
        }
        for ty in returned {
            inference.relate(ty, Relation::Subtype, &declared.result);
        }
        generic.substitute(&inference.solution())
    }

    fn lambda(
        &mut self,
        lambda: &'p Lambda,
        args: Vec<Expr>,
        wanted: &mut Candidate,
        line: u32,
    ) -> Checked<(Stmt, u32)> {
        let mut stmts = Vec::new();
        for ((param, arg), ty) in lambda.params.iter().zip(args).zip(&mut wanted.params) {
            if let Some(written) = &param.ty {
                *ty = self.resolve(written)?;
            }
            let value = self.coerce(self.narrowed(arg, ty.clone()), ty)?;
            let local = self.declare(param, ty.clone(), true)?;
            stmts.push(Stmt::new(StmtKind::Declare(local, Some(value)), line));
        }
        let (body, end_line) = match &lambda.body {
            LambdaBody::Block { block, .. } => (self.block(block)?, block.end_line),
            LambdaBody::Expr(body) if wanted.result == Type::Void => {
                (Stmt::from(self.effect(body)?).step(), body.line)
            }
            LambdaBody::Expr(body) => {
                let value = self.prepare_result(body)?;
                (self.return_value(value)?.step(), body.line)
            }
        };
        stmts.push(body);
        Ok((Stmt::block(stmts, line), end_line))
    }

    fn method_reference(
        &mut self,
        receiver: Receiver,
        name: &str,
        args: Vec<Expr>,
        wanted: &mut Candidate,
        line: u32,
    ) -> Checked<Stmt> {
        let program = self.program;
        let args = args.into_iter().zip(&wanted.params);
        let mut args = Vec::from_iter(args.map(|(arg, ty)| self.narrowed(arg, ty.clone())));
        let operands = |args: &[Expr]| Vec::from_iter(args.iter().cloned().map(Operand::Typed));
        let mut skipped = 0;
        let invocation = match receiver {
            Receiver::Class(ty @ Type::Array(_)) if name == CONSTRUCTOR && args.len() == 1 => {
                let length = self.coerce(args.remove(0), &Type::INT)?;
                let array = Kind::NewArray(program.erase(&ty), vec![length]);
                return self.return_value(Expr::new(array, ty, line));
            }
            Receiver::Class(ty @ Type::Array(_)) if name == "clone" && args.len() == 1 => {
                let array = self.coerce(args.remove(0), &ty)?;
                return self.return_value(self.clone_array(array, line));
            }
            Receiver::Class(ty) if name == CONSTRUCTOR => {
                let is_diamond = program.is_raw(&ty);
                self.constructor_call(ty, is_diamond, Creation::default(), operands(&args), line)?
            }
            Receiver::Class(ty)
                if !args.is_empty() && !self.has_static(&ty, name, &operands(&args)) =>
            {
                let mut object = args.remove(0);
                if !program.is_raw(&ty)
                    || program.as_super(&object.ty, program.erase(&ty)).is_none()
                {
                    object = self.coerce(object, &ty)?;
                }
                if wanted.params[0] == Type::Unknown {
                    wanted.params[0] = ty;
                }
                skipped = 1;
                self.member_call(Receiver::Object(object), name, operands(&args), line)?
            }
            Receiver::Class(_) => self.member_call(receiver, name, operands(&args), line)?,
            Receiver::Object(object) => {
                let object = Receiver::Object(self.capture(object));
                self.member_call(object, name, operands(&args), line)?
            }
            Receiver::Super(this) => {
                let this = Receiver::Super(self.capture(this));
                self.member_call(this, name, operands(&args), line)?
            }
        };
        for (index, param) in wanted.params[skipped..].iter_mut().enumerate() {
            if *param == Type::Unknown && invocation.candidate.vars.is_empty() {
                *param = program.box_type(invocation.candidate.param(index));
            }
        }
        let value = self.invoke(invocation, Target::Likely(&wanted.result))?;
        if wanted.result == Type::Void {
            Ok(value.unnarrowed().into())
        } else {
            self.return_value(value)
        }
    }

    fn has_static(&self, ty: &Type, name: &str, args: &[Operand<'p>]) -> bool {
        let methods = self.methods_of(ty, name).into_iter();
        let methods = methods.filter(|&it| self.program.method_info(it).has(flag::STATIC));
        !self.applicable(&Vec::from_iter(methods.map(|it| self.candidate(ty, it))), args).is_empty()
    }

    /// Lets the lambda keep a value that is computed where it is made.
    fn capture(&mut self, value: Expr) -> Expr {
        let (local, read) = self.temporary(&value.ty, value.line);
        self.function.undeclared.push(local);
        self.function.captures.push((local, value));
        read
    }
}

/// A block without `return` can still stand for a function, if it only throws or loops.
fn may_never_end(block: &ast::Block) -> bool {
    use ast::StmtKind::{Expr, ForEach, Locals, Return};
    let last = block.stmts.last();
    last.is_some_and(|last| !matches!(last.kind, Expr(_) | Locals(_) | ForEach(..) | Return(_)))
}
