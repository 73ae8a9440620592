//! What the engine asks of a program's JVM: each role of the call chain, as a call into Java.

use super::ProgramRoles;
use super::bindings::Context;
use super::bridge::Bridge;
use super::jvm::{Callback, Pause, State};
use super::key_order::KeyOrder;
use super::mapper::{JavaMapper, MapperMethod};
use super::namespace::OpenFile;
use super::natives;
use super::objects::{self, Shown};
use super::steps::intern;
use super::values;
use crate::hadoop::exception::Halt;
use crate::hadoop::input::record_reader::RecordReader;
use crate::hadoop::input::split::{Splits, StoredSplit};
use crate::hadoop::io::writable::{Class, Serialized, Writable};
use crate::hadoop::map::wrapped_mapper;
use crate::hadoop::output::text_output_format::print_pair;
use crate::hadoop::reduce::wrapped_reducer;
use crate::hadoop::roles::Roles;
use crate::hadoop::tracer::{Fact, Tracer};
use crate::java::{self, Env, Ref, Slot, Stop, Value};
use crate::scenario::keys::Format;
use crate::scenario::limits;
use std::cmp::Ordering;
use std::rc::Rc;

impl Bridge<'_> {
    fn roles(&self) -> Roles {
        self.state.task.job.as_ref().expect("only a task has roles").0.roles
    }

    /// Also returns the bytes that the call has read.
    #[inline]
    fn call_reader(&mut self, callback: Callback) -> Result<(Value, u64), Halt> {
        let before = self.state.bytes_read;
        self.state.task.draws_reader = true;
        let result = self.call(callback, &[]);
        self.state.task.draws_reader = false;
        Ok((result?, self.state.bytes_read - before))
    }

    /// Returns the bytes that the call has written.
    #[inline]
    fn call_writer(&mut self, callback: Callback, args: &[Value]) -> Result<u64, Halt> {
        let before = self.state.bytes_written;
        self.call(callback, args)?;
        Ok(if self.state.task.counts_output { self.state.bytes_written - before } else { 0 })
    }

    /// Does the work of `TextOutputFormat`'s writer, if that and the pair are Hadoop's own.
    #[inline]
    fn write_plain_line(&mut self, engines: Option<[Writable; 2]>) -> Option<java::Result<u64>> {
        let (State { task, compiled, subject, .. }, vm) = (&mut *self.state, &*self.vm);
        let [stream, separator] = task.plain_writer?;
        let read = |object| compiled.plain.read(vm, object);
        let [key, value] = engines.or_else(|| Some([read(subject[0])?, read(subject[1])?]))?;
        let mut line = std::mem::take(&mut task.line);
        line.clear();
        print_pair(key, objects::text_bytes(vm, separator).ok()?, value, &mut line);
        if key != Writable::Null || value != Writable::Null {
            line.push(b'\n');
        }
        let written = self.state.count_written(self.vm, line.len()).and_then(|()| {
            self.vm.payload_mut::<OpenFile>(stream)?.write(&line);
            Ok(line.len() as u64)
        });
        self.state.task.line = line;
        Some(written)
    }

    fn begin(&mut self, is_map: bool, number: usize) -> Result<(), Halt> {
        let counts = self.call(Callback::Begin, &[is_map.into(), (number as i32).into()])?;
        self.state.task.counts_output = counts.bool();
        Ok(())
    }

    /// Calls a method of the mapper or the reducer, or goes on where that has paused.
    #[inline]
    pub(super) fn run_or_resume(
        &mut self,
        context: Context<'_, '_>,
        call: impl FnOnce(&mut Env) -> java::Result<Value>,
    ) -> Result<(), Halt> {
        let is_combiner =
            matches!(&context, Context::Reduce(it) if it.reduce_context.task.is_combiner());
        let could_pause = std::mem::replace(&mut self.state.can_pause, !is_combiner);
        let pause = self.state.pause.take();
        let ran = self.enter(context, |host, vm| {
            let Some(pause) = pause else { return call(&mut Env::new(vm, host)) };
            host.follower(vm).rejoin();
            let Pause::Round(values) = pause else { return host.resume_leg(vm) };
            match natives::task::next_round(host, vm, &[values.into()]) {
                result @ (Ok(_) | Err(Stop::Throw(_))) => Env::new(vm, host).resume(result),
                stopped => stopped,
            }
        });
        self.state.can_pause = could_pause;
        ran.map(drop)
    }

    fn serialize_one(&mut self, object: Ref) -> Result<Serialized, Halt> {
        if let Some(plain) = self.state.compiled.plain.read(self.vm, object) {
            let mut bytes = Vec::with_capacity(plain.serialized_length());
            plain.serialize(&mut bytes);
            let shown = self.state.shows_pairs().then(|| plain.into());
            return Ok(Serialized { bytes, writes: plain.write_lengths().collect(), shown });
        }
        let shown =
            self.state.shows_pairs().then(|| values::label(self.vm, object).as_bytes().into());
        self.state.task.serialized =
            Serialized { bytes: Vec::with_capacity(64), writes: Vec::with_capacity(8), shown };
        self.call(Callback::Serialize, &[object.into()])?;
        Ok(std::mem::take(&mut self.state.task.serialized))
    }

    #[inline]
    fn key_order(&mut self) -> Result<Option<Rc<KeyOrder>>, Halt> {
        if self.state.task.key_order.is_none() {
            let comparator = self.call(Callback::SortComparator, &[])?.object();
            self.state.task.key_order = Some(KeyOrder::of(self.vm, comparator).map(Rc::new));
        }
        Ok(self.state.task.key_order.clone().flatten())
    }

    fn deserialize_one(&mut self, slot: Slot, class: Class, bytes: &[u8]) -> Result<(), Halt> {
        let values = self.state.subject[0];
        let mut object = self.vm.get(values, slot).object();
        if object.is_null() {
            object = self.call(Callback::NewItem, &[(slot.0 == 0).into()])?.object();
            self.vm.set(values, slot, object.into());
        }
        if class == Class::Other {
            let bytes = self.vm.new_bytes(bytes);
            return self.call(Callback::Deserialize, &[object.into(), bytes.into()]).map(drop);
        }
        let filled = objects::fill(self.vm, object, Writable::deserialize(class, bytes));
        self.lift(filled)
    }
}

