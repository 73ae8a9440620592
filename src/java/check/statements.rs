//! Statements, and which of them can be reached.

use super::calls::Receiver;
use super::expressions;
use super::tree::{Expr, Kind, Label, Stmt, StmtKind};
use super::{Checker, Pass};
use crate::java::Prim;
use crate::java::diagnostic::{Checked, error};
use crate::java::program::Type;
use crate::java::syntax::ast::{self, BinaryOp, Declarator, Name, Param};

/// A statement that a jump can leave, while its body is being checked.
pub struct Target {
    pub label: Label,
    pub kind: TargetKind,
    pub is_broken: bool,
    pub is_continued: bool,
}

pub enum TargetKind {
    Loop,
    Switch,
    Labeled(Name),
    /// With the type that its context wants, and the values so far.
    SwitchExpression(Option<Type>, Vec<Expr>),
}

impl<'p> Checker<'p> {
    pub(super) fn block(&mut self, block: &'p ast::Block) -> Checked<Stmt> {
        let mut stmts = Vec::new();
        self.scoped(|checker| checker.statements(&block.stmts, &mut stmts))?;
        Ok(Stmt::block(stmts, block.end_line))
    }

    /// Appends statements that follow each other in the current scope.
    pub(super) fn statements(
        &mut self,
        all: &'p [ast::Stmt],
        stmts: &mut Vec<Stmt>,
    ) -> Checked<()> {
        for stmt in all {
            if stmts.last().is_some_and(|last| !last.completes) {
                self.flow_error(Pass::Reachability, stmt.line, message!("java.unreachable"));
            }
            match &stmt.kind {
                ast::StmtKind::Locals(declarators) => {
                    for (index, declarator) in declarators.iter().enumerate() {
                        let is_step = index == 0 && declarators.iter().any(|it| it.init.is_some());
                        stmts.push(Stmt {
                            is_step,
                            line: stmt.line,
                            ..self.declarator(declarator)?
                        });
                    }
                }
                _ => stmts.push(self.statement(stmt)?),
            }
        }
        Ok(())
    }

    pub(super) fn declarator(
        &mut self,
        Declarator { variable, init }: &'p Declarator,
    ) -> Checked<Stmt> {
        let (local, value) = match (&variable.ty, init) {
            (Some(written), _) => {
                let ty = self.resolve(written)?;
                let local = self.declare(variable, ty.clone(), init.is_some())?;
                (local, init.as_ref().map(|init| self.expr_as(init, &ty)).transpose()?)
            }
            (None, init) => {
                let value = init.as_ref().map(|init| self.expr(init)).transpose()?;
                let value = value.filter(|value| !matches!(value.ty, Type::Null | Type::Void));
                let value =
                    value.ok_or_else(|| error(variable.line, message!("java.needs-type")))?;
                (self.declare(variable, value.ty.clone(), true)?, Some(value))
            }
        };
        let ty = &self.function.locals[local].ty;
        if variable.is_final && (ty.prim().is_some() || self.is_string(ty)) {
            self.function.locals[local].constant = value.as_ref().and_then(Expr::constant).cloned();
        }
        Ok(Stmt::new(StmtKind::Declare(local, value), variable.line))
    }

    pub(super) fn statement(&mut self, stmt: &'p ast::Stmt) -> Checked<Stmt> {
        use ast::StmtKind as Source;
        let line = stmt.line;
        let nothing = || Stmt::block(Vec::new(), line);
        let checked = match &stmt.kind {
            Source::Block(block) => return self.block(block),
            Source::Locals(_) => {
                return Err(error(line, message!("java.declaration-needs-braces")));
            }
            Source::Class(decl) => return self.local_class(decl).map(|()| nothing()),
            // Assertions are off unless the JVM is told otherwise.
            Source::Assert(condition) => return self.condition(condition).map(|_| nothing()),
            Source::Labeled(name, body) => return self.labeled(name, body),
            Source::Try(attempt) => self.try_statement(attempt, line),
            Source::Do(body, condition) => return self.do_loop(body, condition),
            Source::For { init, condition, update, body } => {
                self.for_loop(init, condition.as_ref(), update, body, line)
            }
            Source::ForEach(variable, source, body) => {
                self.scoped(|checker| checker.for_each(variable, source, body, line))
            }
            Source::Expr(expr) => self.effect(expr).map(Stmt::from),
            Source::If(condition, then, otherwise) => {
                self.if_statement(condition, then, otherwise.as_deref())
            }
            Source::Break(name) => self.break_statement(name.as_ref(), line),
            Source::Continue(name) => self.continue_statement(name.as_ref(), line),
            Source::Yield(value) => self.yield_statement(value),
            Source::Return(value) => self.return_statement(value.as_ref(), line),
            Source::Throw(value) => self.throw_statement(value, line),
            Source::Switch(switch) => self.switch_statement(switch, line),
            Source::Synchronized(lock, block) => self.synchronized(lock, block),
        };
        Ok(Stmt { line, ..checked?.step() })
    }

