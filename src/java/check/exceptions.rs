//! `throw` and `try`, and the rule that a checked exception is caught or declared.

use super::tree::{Catch, Dispatch, Expr, Kind, Stmt, StmtKind};
use super::{Checker, Pass};
use crate::java::ClassId;
use crate::java::diagnostic::Checked;
use crate::java::program::Type;
use crate::java::syntax::ast::{self, Declarator, Param};
use std::mem;

impl<'p> Checker<'p> {
    pub(super) fn is_checked(&self, class: ClassId) -> bool {
        let extends = |name| self.program.is_subclass(class, self.library_class(name));
        extends("java.lang.Throwable")
            && !extends("java.lang.RuntimeException")
            && !extends("java.lang.Error")
    }

    pub(super) fn check_throwable(&self, ty: &Type, line: u32) -> Checked<()> {
        let throwable = Type::raw(self.program.known().throwable);
        if self.program.is_subtype(ty, &throwable) {
            Ok(())
        } else {
            Err(self.mismatch(ty, &throwable, line))
        }
    }

    /// Notes that the code on this line may throw an exception of this type.
    pub(super) fn throws(&mut self, ty: &Type, line: u32) {
        let class = self.program.erase(ty);
        if self.is_own() && self.is_checked(class) {
            self.function.thrown.push((class, line));
        }
    }

    /// Forgets the exceptions that a `throws` clause declares.
    pub(super) fn excuse(&mut self, declared: &[Type]) {
        let program = self.program;
        let is_declared =
            |class| declared.iter().any(|ty| program.is_subclass(class, program.erase(ty)));
        self.function.thrown.retain(|&(class, _)| !is_declared(class));
    }

    pub(super) fn report_uncaught(&mut self) {
        for (class, line) in mem::take(&mut self.function.thrown) {
            let message = message!("java.uncaught", exception = self.program.simple_name(class));
            self.flow_error(Pass::Exceptions, line, message);
        }
    }

    pub(super) fn throw_statement(&mut self, value: &'p ast::Expr, line: u32) -> Checked<Stmt> {
        let value = self.expr(value)?;
        self.check_throwable(&value.ty, value.line)?;
        // A catch parameter that is thrown again holds only what its `try` block can throw.
        let caught = match *value.kind {
            Kind::Local(id) if !self.function.locals[id].is_reassigned.get() => {
                self.function.locals[id].caught.clone()
            }
            _ => None,
        };
        match caught {
            Some(classes) => classes.into_iter().for_each(|it| self.throws(&Type::raw(it), line)),
            None => self.throws(&value.ty, line),
        }
        Ok(Stmt::new(StmtKind::Throw(value), line))
    }

    pub(super) fn try_statement(&mut self, source: &'p ast::Try, line: u32) -> Checked<Stmt> {
        let program = self.program;
        let before = mem::take(&mut self.function.thrown);
        let jumps_before = self.jumps_taken();
        let body =
            self.scoped(|checker| checker.with_resources(&source.resources, &source.body))?;
        let mut uncaught = mem::take(&mut self.function.thrown);
        let possible = Vec::from_iter(uncaught.iter().map(|thrown| thrown.0));
        let mut catches: Vec<Catch> = Vec::new();
        for catch in &source.catches {
            let types = catch.types.iter().map(|written| self.resolve(written));
            let types = types.collect::<Checked<Vec<_>>>()?;
            let mut caught = Vec::new();
            for ty in &types {
                self.check_throwable(ty, catch.line)?;
                let class = program.erase(ty);
                self.check_reachable(class, &possible, &catches, catch.line);
                for &(thrown, _) in &uncaught {
                    caught.extend(program.is_subclass(thrown, class).then_some(thrown));
                    caught.extend(program.is_subclass(class, thrown).then_some(class));
                }
                uncaught.retain(|thrown| !program.is_subclass(thrown.0, class));
            }
            let ty = types.iter().fold(Type::Null, |a, b| program.least_upper_bound(&a, b));
            let variable =
                Param { is_final: false, ty: None, name: catch.name.clone(), line: catch.line };
            catches.push(self.scoped(|checker| {
                let local = checker.declare(&variable, ty, true)?;
                checker.function.locals[local].caught = Some(caught);
                let classes = types.iter().map(|ty| program.erase(ty)).collect();
                Ok(Catch { classes, local, body: checker.block(&catch.body)? })
            })?);
        }
        uncaught.extend(mem::replace(&mut self.function.thrown, before));
        let jumps = self.jumps_taken();
        self.set_jumps_taken(&jumps_before, |_, before| before);
        let finally =
            source.finally.as_ref().map(|block| self.block(block).map(Box::new)).transpose()?;
        if finally.as_ref().is_none_or(|finally| finally.completes) {
            self.function.thrown.extend(uncaught);
            self.set_jumps_taken(&jumps, |own, passing| own || passing);
        }
        Ok(Stmt::new(StmtKind::Try { body: Box::new(body), catches, finally }, line))
    }

