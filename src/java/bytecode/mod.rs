//! The VM's instructions, and the compiler from the typed tree to them.
//!
//! A method has registers: its arguments, then its local variables and temporaries. A call's
//! arguments lie in consecutive registers, which become the first registers of the callee.

mod arithmetic;
mod emit;
mod link;
mod shapes;

pub use arithmetic::Arithmetic;
pub use emit::emit;
pub use shapes::{Accessor, Fill};

use super::program::CodeId;
use super::vm::NativeCode;
use super::{ClassId, MethodId, Prim, Slot, Value, Variable};
use std::cell::Cell;
use std::ops::Range;

pub type Reg = u16;

/// The first register of an instruction that gives a value receives it. A `u32` is a jump's target
/// or an index into a table.
#[derive(Clone, Copy, Debug)]
pub enum Op {
    Move(Reg, Reg),
    Const(Reg, Value),
    String(Reg, u32),
    Class(Reg, ClassId),
    Arithmetic(Arithmetic, Reg, Reg, Reg),
    AddInt(Reg, Reg, Reg),
    SubInt(Reg, Reg, Reg),
    AddIntConst(Reg, Reg, i32),
    AndConst(Reg, Reg, i32),
    /// `Integer.compare` and `Long.compare`.
    Compare(Reg, Reg, Reg),
    Convert(Reg, Reg, Prim, Prim),
    Jump(u32),
    JumpEq(Reg, Reg, u32),
    JumpNe(Reg, Reg, u32),
    JumpLt(Reg, Reg, u32),
    JumpLe(Reg, Reg, u32),
    JumpEqConst(Reg, i32, u32),
    JumpNeConst(Reg, i32, u32),
    JumpLtConst(Reg, i32, u32),
    JumpGtConst(Reg, i32, u32),
    /// Jumps if the register holds the string with this index among the literals.
    JumpString(Reg, u32, u32),
    /// Runs a `finally` block, and leaves in the register where to go on.
    Finally(Reg, u32),
    EndFinally(Reg),
    /// Stands at the top of a loop, and pays for one turn.
    Burn(u32),
    GetField(Reg, Reg, Slot),
    SetField(Reg, Slot, Reg),
    GetStatic(Reg, ClassId, u32),
    SetStatic(Reg, ClassId, u32),
    Length(Reg, Reg),
    GetElement(Reg, Reg, Reg),
    SetElement(Reg, Reg, Reg),
    /// Checks that the array can hold the object.
    CheckStore(Reg, Reg, u32),
    StringLength(Reg, Reg),
    CharAt(Reg, Reg, Reg),
    /// The index is into `Code::tests`.
    Cast(Reg, u32),
    InstanceOf(Reg, Reg, u32),
    Box(Reg, Reg, Prim),
    /// With the number of slots.
    New(Reg, ClassId, u16),
    /// With the first length and the number of lengths.
    NewArray(Reg, ClassId, Reg, u16),
    /// With the first part, and an index into `Code::concatenations`.
    Concat(Reg, Reg, u32),
    /// With the first argument, and an index into `Code::calls`.
    Call(Reg, Reg, u32),
    CallStatic(Reg, Reg, u32),
    CallVirtual(Reg, Reg, u32),
    /// The whole body of a native method.
    Native,
    Return(Reg),
    Throw(Reg),
}

impl Op {
    fn target_mut(&mut self) -> Option<&mut u32> {
        match self {
            Self::Jump(target)
            | Self::JumpEq(.., target)
            | Self::JumpNe(.., target)
            | Self::JumpLt(.., target)
            | Self::JumpLe(.., target)
            | Self::JumpEqConst(.., target)
            | Self::JumpNeConst(.., target)
            | Self::JumpLtConst(.., target)
            | Self::JumpGtConst(.., target)
            | Self::JumpString(.., target)
            | Self::Finally(_, target) => Some(target),
            _ => None,
        }
    }
}

/// Where in the source an instruction comes from.
#[derive(Clone, Copy)]
pub struct Line {
    pub number: u32,
    /// The first line of the statement that begins here, if one does.
    pub step: Option<u32>,
}

/// A call, with the target that it had last time.
#[derive(Clone)]
pub struct CallSite {
    pub method: MethodId,
    pub owner: ClassId,
    pub last: Cell<Option<(ClassId, CodeId)>>,
}

/// A test of an object's class, with the class that passed it last time.
#[derive(Clone)]
pub struct ClassTest {
    pub class: ClassId,
    pub passed: Cell<ClassId>,
}

#[derive(Clone)]
pub struct Handler {
    pub covers: Range<u32>,
    /// None catches everything.
    pub class: Option<ClassId>,
    pub exception: Reg,
    pub target: u32,
}

#[derive(Clone)]
pub struct Code {
    /// For a lambda, the method that it is in.
    pub method: MethodId,
    /// The program's file. None in the library.
    pub source: Option<usize>,
    pub native: Option<NativeCode>,
    pub accessor: Option<Accessor>,
    /// With `this`.
    pub arguments: usize,
    pub registers: usize,
    /// Not 0 if casts at the end stand in for javac's bridge method.
    pub entry: u32,
    pub ops: Vec<Op>,
    pub lines: Vec<Line>,
    /// The innermost first.
    pub handlers: Vec<Handler>,
    pub calls: Vec<CallSite>,
    pub tests: Vec<ClassTest>,
    /// The type of each part. None for a string.
    pub concatenations: Vec<Vec<Option<Prim>>>,
    /// The named variables, and the instructions at which each is in scope.
    pub variables: Vec<(Variable, Range<u32>)>,
}

impl Code {
    fn new(method: MethodId, source: Option<usize>) -> Self {
        Self {
            method,
            source,
            native: None,
            accessor: None,
            arguments: 0,
            registers: 1,
            entry: 0,
            ops: Vec::new(),
            lines: Vec::new(),
            handlers: Vec::new(),
            calls: Vec::new(),
            tests: Vec::new(),
            concatenations: Vec::new(),
            variables: Vec::new(),
        }
    }

    fn push(&mut self, op: Op, line: u32) {
        self.ops.push(op);
        self.lines.push(Line { number: line, step: None });
    }

    fn add_test(&mut self, class: ClassId) -> u32 {
        self.tests.push(ClassTest { class, passed: Cell::new(class) });
        self.tests.len() as u32 - 1
    }
}