    fn synchronized(&mut self, lock: &'p ast::Expr, block: &'p ast::Block) -> Checked<Stmt> {
        let lock = self.expr(lock)?;
        self.receiver_classes(&lock.ty, "synchronized", lock.line)?;
        Ok(Stmt::block(vec![self.null_checked(lock).into(), self.block(block)?], block.end_line))
    }

    fn if_statement(
        &mut self,
        source: &'p ast::Expr,
        then: &'p ast::Stmt,
        otherwise: Option<&'p ast::Stmt>,
    ) -> Checked<Stmt> {
        let condition = self.condition(source)?;
        let mut branch = |outcome, stmt| self.assuming(source, outcome, |it| it.statement(stmt));
        let then = Box::new(branch(true, then)?);
        let otherwise = otherwise.map(|stmt| branch(false, stmt).map(Box::new)).transpose()?;
        if then.completes != otherwise.as_ref().is_none_or(|otherwise| otherwise.completes) {
            self.introduce(source, then.completes);
        }
        Ok(Stmt::new(StmtKind::If(condition, then, otherwise), source.line))
    }

    /// Checks the body of a statement that a jump can leave.
    pub(super) fn within<T>(
        &mut self,
        kind: TargetKind,
        check: impl FnOnce(&mut Self, Label) -> Checked<T>,
    ) -> Checked<(T, Target)> {
        let label = self.function.label_count;
        self.function.label_count += 1;
        self.function.targets.push(Target { label, kind, is_broken: false, is_continued: false });
        let checked = check(self, label)?;
        Ok((checked, self.function.targets.pop().expect("the target was pushed")))
    }

    fn labeled(&mut self, name: &Name, body: &'p ast::Stmt) -> Checked<Stmt> {
        let (body, target) =
            self.within(TargetKind::Labeled(name.clone()), |it, _| it.statement(body))?;
        let (line, completes) = (body.line, body.completes || target.is_broken);
        Ok(Stmt { completes, ..Stmt::new(StmtKind::Labeled(target.label, Box::new(body)), line) })
    }

    /// The index of the innermost target that a jump goes to. None leaves a switch expression.
    fn find_target(&self, name: Option<&Name>, is_break: bool, line: u32) -> Checked<usize> {
        let targets = &self.function.targets;
        let is_barrier = |target: &Target| matches!(target.kind, TargetKind::SwitchExpression(..));
        let found = targets.iter().rposition(|target| match &target.kind {
            TargetKind::Labeled(label) => Some(label) == name,
            TargetKind::Loop => name.is_none(),
            TargetKind::Switch => name.is_none() && is_break,
            TargetKind::SwitchExpression(..) => true,
        });
        let found = match found.filter(|&index| !is_barrier(&targets[index])) {
            // To continue a label is to continue the loop that it stands before.
            Some(index) if !is_break => (index..targets.len())
                .find(|&index| !matches!(targets[index].kind, TargetKind::Labeled(_)))
                .filter(|&index| matches!(targets[index].kind, TargetKind::Loop)),
            found => found,
        };
        let keyword = if is_break { "break" } else { "continue" };
        found.ok_or_else(|| error(line, message!("java.stray-jump", keyword = keyword)))
    }

    fn break_statement(&mut self, name: Option<&Name>, line: u32) -> Checked<Stmt> {
        let index = self.find_target(name, true, line)?;
        self.function.targets[index].is_broken = true;
        Ok(Stmt::new(StmtKind::Break(self.function.targets[index].label), line))
    }

    fn continue_statement(&mut self, name: Option<&Name>, line: u32) -> Checked<Stmt> {
        let index = self.find_target(name, false, line)?;
        self.function.targets[index].is_continued = true;
        Ok(Stmt::new(StmtKind::Continue(self.function.targets[index].label), line))
    }

    fn return_statement(&mut self, value: Option<&'p ast::Expr>, line: u32) -> Checked<Stmt> {
        let mut targets = self.function.targets.iter();
        if targets.any(|target| matches!(target.kind, TargetKind::SwitchExpression(..))) {
            return Err(error(line, message!("java.stray-jump", keyword = "return")));
        }
        match (value, &self.function.result) {
            (None, Type::Void) => Ok(Stmt::new(StmtKind::Return(None), line)),
            (Some(value), ty) if *ty != Type::Void => {
                let value = self.prepare_result(value)?;
                self.return_value(value)
            }
            (_, ty) => Err(error(line, message!("java.return-value", ty = self.program.show(ty)))),
        }
    }

    pub(super) fn prepare_result(&mut self, value: &'p ast::Expr) -> Checked<Expr> {
        let ty = self.function.result.clone();
        if self.function.infers_result {
            self.expr_for(value, expressions::Target::Likely(&ty))
        } else {
            self.expr_for(value, expressions::Target::Required(&ty))
        }
    }

    pub(super) fn return_value(&mut self, value: Expr) -> Checked<Stmt> {
        let line = value.line;
        self.function.returned.push(value.ty.clone());
        let ty = if self.function.infers_result { &Type::Unknown } else { &self.function.result };
        Ok(Stmt::new(StmtKind::Return(Some(self.coerce(value, ty)?)), line))
    }

