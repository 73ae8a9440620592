//! Local variables and `this`, also as lambdas and local classes capture them.

use super::Checker;
use super::tree::{Expr, Kind, Local, LocalId};
use crate::java::diagnostic::{Checked, error};
use crate::java::program::{Captured, Scope, Type};
use crate::java::syntax::ast::{self, BinaryOp, ExprKind, Name, Param, UnaryOp};
use crate::java::{ClassId, Slot};
use std::rc::Rc;

const THIS: &str = "this";

impl<'p> Checker<'p> {
    pub(super) fn add_local(&mut self, name: Name, ty: Type) -> LocalId {
        self.function.locals.push(Local {
            name,
            ty,
            key: self.program.new_variable_key(),
            constant: None,
            is_final: false,
            is_inferred: false,
            is_initialized: true,
            is_reassigned: Rc::default(),
            caught: None,
        });
        self.function.locals.len() - 1
    }

    /// A new temporary, and the expression that reads it.
    pub(super) fn temporary(&mut self, ty: &Type, line: u32) -> (LocalId, Expr) {
        let local = self.add_local(Name::default(), ty.clone());
        (local, Expr::new(Kind::Local(local), ty.clone(), line))
    }

    pub(super) fn declare_this(&mut self) {
        let this = self.add_local(THIS.into(), self.program.this_type(self.class()));
        self.function.visible.push(this);
    }

    pub(super) fn declare(
        &mut self,
        variable: &Param,
        ty: Type,
        is_initialized: bool,
    ) -> Checked<LocalId> {
        if self.find_local(&variable.name).is_some() {
            return Err(error(variable.line, message!("java.duplicate", name = &*variable.name)));
        }
        let id = self.add_local(variable.name.clone(), ty);
        let local = &mut self.function.locals[id];
        local.is_final = variable.is_final;
        local.is_inferred = variable.ty.is_none();
        local.is_initialized = is_initialized;
        self.function.visible.push(id);
        Ok(id)
    }

