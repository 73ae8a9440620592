//! The methods of a mapper's and a reducer's `context`, which lead into the engine's call chain.

use crate::hadoop::counters::{Counter, TaskReporter};
use crate::hadoop::exception::Halt;
use crate::hadoop::io::writable::Writable;
use crate::hadoop::program::bindings::{Bindings, Context};
use crate::hadoop::program::bridge::Bridge;
use crate::hadoop::program::jvm::Pause;
use crate::hadoop::program::objects::{Shown, byte_range};
use crate::hadoop::reduce::wrapped_reducer;
use crate::hadoop::tracer::{Fact, Tracer};
use crate::java::{Ref, Result, Slot, Value, Vm};
use crate::scenario::limits;

/// The refusal of a class that the engine is calling, and that calls back into the context.
fn out_of_turn() -> Halt {
    message!("program.context-out-of-turn").into()
}

impl<'c> Context<'_, 'c> {
    fn reporter(&self) -> Option<&TaskReporter> {
        match self {
            Self::None => None,
            Self::Map(context) => Some(&context.map_context.reporter),
            Self::Reduce(context) => Some(context.reduce_context.task.reporter),
        }
    }

    fn of_reducer(&mut self) -> std::result::Result<&mut wrapped_reducer::Context<'c>, Halt> {
        if let Self::Reduce(context) = self { Ok(context) } else { Err(out_of_turn()) }
    }
}

/// The library's `Mapper.run` or `Reducer.run` has come to one of the places that `Engine` numbers.
pub fn reach(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let place = args[0].int();
    let runs = &mut host.state.frames.runs;
    let left = if place == 6 { runs.pop().map(|(_, site)| site) } else { None };
    match (place, runs.last_mut()) {
        (0, _) => runs.push((vm.depth(), "Mapper.run:call")),
        (3, _) => runs.push((vm.depth(), "Reducer.run:call")),
        (1, Some(run)) => run.1 = "Mapper.run:map",
        (2, Some(run)) => run.1 = "Mapper.run:cleanup",
        (4, Some(run)) => run.1 = "Reducer.run:reduce",
        (5, Some(run)) => run.1 = "Reducer.run:cleanup",
        _ => {}
    }
    let Some((job, _)) = host.state.task.job.as_ref().filter(|_| host.t.draws()) else {
        return Ok(Value::VOID);
    };
    let (classes, roles) = (job.classes, job.roles);
    let (combiner, groups) = match &host.context {
        Context::Reduce(it) => {
            (it.reduce_context.task.is_combiner(), it.reduce_context.grouping.groups())
        }
        _ => (false, 0),
    };
    let t = &mut Bridge::new(vm, host.state, host.t);
    match (place, left) {
        (0, _) => step!(t, "Mapper.run:call", mapper = classes.map_or("", |it| it.mapper)),
        (1, _) => step!(t, "Mapper.run:map"),
        (2, _) => t.at("Mapper.run:cleanup"),
        (3, _) => {
            let class = roles.combiner.filter(|_| combiner).unwrap_or(roles.reducer);
            step!(t, "Reducer.run:call", reducer = class.name(), combiner = combiner);
        }
        (4, _) => t.at("Reducer.run:reduce"),
        (5, _) => t.at("Reducer.run:cleanup"),
        (_, Some(site)) if site.starts_with("Mapper") => step!(t, "Mapper.run:return"),
        (_, Some(_)) => step!(t, "Reducer.run:return", combiner = combiner, groups = groups),
        _ => {}
    }
    Ok(Value::VOID)
}

pub fn counter(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let name = vm.rust_string(args[0].object())?;
    let counter = Counter::ALL.into_iter().find(|counter| counter.name() == name);
    let count = counter.zip(host.context.reporter()).map(|(counter, of)| of.get(counter) as i64);
    count.map(Value::from).ok_or_else(|| vm.unsupported(&name))
}

/// A record whose value the mapper never fetched has its row all the same.
#[inline]
pub fn note_unfetched_record(t: &mut Bridge) {
    if let Some(key) = t.state.task.unnoted_record.take() {
        t.note(Fact::Record { key: key.writable(), value: "…".as_bytes() });
    }
}