    /// For each statement around, whether a `break` and a `continue` reach it. One from a `try` block
    /// does so only if the `finally` block can complete.
    fn jumps_taken(&self) -> Vec<(bool, bool)> {
        self.function.targets.iter().map(|target| (target.is_broken, target.is_continued)).collect()
    }

    fn set_jumps_taken(&mut self, jumps: &[(bool, bool)], merge: fn(bool, bool) -> bool) {
        for (target, &(is_broken, is_continued)) in self.function.targets.iter_mut().zip(jumps) {
            target.is_broken = merge(target.is_broken, is_broken);
            target.is_continued = merge(target.is_continued, is_continued);
        }
    }

    /// Reports a catch clause that can never run.
    fn check_reachable(
        &mut self,
        class: ClassId,
        possible: &[ClassId],
        earlier: &[Catch],
        line: u32,
    ) {
        let program = self.program;
        let mut earlier = earlier.iter().flat_map(|catch| &catch.classes);
        let is_related = |&other: &ClassId| {
            program.is_subclass(class, other) || program.is_subclass(other, class)
        };
        let message = if earlier.any(|&earlier| program.is_subclass(class, earlier)) {
            message!("java.already-caught")
        } else if self.is_checked(class)
            && !program.is_subclass(self.library_class("java.lang.Exception"), class)
            && !possible.iter().any(is_related)
        {
            message!("java.never-thrown")
        } else {
            return;
        };
        self.flow_error(
            Pass::Exceptions,
            line,
            message.with("exception", program.simple_name(class)),
        );
    }

    /// Closes each resource when the block ends. An exception from `close()` is suppressed by one
    /// that is under way.
    fn with_resources(
        &mut self,
        resources: &'p [Declarator],
        body: &'p ast::Block,
    ) -> Checked<Stmt> {
        let Some((first, rest)) = resources.split_first() else { return self.block(body) };
        let (known, line) = (self.program.known(), first.variable.line);
        let declaration = self.declarator(first)?.step();
        let resource = self.local(&first.variable.name, line).unwrap_or_else(|| Expr::null(line));
        let closeable = Type::raw(self.library_class("java.lang.AutoCloseable"));
        self.coerce(resource.clone(), &closeable)?;
        self.call_without_args(resource.clone(), "close")?;

        let (throwable, line) = (Type::raw(known.throwable), body.end_line);
        let (pending_local, pending) = self.temporary(&throwable, line);
        let (local, thrown) = self.temporary(&throwable, line);
        let rethrow = Stmt::new(StmtKind::Throw(pending.clone().assign(thrown)), line);
        let close = self.library_method(known.vm, "close");
        let close = Expr::new(
            Kind::Call(Dispatch::Static, close, vec![resource, pending]),
            Type::Void,
            line,
        );
        let attempt = StmtKind::Try {
            body: Box::new(self.with_resources(rest, body)?),
            catches: vec![Catch { classes: vec![known.throwable], local, body: rethrow }],
            finally: Some(Box::new(close.into())),
        };
        let nothing_pending =
            Stmt::new(StmtKind::Declare(pending_local, Some(Expr::null(line))), line);
        Ok(Stmt::block(vec![declaration, nothing_pending, Stmt::new(attempt, line)], line))
    }
}
