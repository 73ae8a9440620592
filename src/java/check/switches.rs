//! Switch statements and switch expressions.

use super::expressions::Target;
use super::statements::TargetKind;
use super::tree::{Constant, Expr, Kind, Label, Stmt, StmtKind, Switch};
use super::{Checker, Pass};
use crate::java::diagnostic::{Checked, error};
use crate::java::program::Type;
use crate::java::syntax::ast::{self, ClassKind, ExprKind};
use crate::java::{Prim, Slot};
use std::rc::Rc;

/// The field of Enum.
const ORDINAL: Slot = Slot(1);

impl Switch {
    fn falls_out(&self) -> bool {
        self.cases.last().is_none_or(|case| case.1.last().is_none_or(|last| last.completes))
    }
}

impl<'p> Checker<'p> {
    pub(super) fn switch_statement(&mut self, source: &'p ast::Switch, line: u32) -> Checked<Stmt> {
        let ((switch, _), target) =
            self.within(TargetKind::Switch, |it, label| it.switch(source, label))?;
        let completes = target.is_broken || switch.default.is_none() || switch.falls_out();
        Ok(Stmt { completes, ..Stmt::new(StmtKind::Switch(Rc::new(switch)), line) })
    }

    pub(super) fn switch_expression(
        &mut self,
        source: &'p ast::Switch,
        target: Target,
        line: u32,
    ) -> Checked<Expr> {
        let kind = TargetKind::SwitchExpression(target.ty().cloned(), Vec::new());
        let ((mut switch, covers_enum), left) =
            self.within(kind, |it, label| it.switch(source, label))?;
        let TargetKind::SwitchExpression(_, values) = left.kind else {
            unreachable!("a target keeps its kind");
        };
        if switch.default.is_none() && !covers_enum {
            self.flow_error(Pass::Reachability, line, message!("java.switch-without-value"));
        } else if switch.falls_out() || left.is_broken {
            self.flow_error(
                Pass::Reachability,
                source.end_line,
                message!("java.switch-without-value"),
            );
        }
        switch.default = switch.default.or(switch.cases.len().checked_sub(1));
        let ty = match target {
            Target::Required(ty) => ty.clone(),
            _ => self.common_type(&Vec::from_iter(&values)),
        };
        let values = values.into_iter().map(|value| self.coerce(value.inferred(), &ty));
        switch.values = values.collect::<Checked<_>>()?;
        Ok(Expr::new(Kind::Switch(Rc::new(switch)), ty, line))
    }

    pub(super) fn yield_statement(&mut self, value: &'p ast::Expr) -> Checked<Stmt> {
        let found = self.function.targets.iter().enumerate().rev().find_map(|(index, target)| {
            let TargetKind::SwitchExpression(ty, _) = &target.kind else { return None };
            Some((index, ty.clone()))
        });
        let stray = || error(value.line, message!("java.stray-jump", keyword = "yield"));
        let (index, ty) = found.ok_or_else(stray)?;
        let checked = self.expr_for(value, ty.as_ref().map_or(Target::None, Target::Likely))?;
        let target = &mut self.function.targets[index];
        let TargetKind::SwitchExpression(_, values) = &mut target.kind else { return Err(stray()) };
        values.push(checked);
        Ok(Stmt::new(StmtKind::Yield(target.label, values.len() - 1), value.line))
    }

    /// Also tells whether the cases name every constant of an enum.
    fn switch(&mut self, source: &'p ast::Switch, label: Label) -> Checked<(Switch, bool)> {
        let (program, value) = (self.program, self.expr(&source.selector)?);
        let (ty, decl) = (value.ty.clone(), program.decl(program.erase(&value.ty)));
        let is_small = |prim: &Prim| prim.is_integral() && *prim <= Prim::Int;
        let selector = match program.unboxed(&ty).filter(is_small) {
            Some(_) => self.as_prim(value, Prim::Int),
            None if decl.kind == ClassKind::Enum => value.field(ORDINAL, Type::INT),
            None if self.is_string(&ty) => value,
            None => {
                return Err(error(value.line, message!("java.selector", ty = program.show(&ty))));
            }
        };
        let mut switch =
            Switch { label, selector, cases: Vec::new(), default: None, values: Vec::new() };
        let mut seen = Vec::new();
        self.scoped(|checker| {
            for case in &source.cases {
                let duplicate = || Err(error(case.line, message!("java.duplicate-case")));
                if case.labels.is_empty() && switch.default.replace(switch.cases.len()).is_some() {
                    return duplicate();
                }
                let first = seen.len();
                for label in &case.labels {
                    let constant = checker.case_label(label, &ty)?;
                    if seen.contains(&constant) {
                        return duplicate();
                    }
                    seen.push(constant);
                }
                let mut stmts = Vec::new();
                checker.statements(&case.body, &mut stmts)?;
                if case.is_arrow && stmts.iter().all(|stmt| stmt.completes) {
                    checker
                        .function
                        .targets
                        .last_mut()
                        .into_iter()
                        .for_each(|it| it.is_broken = true);
                    stmts.push(Stmt::new(StmtKind::Break(label), case.line));
                }
                switch.cases.push((seen[first..].to_vec(), stmts));
            }
            Ok(())
        })?;
        let constants = decl.fields().filter(|field| field.is_enum_constant()).count();
        Ok((switch, constants > 0 && constants == seen.len()))
    }

    fn case_label(&mut self, label: &'p ast::Expr, ty: &Type) -> Checked<Constant> {
        let (program, class) = (self.program, self.program.erase(ty));
        let constant = if program.decl(class).kind == ClassKind::Enum {
            let constants = program.decl(class).fields().filter(|field| field.is_enum_constant());
            let is_named = |name: &str| matches!(&*label.kind, ExprKind::Name(it) if **it == *name);
            let ordinal = constants.map(|field| &*field.name).position(is_named);
            ordinal.map(|ordinal| Constant::Prim((ordinal as i32).into()))
        } else {
            let ty = program.unboxed(ty).map_or_else(|| ty.clone(), Type::Prim);
            self.expr_as(label, &ty)?.constant().cloned()
        };
        constant
            .ok_or_else(|| error(label.line, message!("java.case-label", ty = program.show(ty))))
    }
}
