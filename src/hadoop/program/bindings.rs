//! The host of a program's VM: it serves the native methods of Hadoop's Java text.

use super::bridge::Bridge;
use super::jvm::State;
use super::natives;
use crate::hadoop::exception::Halt;
use crate::hadoop::map::wrapped_mapper;
use crate::hadoop::reduce::wrapped_reducer;
use crate::hadoop::tracer::Tracer;
use crate::java::{Event, Host, Library, Result, Stream, Value, Vm};
use crate::scenario::limits;

pub static HADOOP: Library = Library {
    sources: &[
        include_str!("java/compress.java"),
        include_str!("java/conf.java"),
        include_str!("java/engine.java"),
        include_str!("java/fs.java"),
        include_str!("java/input.java"),
        include_str!("java/io.java"),
        include_str!("java/lib.java"),
        include_str!("java/mapreduce.java"),
        include_str!("java/output.java"),
        include_str!("java/primitives.java"),
        include_str!("java/sequence_file.java"),
        include_str!("java/util.java"),
    ],
    natives: &[natives::text::NATIVES],
    host_native: natives::number_of,
};

pub struct Bindings<'a, 'c> {
    pub state: &'a mut State,
    pub t: &'a mut dyn Tracer,
    pub context: Context<'a, 'c>,
}

/// The engine's side of the `context` that the running mapper or reducer was given. The classes
/// that the engine calls meanwhile have none.
pub enum Context<'a, 'c> {
    None,
    Map(&'a mut wrapped_mapper::Context),
    Reduce(&'a mut wrapped_reducer::Context<'c>),
}

impl<'a, 'c> Bindings<'a, 'c> {
    /// Runs a part of the engine for a native method. What it throws goes on in Java.
    #[inline]
    pub fn engine<T>(
        &mut self,
        vm: &mut Vm,
        part: impl FnOnce(&mut Context<'a, 'c>, &mut Bridge) -> std::result::Result<T, Halt>,
    ) -> Result<T> {
        let mut bridge = Bridge::new(vm, self.state, self.t);
        let depth = bridge.depth();
        part(&mut self.context, &mut bridge).map_err(|halt| {
            self.t.return_to(depth);
            self.state.stop(vm, halt)
        })
    }
}

impl Host for Bindings<'_, '_> {
    fn native(&mut self, vm: &mut Vm, id: u32, args: &[Value]) -> Result<Value> {
        natives::ENGINE[id as usize].1(self, vm, args)
    }

    fn print(&mut self, vm: &Vm, stream: Stream, bytes: &[u8]) -> Result<()> {
        if matches!(stream, Stream::Err) {
            return Ok(());
        }
        self.state.printed.extend_from_slice(bytes);
        if self.state.used_before.1 + self.state.printed.len() as u64 > limits::PRINTED_BYTES {
            let mib = limits::PRINTED_BYTES / limits::MIB;
            return Err(vm.refuse(message!("program.printed-too-much", mib = mib)));
        }
        Ok(())
    }

    fn event(&mut self, vm: &Vm, event: Event) -> Result<()> {
        let State { frames, compiled, .. } = self.state;
        frames.follow(vm, event, &compiled.sources, self.t);
        Ok(())
    }
}