    fn do_loop(&mut self, body: &'p ast::Stmt, condition: &'p ast::Expr) -> Checked<Stmt> {
        let (body, target) = self.within(TargetKind::Loop, |checker, _| checker.statement(body))?;
        Ok(looped(&target, self.condition(condition)?, false, body, Vec::new()))
    }

    fn for_loop(
        &mut self,
        init: &'p [ast::Stmt],
        source: Option<&'p ast::Expr>,
        update: &'p [ast::Stmt],
        body: &'p ast::Stmt,
        line: u32,
    ) -> Checked<Stmt> {
        let mut stmts = Vec::new();
        let is_broken = self.scoped(|checker| {
            checker.statements(init, &mut stmts)?;
            // The loop as a whole begins the step.
            stmts.iter_mut().for_each(|stmt| stmt.is_step = false);
            let condition = source.map(|source| checker.condition(source)).transpose()?;
            let condition = condition.unwrap_or_else(|| Expr::prim(Prim::Boolean, true, line));
            if condition.value().is_some_and(|holds| !holds.bool()) {
                checker.flow_error(Pass::Reachability, body.line, message!("java.unreachable"));
            }
            source.into_iter().for_each(|source| checker.introduce(source, true));
            let (body, target) = checker.within(TargetKind::Loop, |it, _| it.statement(body))?;
            let update = update.iter().filter_map(|stmt| match &stmt.kind {
                ast::StmtKind::Expr(expr) => Some(checker.effect(expr)),
                _ => None,
            });
            let update = update.collect::<Checked<_>>()?;
            stmts.push(looped(&target, Expr { line, ..condition }, true, body, update));
            Ok(target.is_broken)
        })?;
        if let Some(source) = source.filter(|_| !is_broken) {
            self.introduce(source, false);
        }
        Ok(Stmt::block(stmts, line))
    }

    fn for_each(
        &mut self,
        variable: &Param,
        source: &'p ast::Expr,
        body: &'p ast::Stmt,
        line: u32,
    ) -> Checked<Stmt> {
        let source = self.expr(source)?;
        let mut stmts = Vec::new();
        let mut keep = |checker: &mut Self, value: Expr| {
            let (local, mut read) = checker.temporary(&value.ty, line);
            read.is_written = value.is_written;
            stmts.push(Stmt::new(StmtKind::Declare(local, Some(value)), line));
            read
        };
        let (condition, element, update) = if let Type::Array(element) = source.ty.clone() {
            let array = keep(self, source);
            let length = keep(self, array.clone().wrap(Type::INT, Kind::Length));
            let index = keep(self, Expr::prim(Prim::Int, 0, line));
            let next =
                self.binary(BinaryOp::Add, index.clone(), Expr::prim(Prim::Int, 1, line), line)?;
            let condition = self.binary(BinaryOp::Lt, index.clone(), length, line)?;
            let element = Expr::new(Kind::Element(array, index.clone()), (*element).clone(), line);
            (condition, element, vec![index.assign(next)])
        } else {
            let iterable = self.library_class("java.lang.Iterable");
            let Some(iterable) = self.program.as_super(&source.ty, iterable) else {
                return Err(match &source.ty {
                    Type::Unknown => self.unknown_member(&source.ty, "for", false, line),
                    ty => self.lacking_supertype(ty, &Type::raw(iterable), line).unwrap_or_else(
                        || {
                            error(
                                source.line,
                                message!("java.not-iterable", ty = self.program.show(ty)),
                            )
                        },
                    ),
                });
            };
            let source = Expr { is_written: source.is_written, ..self.convert(source, &iterable) };
            let iterator = self.call_without_args(source, "iterator")?;
            let iterator = keep(self, iterator);
            let has_next = self.call_without_args(iterator.clone(), "hasNext")?;
            (has_next, self.call_without_args(iterator, "next")?, Vec::new())
        };
        let ty =
            variable.ty.as_ref().map_or(Ok(element.ty.clone()), |written| self.resolve(written))?;
        let element = self.coerce(element, &ty)?;
        let first =
            Stmt::new(StmtKind::Declare(self.declare(variable, ty, true)?, Some(element)), line);
        let (body, target) = self.within(TargetKind::Loop, |checker, _| checker.statement(body))?;
        stmts.push(looped(&target, condition, true, Stmt::block(vec![first, body], line), update));
        Ok(Stmt::block(stmts, line))
    }

    pub(super) fn call_without_args(&mut self, object: Expr, name: &str) -> Checked<Expr> {
        let line = object.line;
        let invocation = self.member_call(Receiver::Object(object), name, Vec::new(), line)?;
        self.invoke(invocation, expressions::Target::None)
    }
}

fn looped(
    target: &Target,
    condition: Expr,
    tests_first: bool,
    body: Stmt,
    update: Vec<Expr>,
) -> Stmt {
    let is_tested = tests_first || body.completes || target.is_continued;
    let is_endless = condition.value().is_some_and(|holds| holds.bool());
    let (label, line, body) = (target.label, condition.line, Box::new(body));
    Stmt {
        completes: target.is_broken || is_tested && !is_endless,
        ..Stmt::new(StmtKind::Loop { label, condition, tests_first, body, update }, line)
    }
}
