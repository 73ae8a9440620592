//! Recognizes methods so plain that a caller can do their work without running them.

use super::{Code, Op};
use crate::java::{MethodId, Program, Slot};

/// A method of the library that only reads or only writes one field.
#[derive(Clone, Copy)]
pub enum Accessor {
    Getter(Slot),
    Setter(Slot),
}

/// One statement of a method that fills its object from its one argument.
#[derive(Clone, Copy)]
pub enum Fill {
    /// `field = argument.method();`
    Assign(Slot, MethodId),
    /// `field.method(argument);`
    Delegate(Slot, MethodId),
}

impl Code {
    pub(super) fn as_accessor(&self) -> Option<Accessor> {
        match (self.arguments, &self.ops[..]) {
            _ if self.source.is_some() => None,
            (1, &[Op::GetField(to, 0, slot), Op::Return(result), _]) if to == result => {
                Some(Accessor::Getter(slot))
            }
            (2, &[Op::SetField(0, slot, 1), Op::Return(0)]) => Some(Accessor::Setter(slot)),
            _ => None,
        }
    }
}

impl Program {
    /// The statements of an instance method, if it has no others.
    pub fn fills(&self, method: MethodId) -> Option<Vec<Fill>> {
        let code = self.code(self.code_of(method).ok()?);
        let called = |site: u32| code.calls[site as usize].method;
        let (last, statements) = code.ops.split_last()?;
        let fill = |statement: &[Op]| match *statement {
            [Op::Move(a, 1), Op::CallVirtual(b, first, site), Op::SetField(0, slot, from)]
                if a == first && b == from =>
            {
                Some(Fill::Assign(slot, called(site)))
            }
            [Op::GetField(a, 0, slot), Op::Move(b, 1), Op::CallVirtual(_, first, site)]
                if a == first && b == first + 1 =>
            {
                Some(Fill::Delegate(slot, called(site)))
            }
            _ => None,
        };
        let is_plain = matches!(last, Op::Return(_)) && code.handlers.is_empty();
        statements.chunks(3).map(fill).collect::<Option<_>>().filter(|_| is_plain)
    }
}
