//! Turns a typed tree into instructions. Registers are handed out like a stack.

mod expressions;
mod statements;

use super::{Code, Line, Op, Reg};
use crate::java::check::tree::{Body, LocalId};
use crate::java::diagnostic::{Checked, refusal};
use crate::java::syntax::ast::flag;
use crate::java::{Program, Slot, Variable};
use std::mem;
use std::ops::Range;

/// A place in the code, which a jump can name before it is known.
type Mark = u32;

struct Emitter<'a> {
    program: &'a Program,
    body: &'a Body,
    code: Code,
    /// The register of each local variable that is in scope.
    registers: Vec<Reg>,
    /// The first register that is free.
    top: usize,
    marks: Vec<u32>,
    exits: Vec<statements::Exit<'a>>,
    /// The line of the statement that begins at the next instruction.
    step: Option<u32>,
}

pub fn emit(program: &Program, body: &Body) -> Checked<Code> {
    let source = program.class_info(program.method_class(body.method)).file.source;
    let mut emitter = Emitter {
        program,
        body,
        code: Code::new(body.method, source),
        registers: vec![0; body.locals.len()],
        top: 0,
        marks: Vec::new(),
        exits: Vec::new(),
        step: None,
    };
    for local in (0..body.arguments).chain(body.undeclared.iter().copied()) {
        let register = emitter.allocate();
        emitter.bind(local, register);
        if local >= body.arguments {
            emitter.hide_last(local);
        }
    }
    emitter.stmt(&body.stmt);
    emitter.push(Op::Return(0), body.end_line);
    let Emitter { mut code, marks, .. } = emitter;
    if code.registers > usize::from(Reg::MAX) {
        return Err(refusal(body.stmt.line, message!("java.too-large")));
    }
    for target in code.ops.iter_mut().filter_map(Op::target_mut) {
        *target = marks[*target as usize];
    }
    code.arguments = body.arguments;
    if !program.method_info(body.method).has(flag::STATIC) {
        code.accessor = code.as_accessor();
    }
    Ok(code)
}

impl Emitter<'_> {
    fn here(&self) -> u32 {
        self.code.ops.len() as u32
    }

    fn push(&mut self, op: Op, line: u32) {
        self.code.ops.push(op);
        self.code.lines.push(Line { number: line, step: mem::take(&mut self.step) });
    }

    fn new_mark(&mut self) -> Mark {
        self.marks.push(0);
        self.marks.len() as Mark - 1
    }

    fn place(&mut self, mark: Mark) {
        // A statement without instructions must not become the start of what is jumped to.
        self.step = None;
        self.marks[mark as usize] = self.here();
    }

    fn allocate(&mut self) -> Reg {
        self.top += 1;
        self.code.registers = self.code.registers.max(self.top);
        (self.top - 1) as Reg
    }

    /// Gives a variable its register. A debugger sees it from here to the end of its scope.
    fn bind(&mut self, id: LocalId, register: Reg) {
        self.registers[id] = register;
        let local = &self.body.locals[id];
        if self.code.source.is_some() && !local.name.is_empty() {
            let variable = self.program.variable(&local.name, register, &local.ty);
            self.code.variables.push((variable, self.here()..u32::MAX));
        }
    }

    /// Keeps the variable that was bound last from a debugger, until it is assigned.
    fn hide_last(&mut self, id: LocalId) {
        let register = Slot(self.registers[id]);
        if let Some((_, scope)) = self.code.variables.last_mut().filter(|it| it.0.slot == register)
        {
            scope.start = u32::MAX;
        }
    }

    fn reveal(&mut self, register: Reg) {
        let here = self.here();
        let is_hidden = |it: &&mut (Variable, Range<u32>)| {
            it.1 == (u32::MAX..u32::MAX) && it.0.slot == Slot(register)
        };
        if let Some((_, scope)) = self.code.variables.iter_mut().rfind(is_hidden) {
            scope.start = here;
        }
    }

    /// Frees the registers that `emit` takes, and ends the scope of its variables.
    fn scoped(&mut self, emit: impl FnOnce(&mut Self)) {
        let (top, variables) = (self.top, self.code.variables.len());
        emit(self);
        self.top = top;
        let end = self.here();
        for (_, scope) in &mut self.code.variables[variables..] {
            scope.end = scope.end.min(end);
        }
    }
}
