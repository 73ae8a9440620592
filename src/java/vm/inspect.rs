//! What a debugger asks of a VM: where the program's own calls stand, and what their variables hold.

use super::{Env, Frame, Result, Stop, Vm};
use crate::java::bytecode::{Code, Op};
use crate::java::program::Shape;
use crate::java::{ClassId, MethodId, Ref, Slot, Value, Variable};

/// The turns of the program's own loops, and the calls of its own methods, that make one leg.
pub(super) const LEG_TURNS: i32 = 100;

/// A running call of one of the program's own methods.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OwnCall {
    /// Its index among all the VM's frames.
    pub frame: usize,
    pub method: MethodId,
    /// Whether it runs a lambda that is written in that method.
    pub is_lambda: bool,
    pub source: usize,
    pub line: u32,
    /// The first instruction of the statement that it is in. None before its first statement.
    pub statement: Option<u32>,
    /// Whether that statement begins a turn of a loop.
    pub is_turn: bool,
}

fn jump_target(op: Op) -> Option<u32> {
    match op {
        Op::JumpEq(.., target)
        | Op::JumpNe(.., target)
        | Op::JumpLt(.., target)
        | Op::JumpLe(.., target)
        | Op::JumpEqConst(.., target)
        | Op::JumpNeConst(.., target)
        | Op::JumpLtConst(.., target)
        | Op::JumpGtConst(.., target) => Some(target),
        _ => None,
    }
}

/// Where the next statement begins, in the order of the code.
fn statement_end(code: &Code, statement: u32) -> Option<u32> {
    (statement + 1..code.ops.len() as u32).find(|&pc| code.lines[pc as usize].step.is_some())
}

impl Vm {
    /// The frames of the program and of the library.
    pub fn depth(&self) -> usize {
        self.frames.len()
    }

    /// A frame's code, and the instruction that it is running.
    fn running(&self, frame: usize) -> Option<(&Code, u32)> {
        let frame = self.frames.get(frame)?;
        Some((self.program.code(frame.code), frame.pc.saturating_sub(1)))
    }

    /// None for a frame of the library.
    pub fn own_call(&self, frame: usize) -> Option<OwnCall> {
        let (code, pc) = self.running(frame)?;
        let has_begun = self.frames[frame].pc != code.entry;
        let statement = (0..=pc).rfind(|&pc| has_begun && code.lines[pc as usize].step.is_some());
        let line = statement.and_then(|pc| code.lines[pc as usize].step);
        // A lambda's first argument is the lambda itself.
        let Frame { code: id, base, .. } = self.frames[frame];
        let first = self.class_of(self.stack[base as usize].object());
        let is_lambda =
            code.arguments > 0 && self.program.class_info(first).shape == Shape::Lambda(id);
        let line = line.unwrap_or_else(|| match is_lambda {
            true => code.lines[0].number,
            false => self.program.method_info(code.method).decl.line,
        });
        let is_turn = statement.is_some_and(|pc| matches!(code.ops[pc as usize], Op::Burn(_)));
        Some(OwnCall {
            frame,
            method: code.method,
            is_lambda,
            source: code.source?,
            line,
            statement,
            is_turn,
        })
    }

    /// The line of the instruction at which a frame returns, and its result.
    pub fn returning(&self, frame: usize) -> Option<(u32, Value)> {
        let (code, pc) = self.running(frame)?;
        let Op::Return(register) = code.ops[pc as usize] else { return None };
        let result = self.stack[self.frames[frame].base as usize + usize::from(register)];
        Some((code.lines[pc as usize].number, result))
    }

    /// What the condition of an `if` or a loop has given, asked when the frame has just left that
    /// statement. None for any other statement, and where both answers lead to the same place.
    pub fn condition(&self, frame: usize, statement: u32) -> Option<bool> {
        let (code, pc) = self.running(frame)?;
        let end = statement_end(code, statement)?;
        let jumps_on = |&op: &Op| jump_target(op).is_some_and(|target| target > end);
        match &code.ops[statement as usize..end as usize] {
            [.., last] if jumps_on(last) => Some(pc == end),
            // A `for` over elements goes on to take the next, which says more than `true` would.
            [Op::Burn(_), rest @ ..] if pc != end && rest.iter().any(jumps_on) => Some(false),
            _ => None,
        }
    }

