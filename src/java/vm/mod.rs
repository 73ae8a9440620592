//! The virtual machine. All of its state is data, so a clone is a checkpoint.

mod arrays;
mod calls;
mod core;
mod elements;
mod exceptions;
mod heap;
mod inspect;
mod interpreter;
mod objects;
mod operations;
mod probing;

pub use self::core::CORE;
pub use calls::Callee;
pub use elements::{Bytes, Chars};
pub use exceptions::{Exception, FrameInfo};
pub use inspect::OwnCall;
pub use operations::append_prim;
pub use probing::StaticField;

use super::bytecode::Reg;
use super::program::CodeId;
use super::{Diagnostic, MethodId, Program, Ref, Value};
use heap::Heap;
use rustc_hash::FxHashMap;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

/// Why Java code did not return. Only `Throw` can be caught, and only it runs `finally` blocks.
#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    Throw(Ref),
    Refused(Box<Diagnostic>),
    /// A native pauses the innermost call from Rust, until `Env::resume`.
    Suspend,
    OutOfFuel,
    Exit(i32),
    /// The host ends the run, and keeps the reason itself.
    Host,
}

pub type Result<T> = std::result::Result<T, Stop>;

/// The first argument is `this`, unless the method is static.
pub type Native = fn(&mut Env, &[Value]) -> Result<Value>;

#[derive(Clone, Copy)]
pub enum NativeCode {
    Rust(Native),
    Host(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Out,
    Err,
}

/// What happens in the program's own methods. A method is also left when an exception ends it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Enter(MethodId),
    Line {
        source: usize,
        line: u32,
    },
    /// An exception has come to the innermost frame, which may yet catch it.
    Throw(Ref),
    Leave(MethodId),
}

pub trait Host {
    /// Runs the native that `Library::host_native` gave this number.
    fn native(&mut self, vm: &mut Vm, id: u32, args: &[Value]) -> Result<Value>;

    fn print(&mut self, vm: &Vm, stream: Stream, bytes: &[u8]) -> Result<()>;

    /// Is called only after `Vm::set_tracing`.
    fn event(&mut self, _vm: &Vm, _event: Event) -> Result<()> {
        Ok(())
    }

    /// Is called each time the program's own code has made a fixed number of loop turns and calls.
    /// If `can_suspend`, it may return `Stop::Suspend`, until `Env::resume_leg`.
    fn end_leg(&mut self, _vm: &Vm, _can_suspend: bool) -> Result<()> {
        Ok(())
    }
}

/// A host that only keeps what is printed.
#[derive(Clone, Debug, Default)]
pub struct Console {
    pub out: Vec<u8>,
    pub err: Vec<u8>,
}

impl Host for Console {
    fn native(&mut self, _: &mut Vm, _: u32, _: &[Value]) -> Result<Value> {
        Err(Stop::Host)
    }

    fn print(&mut self, _: &Vm, stream: Stream, bytes: &[u8]) -> Result<()> {
        if stream == Stream::Out { &mut self.out } else { &mut self.err }.extend_from_slice(bytes);
        Ok(())
    }
}

/// A VM with its host, which is what it takes to run Java.
pub struct Env<'a> {
    pub vm: &'a mut Vm,
    pub host: &'a mut dyn Host,
}

impl<'a> Env<'a> {
    pub fn new(vm: &'a mut Vm, host: &'a mut dyn Host) -> Self {
        Self { vm, host }
    }

    pub fn print(&mut self, stream: Stream, bytes: &[u8]) -> Result<()> {
        self.vm.printed += bytes.len();
        if self.vm.printed > Vm::MOST_PRINTED {
            return Err(self.refuse(message!("java.too-much-printed")));
        }
        self.host.print(self.vm, stream, bytes)
    }
}

impl Deref for Env<'_> {
    type Target = Vm;

    fn deref(&self) -> &Vm {
        self.vm
    }
}

impl DerefMut for Env<'_> {
    fn deref_mut(&mut self) -> &mut Vm {
        self.vm
    }
}

