//! The instructions for statements.

use super::{Emitter, Mark};
use crate::java::bytecode::{Handler, Op, Reg};
use crate::java::check::tree::{Catch, Constant, Expr, Label, Stmt, StmtKind, Switch};

/// Something that a jump has to pass or to reach.
#[derive(Clone, Copy)]
pub enum Exit<'a> {
    Breakable {
        label: Label,
        end: Mark,
        next_turn: Mark,
    },
    /// A switch expression, with the register for its value.
    Yielding(&'a Switch, Reg),
    /// `pending` keeps the exception or the result while the block runs.
    Finally {
        block: Mark,
        link: Reg,
        pending: Reg,
    },
}

impl<'a> Emitter<'a> {
    pub(super) fn stmt(&mut self, stmt: &'a Stmt) {
        let line = stmt.line;
        if stmt.is_step {
            self.step = Some(line);
        }
        match &stmt.kind {
            StmtKind::Block(stmts) => self.scoped(|it| stmts.iter().for_each(|stmt| it.stmt(stmt))),
            StmtKind::Declare(local, value) => {
                let register = self.allocate();
                self.registers[*local] = register;
                match value {
                    Some(value) => self.compute(value, register),
                    // On a path that does not assign it, a debugger must not find an old value.
                    None => self.push(Op::Const(register, Default::default()), line),
                }
                self.bind(*local, register);
                if value.is_none() {
                    self.hide_last(*local);
                }
            }
            StmtKind::Expr(expr) => self.effect(expr),
            StmtKind::If(condition, then, otherwise) => {
                let (if_false, end) = (self.new_mark(), self.new_mark());
                self.jump_if(condition, false, if_false);
                self.stmt(then);
                if otherwise.is_some() && then.completes {
                    self.push(Op::Jump(end), line);
                }
                self.place(if_false);
                otherwise.iter().for_each(|otherwise| self.stmt(otherwise));
                self.place(end);
            }
            StmtKind::Loop { label, condition, tests_first, body, update }
                if self.code.source.is_some() =>
            {
                self.repeat_in_steps(*label, condition, *tests_first, body, update);
            }
            StmtKind::Loop { label, condition, tests_first, body, update } => {
                self.repeat(*label, condition, *tests_first, body, update);
            }
            StmtKind::Labeled(label, body) => self.breakable(*label, |it, _| it.stmt(body)),
            StmtKind::Break(label) => self.leave(*label, false, line),
            StmtKind::Continue(label) => self.leave(*label, true, line),
            StmtKind::Yield(label, index) => {
                let found = self.exits.iter().rev().find_map(|exit| match *exit {
                    Exit::Yielding(switch, register) => Some((&switch.values[*index], register)),
                    _ => None,
                });
                found.into_iter().for_each(|(value, register)| self.compute(value, register));
                self.leave(*label, false, line);
            }
            StmtKind::Return(value) => self.scoped(|it| it.return_from(value.as_ref(), line)),
            StmtKind::Throw(value) => self.scoped(|it| {
                let exception = it.operand(value);
                it.push(Op::Throw(exception), line);
            }),
            StmtKind::Switch(switch) => self.switch(switch),
            StmtKind::Try { body, catches, finally: None } => self.attempt(body, catches),
            StmtKind::Try { body, catches, finally: Some(finally) } => {
                self.scoped(|it| it.attempt_with_finally(body, catches, finally));
            }
        }
    }

    /// `emit` is given the mark that `continue` goes to.
    fn breakable(&mut self, label: Label, emit: impl FnOnce(&mut Self, Mark)) {
        let (end, next_turn) = (self.new_mark(), self.new_mark());
        self.exits.push(Exit::Breakable { label, end, next_turn });
        self.scoped(|emitter| emit(emitter, next_turn));
        self.exits.pop();
        self.place(end);
    }

    fn leave(&mut self, wanted: Label, is_continue: bool, line: u32) {
        for index in (0..self.exits.len()).rev() {
            match self.exits[index] {
                Exit::Finally { block, link, .. } => self.push(Op::Finally(link, block), line),
                Exit::Breakable { label, end, next_turn } if label == wanted => {
                    return self.push(Op::Jump(if is_continue { next_turn } else { end }), line);
                }
                _ => {}
            }
        }
    }

    fn return_from(&mut self, value: Option<&'a Expr>, line: u32) {
        let blocks = Vec::from_iter(self.exits.iter().filter_map(|exit| match *exit {
            Exit::Finally { block, link, pending } => Some((block, link, pending)),
            _ => None,
        }));
        let result = match (value, blocks.first()) {
            (Some(value), Some(&(_, _, pending))) => {
                self.compute(value, pending);
                pending
            }
            (Some(value), None) => self.operand(value),
            (None, _) => 0,
        };
        for &(block, link, _) in blocks.iter().rev() {
            self.push(Op::Finally(link, block), line);
        }
        self.push(Op::Return(result), line);
    }

