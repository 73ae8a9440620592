//! Java's rule that a variable has a value, on every path, before it is read.

use super::tree::{Body, Expr, Kind, Label, LocalId, Stmt, StmtKind, Switch};
use crate::i18n::Message;
use std::collections::BTreeSet;
use std::mem;

/// The variables that may have no value yet. It is empty where no path leads.
type Unassigned = BTreeSet<LocalId>;

/// Stands in the set wherever a path does lead.
const REACHED: LocalId = LocalId::MAX;

struct Flow<'a> {
    body: &'a Body,
    unassigned: Unassigned,
    /// The jumps that have not reached their target yet, each with whether it is a `continue`.
    jumps: Vec<(Label, bool, Unassigned)>,
    switches: Vec<&'a Switch>,
    errors: Vec<(u32, Message)>,
}

/// Returns each error with its line. It also finds the variables that are not effectively final
/// although they have no initializer.
pub fn check(body: &Body) -> Vec<(u32, Message)> {
    let mut flow = Flow {
        body,
        unassigned: Unassigned::from([REACHED]),
        jumps: Vec::new(),
        switches: Vec::new(),
        errors: Vec::new(),
    };
    flow.stmt(&body.stmt);
    flow.errors
}

impl<'a> Flow<'a> {
    fn take(&mut self) -> Unassigned {
        mem::take(&mut self.unassigned)
    }

    fn jump(&mut self, label: Label, is_continue: bool) {
        let state = self.take();
        self.jumps.push((label, is_continue, state));
    }

    fn land(&mut self, label: Label, is_continue: bool) {
        let arrived = self.jumps.extract_if(.., |jump| (jump.0, jump.1) == (label, is_continue));
        self.unassigned.extend(arrived.flat_map(|jump| jump.2));
    }

    fn stmt(&mut self, stmt: &'a Stmt) {
        match &stmt.kind {
            StmtKind::Block(stmts) => stmts.iter().for_each(|stmt| self.stmt(stmt)),
            StmtKind::Declare(local, value) => {
                self.unassigned.insert(*local);
                if let Some(value) = value {
                    self.expr(value);
                    self.unassigned.remove(local);
                }
            }
            StmtKind::Expr(expr) => self.expr(expr),
            StmtKind::If(condition, then, otherwise) => {
                let if_false = self.condition(condition);
                self.stmt(then);
                let after_then = mem::replace(&mut self.unassigned, if_false);
                otherwise.iter().for_each(|otherwise| self.stmt(otherwise));
                self.unassigned.extend(after_then);
            }
            StmtKind::Loop { label, condition, tests_first, body, update } => {
                let if_false = tests_first.then(|| self.condition(condition));
                self.stmt(body);
                self.land(*label, true);
                update.iter().for_each(|expr| self.expr(expr));
                self.unassigned = if_false.unwrap_or_else(|| self.condition(condition));
                self.land(*label, false);
            }
            StmtKind::Labeled(label, body) => {
                self.stmt(body);
                self.land(*label, false);
            }
            StmtKind::Break(label) => self.jump(*label, false),
            StmtKind::Continue(label) => self.jump(*label, true),
            StmtKind::Yield(label, index) => {
                if let Some(switch) = self.switches.iter().find(|switch| switch.label == *label) {
                    self.expr(&switch.values[*index]);
                }
                self.jump(*label, false);
            }
            StmtKind::Return(None) => self.unassigned.clear(),
            StmtKind::Return(Some(value)) | StmtKind::Throw(value) => {
                self.expr(value);
                self.unassigned.clear();
            }
            StmtKind::Switch(switch) => self.switch(switch),
            StmtKind::Try { body, catches, finally } => {
                let (before, earlier_jumps) = (self.unassigned.clone(), self.jumps.len());
                let mut after = Unassigned::new();
                for part in [&**body].into_iter().chain(catches.iter().map(|catch| &catch.body)) {
                    self.stmt(part);
                    after.extend(mem::replace(&mut self.unassigned, before.clone()));
                }
                let passing = earlier_jumps..self.jumps.len();
                finally.iter().for_each(|finally| self.stmt(finally));
                for state in
                    self.jumps[passing].iter_mut().map(|jump| &mut jump.2).chain([&mut after])
                {
                    state.retain(|local| self.unassigned.contains(local));
                }
                self.unassigned = after;
            }
        }
    }

    fn switch(&mut self, switch: &'a Switch) {
        self.expr(&switch.selector);
        let entry = self.take();
        self.switches.push(switch);
        for (_, stmts) in &switch.cases {
            self.unassigned.extend(&entry);
            stmts.iter().for_each(|stmt| self.stmt(stmt));
        }
        self.switches.pop();
        if switch.default.is_none() {
            self.unassigned.extend(entry);
        }
        self.land(switch.label, false);
    }

    /// Goes on as if the condition holds, and returns the state for when it does not.
    fn condition(&mut self, expr: &'a Expr) -> Unassigned {
        match (&*expr.kind, expr.value()) {
            (_, Some(holds)) if holds.bool() => Unassigned::new(),
            (_, Some(_)) => self.take(),
            (Kind::Not(inner), _) => {
                let if_false = self.condition(inner);
                mem::replace(&mut self.unassigned, if_false)
            }
            (Kind::And(a, b), _) => &self.condition(a) | &self.condition(b),
            (Kind::Or(a, b), _) => {
                let if_false = self.condition(a);
                let if_true = mem::replace(&mut self.unassigned, if_false);
                let if_false = self.condition(b);
                self.unassigned.extend(if_true);
                if_false
            }
            (Kind::Conditional(condition, a, b), _) => {
                let otherwise = self.condition(condition);
                let first_false = self.condition(a);
                let first_true = mem::replace(&mut self.unassigned, otherwise);
                let second_false = self.condition(b);
                self.unassigned.extend(first_true);
                &first_false | &second_false
            }
            _ => {
                self.expr(expr);
                self.unassigned.clone()
            }
        }
    }

    fn expr(&mut self, expr: &'a Expr) {
        match &*expr.kind {
            Kind::Local(local) if self.unassigned.remove(local) => {
                let name = &*self.body.locals[*local].name;
                self.errors.push((expr.line, message!("java.not-initialized", name = name)));
            }
            Kind::Assign(place, value) => {
                let Kind::Local(id) = *place.kind else {
                    return [place, value].into_iter().for_each(|operand| self.expr(operand));
                };
                self.expr(value);
                let local = &self.body.locals[id];
                if !self.unassigned.remove(&id)
                    && !local.is_initialized
                    && self.unassigned.contains(&REACHED)
                    && !self.body.undeclared.contains(&id)
                {
                    local.is_reassigned.set(true);
                    if local.is_final {
                        self.errors.push((expr.line, message!("java.final", name = &*local.name)));
                    }
                }
            }
            Kind::Not(_) | Kind::And(..) | Kind::Or(..) => {
                let if_false = self.condition(expr);
                self.unassigned.extend(if_false);
            }
            Kind::Conditional(condition, a, b) => {
                let if_false = self.condition(condition);
                self.expr(a);
                let after_first = mem::replace(&mut self.unassigned, if_false);
                self.expr(b);
                self.unassigned.extend(after_first);
            }
            Kind::Switch(switch) => self.switch(switch),
            _ => expr.operands().into_iter().for_each(|operand| self.expr(operand)),
        }
    }
}