    /// Forgets what `check` declares.
    pub(super) fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        let before = (self.function.visible.len(), self.function.scope.local_classes.len());
        let checked = check(self)?;
        self.function.visible.truncate(before.0);
        self.function.scope.local_classes.truncate(before.1);
        Ok(checked)
    }

    /// Brings into scope the pattern variables that have a value if `condition` has this outcome.
    pub(super) fn introduce(&mut self, condition: &'p ast::Expr, outcome: bool) {
        match (&*condition.kind, outcome) {
            (ExprKind::Parens(inner), _) => self.introduce(inner, outcome),
            (ExprKind::Unary(UnaryOp::Not, inner), _) => self.introduce(inner, !outcome),
            (ExprKind::Binary(BinaryOp::And, a, b), true)
            | (ExprKind::Binary(BinaryOp::Or, a, b), false) => {
                self.introduce(a, outcome);
                self.introduce(b, outcome);
            }
            (ExprKind::InstanceOf(_, _, Some(_)), true) => {
                let mut patterns = self.function.patterns.iter();
                let found = patterns.rfind(|pattern| std::ptr::eq(pattern.0, condition));
                self.function.visible.extend(found.map(|pattern| pattern.1));
            }
            _ => {}
        }
    }

    /// Checks code that runs only if `condition` has this outcome.
    pub(super) fn assuming<T>(
        &mut self,
        condition: &'p ast::Expr,
        outcome: bool,
        check: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        self.scoped(|checker| {
            checker.introduce(condition, outcome);
            check(checker)
        })
    }

    /// The variables in scope, the innermost first, each with whether it lies outside the lambda.
    pub(super) fn visible_locals(&self) -> impl Iterator<Item = (&Local, bool)> {
        let functions = [&self.function].into_iter().chain(self.enclosing.iter().rev());
        functions.enumerate().flat_map(|(depth, function)| {
            function.visible.iter().rev().map(move |&id| (&function.locals[id], depth > 0))
        })
    }

    pub(super) fn find_local(&self, name: &str) -> Option<(&Local, bool)> {
        self.visible_locals().find(|(local, _)| *local.name == *name)
    }

    /// Reads a variable of this method, which each lambda on the way then captures.
    fn read_local(&mut self, key: u32, line: u32, read: fn(LocalId) -> Kind) -> Option<Expr> {
        let mut functions = Vec::from_iter(self.enclosing.iter_mut().chain([&mut self.function]));
        let (depth, mut id) =
            functions.iter().enumerate().rev().find_map(|(depth, function)| {
                Some((depth, function.locals.iter().rposition(|local| local.key == key)?))
            })?;
        let local = functions[depth].locals[id].clone();
        for lambda in &mut functions[depth + 1..] {
            let original = Expr::new(read(id), local.ty.clone(), line);
            id = lambda.locals.len();
            lambda.locals.push(local.clone());
            lambda.undeclared.push(id);
            lambda.captures.push((id, original));
        }
        Some(Expr { is_written: !local.is_inferred, ..Expr::new(read(id), local.ty, line) })
    }

    pub(super) fn local(&mut self, name: &Name, line: u32) -> Option<Expr> {
        let (local, is_captured) = self.find_local(name)?;
        if let Some(constant) = &local.constant {
            return Some(Expr::new(Kind::Constant(constant.clone()), local.ty.clone(), line));
        }
        let key = local.key;
        if is_captured {
            self.captured_uses.push((name.clone(), line, local.is_reassigned.clone()));
        }
        self.read_local(key, line, Kind::Local)
    }

    pub(super) fn this(&mut self, line: u32) -> Checked<Expr> {
        self.instance(self.class(), THIS, line)
    }

    /// The object of this class or of a class around it. An error names `member` as what needs it.
    pub(super) fn instance(&mut self, class: ClassId, member: &str, line: u32) -> Checked<Expr> {
        let is_static = || error(line, message!("java.static-context", name = member));
        let mut object = self.local(&THIS.into(), line).ok_or_else(is_static)?;
        for inner in self.program.class_and_outers(self.class()).take_while(|&it| it != class) {
            let outer = self.program.class_info(inner).outer();
            let outer = outer.filter(|_| self.program.is_inner(inner)).ok_or_else(is_static)?;
            let slot = self.program.members(inner).outer_slot;
            object = object.field(slot, self.program.this_type(outer));
        }
        Ok(object)
    }

    pub(super) fn capture_slot(&self, class: ClassId, index: usize) -> Slot {
        Slot(self.program.members(class).outer_slot.0.wrapping_add(1 + index as u16))
    }

    /// The copy that a local class has of the variable with this name.
    pub(super) fn captured(
        &mut self,
        class: ClassId,
        name: &Name,
        line: u32,
    ) -> Checked<Option<Expr>> {
        let mut all = self.program.class_info(class).captured().iter().enumerate();
        let Some((index, captured)) = all.find(|(_, it)| it.name == *name) else { return Ok(None) };
        let ty = captured.ty.clone();
        if let Some(constant) = &captured.constant {
            return Ok(Some(Expr::new(Kind::Constant(constant.clone()), ty, line)));
        }
        self.captured_uses.push((name.clone(), line, captured.is_reassigned.clone()));
        Ok(Some(self.instance(class, name, line)?.field(self.capture_slot(class, index), ty)))
    }

    /// The value of a variable that a new object of a local class is to hold.
    pub(super) fn value_to_capture(&mut self, wanted: &Captured, line: u32) -> Checked<Expr> {
        if let Some(local) = self.read_local(wanted.key, line, Kind::Snapshot) {
            return Ok(local);
        }
        let holder = self.program.class_and_outers(self.class()).find_map(|class| {
            let captured = self.program.class_info(class).captured();
            Some((class, captured.iter().position(|it| it.key == wanted.key)?))
        });
        let is_static = || error(line, message!("java.static-context", name = &*wanted.name));
        let (class, index) = holder.ok_or_else(is_static)?;
        let slot = self.capture_slot(class, index);
        Ok(self.instance(class, &wanted.name, line)?.field(slot, wanted.ty.clone()))
    }

    /// The scope of a class that is declared here.
    pub(super) fn scope_for_class(&self) -> Scope {
        let locals = self.visible_locals().map(|(local, _)| local);
        let captured = locals.filter(|local| *local.name != *THIS).map(|local| Captured {
            name: local.name.clone(),
            ty: local.ty.clone(),
            key: local.key,
            constant: local.constant.clone(),
            is_reassigned: local.is_reassigned.clone(),
        });
        Scope { captured: captured.collect(), ..self.function.scope.clone() }
    }
}
