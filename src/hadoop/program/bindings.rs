//! The host of a program's VM: it serves the native methods of Hadoop's Java text.

use super::bridge::Bridge;
use super::jvm::{Pause, State};
use super::natives;
use super::steps::Follower;
use crate::hadoop::exception::Halt;
use crate::hadoop::map::wrapped_mapper;
use crate::hadoop::reduce::wrapped_reducer;
use crate::hadoop::tracer::{Fact, Tracer};
use crate::java::{Env, Event, Host, Library, Result, Stop, Stream, Value, Vm};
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
        include_str!("java/partition.java"),
        include_str!("java/primitives.java"),
        include_str!("java/probe.java"),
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

    pub fn follower<'f>(&'f mut self, vm: &'f Vm) -> Follower<'f> {
        let State { frames, compiled, .. } = self.state;
        Follower { frames, vm, files: &compiled.sources, t: self.t }
    }

    /// A native method that makes steps counts towards the leg, as a loop of the library may call it.
    #[inline]
    pub fn count_call(&mut self, vm: &mut Vm) -> Result<()> {
        if vm.count_call() { Env::new(vm, self).end_leg(false) } else { Ok(()) }
    }

    /// Goes on after [`Pause::Leg`].
    pub fn resume_leg(&mut self, vm: &mut Vm) -> Result<Value> {
        self.end_leg(vm, true)?;
        Env::new(vm, self).resume_leg()
    }
}

impl Host for Bindings<'_, '_> {
    fn native(&mut self, vm: &mut Vm, id: u32, args: &[Value]) -> Result<Value> {
        natives::ENGINE[id as usize].1(self, vm, args)
    }

    fn print(&mut self, vm: &Vm, stream: Stream, bytes: &[u8]) -> Result<()> {
        let is_error = stream == Stream::Err;
        self.t.note(Fact::Printed { bytes, is_error });
        self.follower(vm).print(bytes);
        if is_error {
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
        match self.t.probe() {
            Some(probe) => probe.event(vm, event),
            None => self.follower(vm).follow(event),
        }
        Ok(())
    }

    fn end_leg(&mut self, vm: &Vm, can_suspend: bool) -> Result<()> {
        self.state.last_seen = vm.location();
        let can_pause = can_suspend && self.state.can_pause;
        if !self.t.stops_after_leg(can_pause) {
            self.follower(vm).begin_leg();
            return Ok(());
        }
        if can_pause {
            self.state.pause = Some(Pause::Leg);
            return Err(Stop::Suspend);
        }
        self.state.is_abandoned = true;
        Err(Stop::Host)
    }
}
