//! A Java compiler and virtual machine. It knows nothing of Hadoop.
//!
//! Source text goes through `syntax` (tokens and a tree), `program` (classes, members and types),
//! `check` (a typed tree, and javac's errors) and `bytecode` (register code), and runs in `vm`.
//! A program's own classes are compiled at once, and library classes when they are first used.

mod bytecode;
mod check;
pub mod completion;
mod diagnostic;
pub mod library;
pub mod outline;
mod program;
mod syntax;
mod value;
mod vm;

pub use bytecode::Fill;
pub use diagnostic::{Diagnostic, DiagnosticKind, Location};
pub use program::{ClassId, Library, MethodId, Program, Source, Variable};
pub use value::{Prim, Ref, Slot, Value};
pub use vm::{
    Bytes, Callee, Chars, Console, Env, Event, Exception, FrameInfo, Host, Native, OwnCall, Result,
    StaticField, Stop, Stream, Vm,
};