impl ProgramRoles for Bridge<'_> {
    fn get_splits(&mut self) -> Result<Splits, Halt> {
        self.state.driver.cutting = Some((Splits::default(), self.state.snapshot()));
        let written = self.call_named(self.state.subject[0], "writeSplits()", &[]);
        let cut = self.state.driver.cutting.take();
        written.map(|_| cut.map(|(splits, _)| splits).unwrap_or_default())
    }

    fn fill_buffer(&mut self, buffer: &mut [u8], in_delimiter: bool) -> Result<usize, Halt> {
        let owner = self.state.subject[0];
        let array = self.call_named(owner, "refill(boolean)", &[in_delimiter.into()])?;
        let bytes = self.vm.bytes(array.object()).unwrap_or_default();
        let count = bytes.len().min(buffer.len());
        buffer[..count].copy_from_slice(&bytes[..count]);
        Ok(count)
    }

    fn begin_map(&mut self, number: usize) -> Result<(), Halt> {
        self.begin(true, number)?;
        self.call(Callback::NewMapper, &[]).map(drop)
    }

    fn new_input_format(&mut self) -> Result<(), Halt> {
        self.call(Callback::NewInputFormat, &[]).map(drop)
    }

    fn read_split(&mut self, split: &StoredSplit) -> Result<(), Halt> {
        let args = [self.vm.new_str(&split.class), self.vm.new_bytes(split.bytes.clone())];
        self.call(Callback::ReadSplit, &args.map(Value::from)).map(drop)
    }

    fn create_reader(&mut self) -> Result<(&'static str, u64), Halt> {
        let (reader, bytes) = self.call_reader(Callback::CreateReader)?;
        let name = |reader| self.vm.program().simple_name(self.vm.class_of(reader));
        let name = Some(reader.object()).filter(|reader| !reader.is_null()).map_or("null", name);
        let class = intern(if name.is_empty() { "RecordReader" } else { name });
        self.note(Fact::Built(class));
        Ok((class, bytes))
    }

    fn initialize_reader(&mut self) -> Result<u64, Halt> {
        Ok(self.call_reader(Callback::InitializeReader)?.1)
    }

    fn next_key_value(&mut self) -> Result<(bool, f32, u64), Halt> {
        let (result, bytes) = self.call_reader(Callback::NextKeyValue)?;
        let idle = &mut self.state.task.records_from_nothing;
        *idle = if bytes == 0 { *idle + 1 } else { 0 };
        let limit = limits::RECORDS_FROM_NOTHING * self.state.launch.patience.get() as u64;
        if *idle > limit {
            return Err(message!("program.endless-reader", limit = limit).into());
        }
        if result.bool() {
            self.state.refuel(self.vm);
            if self.t.keeps_record() {
                self.state.task.unnoted_record = Some(Shown::Bytes("…".into()));
            }
        }
        Ok((result.bool(), self.call(Callback::GetProgress, &[])?.float(), bytes))
    }

    fn close_reader(&mut self) -> Result<u64, Halt> {
        natives::task::note_unfetched_record(self);
        Ok(self.call_reader(Callback::CloseReader)?.1)
    }

    fn new_map_context(&mut self, engine_format: Option<Format>) -> Result<(), Halt> {
        let args = [engine_format.is_some(), engine_format == Some(Format::KeyValueText)];
        let parts = self.call(Callback::NewMapContext, &args.map(Value::from))?;
        let mapper = JavaMapper::new(self.vm, parts);
        self.state.task.mapper = Some(self.lift(mapper)?);
        Ok(())
    }

    #[inline]
    fn hold_record(&mut self, reader: &RecordReader, has_record: bool) -> Result<(), Halt> {
        let held = self.hold(reader, has_record);
        self.lift(held)
    }

    #[inline]
    fn overrides(&self, method: MapperMethod) -> bool {
        self.mapper().overrides(method)
    }

    #[inline]
    fn call_mapper(
        &mut self,
        method: MapperMethod,
        context: &mut wrapped_mapper::Context,
    ) -> Result<(), Halt> {
        self.call_mapper_method(method, context)
    }

    fn begin_sorting(&mut self) -> Result<(), Halt> {
        self.call(Callback::NewSortComparator, &[])?;
        if self.roles().combiner.is_some() {
            self.call(Callback::NewCombinerGrouping, &[])?;
        }
        Ok(())
    }

    fn keep_spill_exception(&mut self, thrown: Halt) -> Result<(), Halt> {
        match self.state.stop(self.vm, thrown) {
            Stop::Throw(it) => self.call(Callback::KeepSpillException, &[it.into()]).map(drop),
            other => self.lift(Err(other)),
        }
    }

    fn throw_spill_exception(&mut self) -> Result<(), Halt> {
        self.call(Callback::ThrowSpillException, &[]).map(drop)
    }

    fn new_partitioner(&mut self) -> Result<(), Halt> {
        self.call(Callback::NewPartitioner, &[]).map(drop)
    }

    fn get_partition(&mut self, partitions: u32) -> Result<u32, Halt> {
        let [key, value] = self.state.subject.map(Value::from);
        let args = [key, value, (partitions as i32).into()];
        Ok(self.call(Callback::GetPartition, &args)?.int() as u32)
    }

    fn serialize(
        &mut self,
        partition: Option<(u32, u32)>,
    ) -> Result<Option<[Serialized; 2]>, Halt> {
        let (pair @ [key, value], roles) = (self.state.subject, self.roles());
        let classes = pair.map(|object| self.state.compiled.plain.class_of(self.vm, object));
        let is_plain =
            classes == [roles.key_class, roles.value_class] && !classes.contains(&Class::Other);
        if !is_plain {
            let check = partition.map_or(Callback::CheckCombined, |_| Callback::CheckCollected);
            self.call(check, &pair.map(Value::from))?;
        }
        if let Some((partition, _)) = partition.filter(|(partition, all)| partition >= all) {
            self.call(Callback::RejectPartition, &[key.into(), (partition as i32).into()])?;
        }
        if is_plain {
            return Ok(None);
        }
        Ok(Some([self.serialize_one(key)?, self.serialize_one(value)?]))
    }

    fn compare(&mut self, is_grouping: bool, a: &[u8], b: &[u8]) -> Result<Ordering, Halt> {
        self.state.refuel(self.vm);
        if !is_grouping
            && let Some(order) = self.key_order()?
            && order.read(self.vm, &self.state.compiled.plain, [a, b]).is_some()
        {
            let compared = self.enter(Context::None, |host, vm| {
                order.with_args(|args| Env::new(vm, host).call_known(order.method, args))
            });
            return Ok(compared?.int().cmp(&0));
        }
        let keys = [a, b].map(|key| self.vm.new_bytes(key).into());
        let comparator = if is_grouping { Callback::Group } else { Callback::Sort };
        Ok(self.call(comparator, &keys)?.int().cmp(&0))
    }

    fn begin_reduce(&mut self, number: usize) -> Result<(), Halt> {
        self.begin(false, number)?;
        self.call(Callback::NewSortComparator, &[])?;
        self.call(Callback::NewGrouping, &[]).map(drop)
    }

    fn new_reducer(&mut self) -> Result<(), Halt> {
        self.call(Callback::NewReducer, &[]).map(drop)
    }

    fn run_reducer(&mut self, context: &mut wrapped_reducer::Context) -> Result<(), Halt> {
        if context.reduce_context.task.is_combiner() {
            self.call(Callback::NewCombiner, &[])?;
        }
        let run = self.callback(Callback::RunReducer);
        self.run_or_resume(Context::Reduce(context), |env| env.call(run, &[]))
    }

    fn deserialize(&mut self, key: &[u8], value: &[u8]) -> Result<(), Halt> {
        let roles = self.roles();
        self.state.refuel(self.vm);
        self.deserialize_one(Slot(0), roles.key_class, key)?;
        self.deserialize_one(Slot(1), roles.value_class, value)
    }

    fn open_writer(&mut self) -> Result<u64, Halt> {
        let bytes = self.call_writer(Callback::OpenWriter, &[])?;
        let plain = self.call(Callback::PlainWriter, &[])?;
        let parts = self.vm.values(plain.object()).ok();
        self.state.task.plain_writer = parts.map(|parts| [parts[0].object(), parts[1].object()]);
        Ok(bytes)
    }

    fn write_record(&mut self, engines: Option<[Writable; 2]>) -> Result<u64, Halt> {
        match self.write_plain_line(engines) {
            Some(written) => self.lift(written),
            None => self.call_writer(Callback::Write, &self.state.subject.map(Value::from)),
        }
    }

    fn close_writer(&mut self) -> Result<u64, Halt> {
        self.call_writer(Callback::CloseWriter, &[])
    }

    fn commit(&mut self) -> Result<(), Halt> {
        self.call(Callback::Commit, &[]).map(drop)
    }
}
