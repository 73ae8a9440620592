//! A program's mapper inside the engine's `Mapper.run`, and the objects that carry its records.

use super::bindings::Context;
use super::bridge::Bridge;
use super::jvm::Callback;
use super::objects;
use crate::hadoop::exception::Halt;
use crate::hadoop::input::record_reader::RecordReader;
use crate::hadoop::map::wrapped_mapper;
use crate::java::{Callee, Env, Ref, Result, Slot, Value, Vm};

/// The fields of the Java class `Tasks.Held`.
const KEY: Slot = Slot(0);
const VALUE: Slot = Slot(1);
const HAS_RECORD: Slot = Slot(2);

/// The methods that a mapper may override.
#[derive(Clone, Copy, PartialEq)]
pub enum MapperMethod {
    Setup,
    Map,
    Cleanup,
    Run,
}

#[derive(Clone, Copy)]
pub struct JavaMapper {
    mapper: Ref,
    context: Ref,
    /// In the order of [`MapperMethod`], each with whether it is overridden.
    methods: [(Callee, bool); 4],
    /// The `Tasks.Held` that stands for the engine's reader, if the task has that.
    held: Option<Ref>,
}

impl JavaMapper {
    /// `parts` has the mapper, its context, and its `Tasks.Held` or null.
    pub fn new(vm: &Vm, parts: Value) -> Result<Self> {
        let parts = vm.values(parts.object())?;
        let [mapper, context, held] = [0, 1, 2].map(|index| parts[index].object());
        let base =
            vm.program().class("org.apache.hadoop.mapreduce.Mapper").expect("it is declared");
        let find = |name| {
            let method = vm.program().method(base, name).expect("Mapper has it");
            let callee = vm.callee(vm.class_of(mapper), method)?;
            Ok((callee, callee != vm.callee(base, method)?))
        };
        let methods = [find("setup")?, find("map")?, find("cleanup")?, find("run")?];
        Ok(Self { mapper, context, methods, held: Some(held).filter(|held| !held.is_null()) })
    }

    pub fn overrides(&self, method: MapperMethod) -> bool {
        self.methods[method as usize].1
    }
}

impl Bridge<'_> {
    #[inline]
    pub(super) fn mapper(&self) -> &JavaMapper {
        self.state.task.mapper.as_ref().expect("a map task makes its mapper first")
    }

    #[inline]
    pub(super) fn call_mapper_method(
        &mut self,
        method: MapperMethod,
        context: &mut wrapped_mapper::Context,
    ) -> std::result::Result<(), Halt> {
        let JavaMapper { mapper, context: java_context, ref methods, held } = *self.mapper();
        let (callee, fetching) = (methods[method as usize].0, self.callback(Callback::Map));
        self.run_or_resume(Context::Map(context), |env: &mut Env| match (method, held) {
            (MapperMethod::Map, Some(held)) => {
                let [key, value] = [KEY, VALUE].map(|slot| env.get(held, slot));
                env.call_known(callee, &[mapper.into(), key, value, java_context.into()])
            }
            (MapperMethod::Map, None) => env.call(fetching, &[]),
            _ => env.call_known(callee, &[mapper.into(), java_context.into()]),
        })
    }

    /// Leaves the key and value objects as the engine's reader has left its own.
    #[inline]
    pub(super) fn hold(&mut self, reader: &RecordReader, has_record: bool) -> Result<()> {
        let Some(held) = self.mapper().held else { return Ok(()) };
        let [key, value] = [KEY, VALUE].map(|slot| self.vm.get(held, slot).object());
        objects::fill_record(self.vm, [key, value], reader, has_record)?;
        // A `LineRecordReader` drops its key and its value at the end.
        let keeps_objects = has_record || matches!(reader, RecordReader::KeyValue(_));
        self.vm.set(held, HAS_RECORD, keeps_objects.into());
        if has_record {
            self.state.refuel(self.vm);
        }
        Ok(())
    }
}