/// A mapper's `nextKeyValue()` or a reducer's `nextKey()`. A task can pause here, except in a
/// combiner. `args` has a reducer's `Values`.
pub fn next_round(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let values = args.first().map_or(Ref::NULL, |values| values.object());
    host.state.subject = [values, Ref::NULL];
    let found = host.engine(vm, |context, t| {
        let is_combiner = context.of_reducer().is_ok_and(|it| it.reduce_context.task.is_combiner());
        if !is_combiner && !matches!(context, Context::None) {
            // After the last record, further calls belong to the same round.
            if !t.state.task.is_exhausted && t.pauses() {
                t.state.pause = Some(Pause::Round(values));
                return Err(Halt::Paused);
            }
        }
        // A program that overrides `run` has its own line for this.
        let in_library = t.draws() && t.state.frames.is_in_library_run();
        let found = match context {
            Context::None => return Err(out_of_turn()),
            Context::Map(context) => {
                if in_library {
                    step!(t, "Mapper.run:while", records = context.map_context.records());
                }
                let found = context.next_key_value(t)?;
                if found && context.map_context.has_engine_reader() {
                    let (key, value) = context.map_context.record();
                    t.note(Fact::Record { key, value: value.as_bytes() });
                } else if !found && in_library {
                    step!(t, "Mapper.run:exhausted", records = context.map_context.records());
                }
                found
            }
            Context::Reduce(context) => {
                if in_library {
                    step!(
                        t,
                        "Reducer.run:while",
                        groups = context.reduce_context.grouping.groups()
                    );
                }
                context.next_key(t)?
            }
        };
        t.state.task.is_exhausted |= !found && !is_combiner;
        Ok(found)
    })?;
    Ok(found.into())
}

/// The mapper has fetched the current key or value from its reader.
pub fn current(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    if host.state.task.unnoted_record.is_none() {
        return Ok(args[0]);
    }
    let (mut room, mut printed) = (Vec::new(), Vec::new());
    let shown = host.state.compiled.plain.copy(vm, args[0].object(), &mut room, true);
    if args[1].bool() {
        host.state.task.unnoted_record = Some(Shown::of(shown));
    } else if let Some(key) = host.state.task.unnoted_record.take() {
        shown.print(&mut printed);
        host.t.note(Fact::Record { key: key.writable(), value: &printed });
    }
    Ok(args[0])
}

pub fn write(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    host.count_call(vm)?;
    let pair = [args[0].object(), args[1].object()];
    let is_shown = host.t.describes() || host.state.shows_pairs();
    let mut scratch = std::mem::take(&mut host.state.task.scratch);
    let ([for_key, for_value], plain) = (&mut scratch, &host.state.compiled.plain);
    let key: Writable = plain.copy(vm, pair[0], for_key, is_shown);
    let value = plain.copy(vm, pair[1], for_value, is_shown);
    host.state.subject = pair;
    // A loop that writes for ever may have an output format that stores nothing.
    host.state.task.writes += 1;
    if host.state.task.writes <= limits::SORTED_RECORDS {
        host.state.refuel(vm);
    }
    let written = host.engine(vm, |context, t| match context {
        Context::None => Err(out_of_turn()),
        Context::Map(context) => context.write(key, value, t),
        Context::Reduce(context) => context.write(key, value, t),
    });
    host.state.task.scratch = scratch;
    written.map(|()| Value::VOID)
}

/// A reducer's `nextKeyValue()`.
pub fn next_pair(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    host.state.subject = [args[0].object(), Ref::NULL];
    let found = host.engine(vm, |context, t| {
        let context = &mut context.of_reducer()?.reduce_context;
        let has_more = context.grouping.has_more();
        if has_more {
            context.next_key_value(t)?;
        }
        Ok(has_more)
    })?;
    Ok(found.into())
}

pub fn has_next_value(host: &mut Bindings, vm: &mut Vm, _: &[Value]) -> Result<Value> {
    host.count_call(vm)?;
    Ok(host.engine(vm, |context, t| Ok(context.of_reducer()?.reduce_context.has_next(t)))?.into())
}

pub fn next_value(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    host.state.subject = [args[0].object(), Ref::NULL];
    let found = host.engine(vm, |context, t| {
        let context = &mut context.of_reducer()?.reduce_context;
        let has_value = context.grouping.has_value();
        if has_value {
            context.next_value(t)?;
        }
        Ok(has_value)
    })?;
    if !found {
        return Err(vm.throw("java.util.NoSuchElementException", "iterate past last value"));
    }
    Ok(vm.get(args[0].object(), Slot(1)))
}

fn check_size(host: &Bindings, vm: &Vm) -> Result<Value> {
    let serialized = &host.state.task.serialized;
    let held = serialized.bytes.len() + size_of_val(&serialized.writes[..]);
    if held as u64 > limits::RECORD_BYTES {
        let mib = limits::RECORD_BYTES / limits::MIB;
        return Err(vm.refuse(message!("program.pair-too-large", mib = mib)));
    }
    Ok(Value::VOID)
}

pub fn serialize_byte(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    host.state.task.serialized.bytes.push(args[0].int() as u8);
    host.state.task.serialized.writes.push(1);
    check_size(host, vm)
}

pub fn serialize_number(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let length = args[0].int() as usize;
    host.state.task.serialized.bytes.extend(&args[1].long().to_be_bytes()[8 - length..]);
    host.state.task.serialized.writes.push(length);
    check_size(host, vm)
}

pub fn serialize(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let (array, range) = byte_range(vm, args)?;
    host.state.task.serialized.writes.push(range.len());
    host.state.task.serialized.bytes.extend_from_slice(&vm.bytes(array)?[range]);
    check_size(host, vm)
}