    /// The test stands at the end, so that a turn takes one jump.
    fn repeat(
        &mut self,
        label: Label,
        condition: &'a Expr,
        tests_first: bool,
        body: &'a Stmt,
        update: &'a [Expr],
    ) {
        let (line, start, test) = (condition.line, self.new_mark(), self.new_mark());
        self.breakable(label, |emitter, next_turn| {
            if tests_first {
                emitter.push(Op::Jump(test), line);
            }
            emitter.place(start);
            let first = emitter.here();
            emitter.push(Op::Burn(0), line);
            emitter.stmt(body);
            emitter.place(next_turn);
            update.iter().for_each(|expr| emitter.effect(expr));
            emitter.place(test);
            emitter.jump_if(condition, true, start);
            // Few turns run all of a long body, and inner loops and calls pay for themselves.
            emitter.code.ops[first as usize] = Op::Burn((emitter.here() - first).min(100));
        });
    }

    /// A loop of the program's. Each turn begins with its `Burn` and its test, on the loop's line,
    /// because a VM that is suspended there must be able to tell which line it is in.
    fn repeat_in_steps(
        &mut self,
        label: Label,
        condition: &'a Expr,
        tests_first: bool,
        body: &'a Stmt,
        update: &'a [Expr],
    ) {
        let (line, [test, start, end]) = (condition.line, [(); 3].map(|()| self.new_mark()));
        self.breakable(label, |emitter, next_turn| {
            if !tests_first {
                emitter.step = None;
                emitter.push(Op::Jump(start), line);
            }
            emitter.place(test);
            let first = emitter.here();
            emitter.step = Some(line);
            emitter.push(Op::Burn(0), line);
            emitter.jump_if(condition, false, end);
            emitter.place(start);
            emitter.stmt(body);
            emitter.place(next_turn);
            emitter.step = update.first().map(|_| line);
            update.iter().for_each(|expr| emitter.effect(expr));
            emitter.push(Op::Jump(test), line);
            emitter.code.ops[first as usize] = Op::Burn((emitter.here() - first).min(100));
        });
        self.place(end);
    }

    pub(super) fn switch(&mut self, switch: &'a Switch) {
        let line = switch.selector.line;
        self.breakable(switch.label, |emitter, end| {
            let marks = Vec::from_iter(switch.cases.iter().map(|_| emitter.new_mark()));
            let selector = emitter.operand(&switch.selector);
            for ((constants, _), &mark) in switch.cases.iter().zip(&marks) {
                for constant in constants {
                    let op = match constant {
                        Constant::Prim(value) => Op::JumpEqConst(selector, value.int(), mark),
                        Constant::String(text) => {
                            Op::JumpString(selector, emitter.literal(text), mark)
                        }
                    };
                    emitter.push(op, line);
                }
            }
            emitter.push(Op::Jump(switch.default.map_or(end, |index| marks[index])), line);
            for ((_, stmts), mark) in switch.cases.iter().zip(marks) {
                emitter.place(mark);
                stmts.iter().for_each(|stmt| emitter.stmt(stmt));
            }
            emitter.place(end);
        });
    }

    fn attempt(&mut self, body: &'a Stmt, catches: &'a [Catch]) {
        let (start, end) = (self.here(), self.new_mark());
        self.stmt(body);
        let covers = start..self.here();
        for catch in catches {
            self.step = None;
            self.push(Op::Jump(end), body.line);
            self.scoped(|emitter| {
                let (exception, target) = (emitter.allocate(), emitter.here());
                emitter.bind(catch.local, exception);
                for &class in &catch.classes {
                    let handler =
                        Handler { covers: covers.clone(), class: Some(class), exception, target };
                    emitter.code.handlers.push(handler);
                }
                emitter.stmt(&catch.body);
            });
        }
        self.place(end);
    }

    fn attempt_with_finally(&mut self, body: &'a Stmt, catches: &'a [Catch], finally: &'a Stmt) {
        let (block, end, line) = (self.new_mark(), self.new_mark(), finally.line);
        let (link, pending, start) = (self.allocate(), self.allocate(), self.here());
        self.exits.push(Exit::Finally { block, link, pending });
        self.attempt(body, catches);
        self.exits.pop();
        let covers = start..self.here();
        self.push(Op::Finally(link, block), line);
        self.push(Op::Jump(end), line);
        let handler = Handler { covers, class: None, exception: pending, target: self.here() };
        self.code.handlers.push(handler);
        self.push(Op::Finally(link, block), line);
        self.push(Op::Throw(pending), line);
        self.place(block);
        self.stmt(finally);
        self.push(Op::EndFinally(link), line);
        self.place(end);
    }
}
