//! What the checks of a program need of a VM, beyond what a debugger does.

use super::{OwnCall, Vm};
use crate::java::bytecode::{Code, Op};
use crate::java::{ClassId, Ref, Value, Variable};
use rustc_hash::FxHasher;
use std::hash::{Hash, Hasher};

/// A static field of one of the program's own classes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StaticField {
    pub class: ClassId,
    index: u32,
}

impl Vm {
    /// The code of a call, and the instructions of its current statement.
    fn statement(&self, call: OwnCall) -> (&Code, &[Op]) {
        let code = self.program.code(self.frames[call.frame].code);
        let Some(first) = call.statement.map(|first| first as usize) else { return (code, &[]) };
        let end = (first + 1..code.ops.len()).find(|&pc| code.lines[pc].step.is_some());
        (code, &code.ops[first..end.unwrap_or(code.ops.len())])
    }

    /// Whether a call's current statement calls a method of this name.
    pub fn statement_calls(&self, call: OwnCall, name: &str) -> bool {
        let (code, ops) = self.statement(call);
        self.calls(code, ops, name)
    }

    pub fn method_calls(&self, call: OwnCall, name: &str) -> bool {
        let (code, _) = self.statement(call);
        self.calls(code, &code.ops, name)
    }

    fn calls(&self, code: &Code, ops: &[Op], name: &str) -> bool {
        ops.iter().any(|op| match *op {
            Op::Call(.., site) | Op::CallStatic(.., site) | Op::CallVirtual(.., site) => {
                self.program.method_name(code.calls[site as usize].method) == name
            }
            _ => false,
        })
    }

    /// The program's static fields that a call's current statement names, and whether it reads each.
    pub fn statics_named(&self, call: OwnCall) -> impl Iterator<Item = (StaticField, bool)> {
        let named = self.statement(call).1.iter().filter_map(|op| match *op {
            Op::GetStatic(_, class, index) => Some((StaticField { class, index }, true)),
            Op::SetStatic(_, class, index) => Some((StaticField { class, index }, false)),
            _ => None,
        });
        named.filter(|(field, _)| self.program.is_own(field.class))
    }

    pub fn static_fields(&self, class: ClassId) -> impl Iterator<Item = StaticField> {
        let fields = self.program.members(class).fields.iter().filter(|field| field.is_static());
        fields.map(move |field| StaticField { class, index: field.index })
    }

    /// None until its class has been initialized.
    pub fn static_field(&self, field: StaticField) -> Option<(Variable, Value)> {
        let position = self.static_fields(field.class).position(|it| it == field)?;
        self.statics(field.class).into_iter().nth(position)
    }

    /// A number for the chain of calls that has led here.
    pub fn call_path(&self) -> u64 {
        let mut hasher = FxHasher::default();
        self.frames.iter().for_each(|frame| (frame.code.0, frame.pc).hash(&mut hasher));
        hasher.finish()
    }

    /// A shallow copy.
    pub fn duplicate(&mut self, object: Ref) -> Ref {
        let original = self.heap.get(object).cloned();
        original.map_or(object, |original| self.heap.allocate(original.class, original.body))
    }

    /// Makes every local variable that refers to `old` refer to `new`.
    pub fn replace_in_locals(&mut self, old: Ref, new: Ref) {
        for frame in 0..self.frames.len() {
            let base = self.frames[frame].base as usize;
            let locals = self.locals(frame, None).into_iter();
            let holding = locals.filter(|(it, value)| it.prim.is_none() && value.object() == old);
            for register in Vec::from_iter(holding.map(|(it, _)| usize::from(it.slot.0))) {
                self.stack[base + register] = new.into();
            }
        }
    }
}