    /// The variables that are in scope in a frame now, or were at the start of `statement`.
    pub fn locals(&self, frame: usize, statement: Option<u32>) -> Vec<(&Variable, Value)> {
        let Some((code, pc)) = self.running(frame) else { return Vec::new() };
        let base = self.frames[frame].base as usize;
        let pc = if self.frames[frame].pc == code.entry { 0 } else { pc };
        let in_scope = |pc: u32| code.variables.iter().filter(move |it| it.1.contains(&pc));
        // The statement may have jumped past an assignment that brings a variable into scope.
        let end =
            statement.and_then(|statement| statement_end(code, statement)).unwrap_or(u32::MAX);
        let now = in_scope(pc).filter(|(_, scope)| scope.start <= end);
        let mut variables: Vec<_> = now.chain(statement.into_iter().flat_map(in_scope)).collect();
        // A register that has passed to a new variable no longer holds the old one.
        variables.sort_by_key(|(variable, _)| variable.slot.0);
        variables.dedup_by_key(|(variable, _)| variable.slot.0);
        let value = |variable: &Variable| self.stack[base + usize::from(variable.slot.0)];
        variables.into_iter().map(|(variable, _)| (variable, value(variable))).collect()
    }

    /// Whether this is the part of each constructor that gives the fields their first values.
    pub fn is_field_initializer(&self, method: MethodId) -> bool {
        self.program.members(self.program.method_class(method)).instance_initializer == Some(method)
    }

    /// The static fields that a class declares, once it has been initialized.
    pub fn statics(&self, class: ClassId) -> Vec<(Variable, Value)> {
        let fields = self.program.members(class).fields.iter();
        let fields = fields.filter(|field| field.is_static() && self.is_ready(class));
        let held = fields.map(|field| {
            let value = self.statics.get(field.index as usize).copied().unwrap_or_default();
            (self.program.variable(&field.decl.name, 0, self.program.field_type(field)), value)
        });
        held.collect()
    }

    /// The object's field of this name, or else null.
    pub fn field_named(&self, object: Ref, name: &str) -> Value {
        let slot: Option<Slot> = self.program.field(self.class_of(object), name);
        slot.map_or(Value::NULL, |slot| self.get(object, slot))
    }

    /// An element of an array of any type.
    pub fn element(&self, array: Ref, index: usize) -> Option<Value> {
        self.heap.element(array, (index as i32).into())
    }

    /// About how many bytes this VM holds that an earlier clone of it does not share.
    pub fn weight_beside(&self, earlier: &Self) -> usize {
        self.weight() - self.heap.bytes() + self.heap.bytes_beside(&earlier.heap)
    }

    pub fn begin_leg(&mut self) {
        self.turns_left = LEG_TURNS;
    }

    /// Counts a call, and returns whether it ends the leg. A call does so only when the leg is long
    /// overdue, because the VM can be suspended at the turn of a loop and not at a call.
    #[inline(always)]
    pub fn count_call(&mut self) -> bool {
        self.turns_left -= 1;
        self.turns_left < -LEG_TURNS
    }
}

impl Env<'_> {
    #[cold]
    pub fn end_leg(&mut self, is_at_turn: bool) -> Result<()> {
        self.vm.begin_leg();
        self.host.end_leg(self.vm, is_at_turn && self.vm.can_suspend())
    }

    /// Goes on with the call that `Host::end_leg` has suspended.
    pub fn resume_leg(&mut self) -> Result<Value> {
        let floor = self.frames.iter().rposition(|frame| frame.is_entry).ok_or(Stop::Host)?;
        self.run(floor, Ok(()))
    }
}