#[derive(Clone, Copy)]
struct Frame {
    code: CodeId,
    /// The instruction after the one that is being run.
    pc: u32,
    /// Where the registers begin on the stack.
    base: u32,
    /// The register that receives the result of the call in progress.
    result: Reg,
    /// Whether Rust made this call, and is to get its result.
    is_entry: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum ClassState {
    #[default]
    Fresh,
    /// Also while its static initializer runs.
    Ready,
    Failed,
}

#[derive(Clone)]
pub struct Vm {
    program: Rc<Program>,
    heap: Heap,
    stack: Vec<Value>,
    frames: Vec<Frame>,
    statics: Vec<Value>,
    /// By `ClassId`, as is `class_objects`. These tables grow when they are used.
    class_states: Vec<ClassState>,
    class_objects: Vec<Ref>,
    /// By the index of the literal.
    literals: Vec<Ref>,
    interned: Rc<FxHashMap<Chars, Ref>>,
    /// The boxes from -128 to 127 of each type, as far as they have been asked for.
    small_boxes: Vec<Ref>,
    pins: Vec<Ref>,
    /// How many calls from Rust are running, and how many static initializers.
    nesting: u32,
    initializing: u32,
    fuel: i64,
    /// Until `Host::end_leg`.
    turns_left: i32,
    ticks: i64,
    seed: u64,
    printed: usize,
    is_tracing: bool,
}

impl Vm {
    /// The instructions of about two seconds.
    pub const FUEL: i64 = 600_000_000;
    pub const MOST_PRINTED: usize = 16 << 20;
    pub const MOST_LIVE_BYTES: usize = 256 << 20;

    pub fn new(program: Rc<Program>) -> Self {
        Self {
            program,
            heap: Heap::default(),
            stack: Vec::new(),
            frames: Vec::new(),
            statics: Vec::new(),
            class_states: Vec::new(),
            class_objects: Vec::new(),
            literals: Vec::new(),
            interned: Rc::default(),
            small_boxes: Vec::new(),
            pins: Vec::new(),
            nesting: 0,
            initializing: 0,
            fuel: Self::FUEL,
            turns_left: inspect::LEG_TURNS,
            ticks: 0,
            seed: 0,
            printed: 0,
            is_tracing: false,
        }
    }

    pub fn program(&self) -> &Rc<Program> {
        &self.program
    }

    pub fn set_tracing(&mut self, is_tracing: bool) {
        self.is_tracing = is_tracing;
    }

    /// Whether the native that is running may return `Stop::Suspend`: no Rust code lies between it
    /// and the outermost call.
    pub fn can_suspend(&self) -> bool {
        self.nesting == 1 && self.initializing == 0
    }

    /// About how many bytes a clone comes to hold once the original has changed all over.
    pub fn weight(&self) -> usize {
        self.heap.bytes() + size_of::<Value>() * (self.stack.len() + self.statics.len())
    }

    pub fn fuel(&self) -> i64 {
        self.fuel
    }

    pub fn set_fuel(&mut self, fuel: i64) {
        self.fuel = fuel;
    }

    /// Pays for work that is worth this many instructions.
    pub fn burn(&mut self, instructions: usize) -> Result<()> {
        self.fuel = self.fuel.saturating_sub_unsigned(instructions as u64);
        if self.fuel < 0 { Err(Stop::OutOfFuel) } else { Ok(()) }
    }

    /// Refuses an allocation that is past the limit by itself.
    pub fn reserve(&mut self, bytes: usize) -> Result<()> {
        if bytes > Self::MOST_LIVE_BYTES {
            Err(self.refuse(message!("java.too-much-memory")))
        } else {
            Ok(())
        }
    }

    /// Counts 1, 2, 3 and so on. It stands in for clocks and for chance.
    pub fn tick(&mut self) -> i64 {
        self.ticks += 1;
        self.ticks
    }

    /// Makes identity hashes differ from those of other VMs, as they do between JVMs.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    pub fn identity_hash(&self, object: Ref) -> i32 {
        if object.is_null() {
            0
        } else {
            fastrand::Rng::with_seed(self.seed << 32 ^ object.index() as u64).i32(1..)
        }
    }

    /// Keeps an object that only Rust refers to, until it is unpinned as often.
    pub fn pin(&mut self, object: Ref) {
        self.pins.push(object);
    }

    pub fn unpin(&mut self, object: Ref) {
        if let Some(index) = self.pins.iter().rposition(|&pinned| pinned == object) {
            self.pins.swap_remove(index);
        }
    }

    /// Where the registers of the next call from Rust begin.
    fn stack_top(&self) -> usize {
        self.frames
            .last()
            .map_or(0, |frame| frame.base as usize + self.program.code(frame.code).registers)
    }

    #[cold]
    fn collect(&mut self) -> Result<()> {
        let tables = [&self.class_objects, &self.small_boxes, &self.pins];
        let handles =
            tables.into_iter().flatten().chain(self.interned.values()).map(|&object| object.into());
        // A caller's registers may reach beyond those of its callee.
        let ends = self
            .frames
            .iter()
            .map(|frame| frame.base as usize + self.program.code(frame.code).registers);
        let values = self.stack[..ends.max().unwrap_or(0)].iter().chain(&self.statics).copied();
        self.heap.collect(values.chain(handles));
        self.reserve(self.heap.bytes())
    }
}

/// The entry of a table that grows on demand.
fn entry<T: Clone + Default>(table: &mut Vec<T>, index: usize) -> &mut T {
    if index >= table.len() {
        table.resize(index + 1, T::default());
    }
    &mut table[index]
}
