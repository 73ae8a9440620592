//! Runs a program's own classes in Hadoop's call chain.
//!
//! The driver and each task have a [`jvm::Jvm`] of their own. Hadoop's API is the Java text in
//! `java/`. Its native methods lead into the engine through [`bindings`], and the engine calls the
//! job's classes through [`ProgramRoles`], which [`roles`] implements.

mod bindings;
mod bridge;
mod driver;
mod jvm;
mod key_order;
mod launch;
mod mapper;
mod namespace;
mod natives;
mod objects;
pub mod probe;
mod roles;
mod run;
mod settings;
mod steps;
mod task;
pub mod values;

pub use bindings::HADOOP;
pub use driver::{Driver, Submission, show_end};
pub use launch::Launch;
pub use mapper::MapperMethod;
pub use run::{JobReport, ProgramRun};
pub use settings::Classes;
pub use steps::{intern, name_of};
pub use task::{Effects, ProgramTask, Start};

use super::counters::{Counter, TaskReporter};
use super::exception::Halt;
use super::input::record_reader::RecordReader;
use super::input::split::{Splits, StoredSplit};
use super::io::writable::{Serialized, Writable};
use super::map::wrapped_mapper;
use super::reduce::wrapped_reducer;
use super::tracer::Tracer;
use crate::scenario::keys::Format;
use std::cmp::Ordering;

/// What the engine asks of a program's JVM. The methods that read or write a file return the bytes
/// that the call has added to the file system's statistics.
pub trait ProgramRoles {
    /// `InputFormat.getSplits`, of the job that is being submitted.
    fn get_splits(&mut self) -> Result<Splits, Halt>;
    /// `fillBuffer`, of the `LineReader` that is reading. Returns 0 at the end.
    fn fill_buffer(&mut self, buffer: &mut [u8], in_delimiter: bool) -> Result<usize, Halt>;

    /// Sets the task up, and makes its mapper.
    fn begin_map(&mut self, number: usize) -> Result<(), Halt>;
    fn new_input_format(&mut self) -> Result<(), Halt>;
    fn read_split(&mut self, split: &StoredSplit) -> Result<(), Halt>;
    /// Also returns the reader's class.
    fn create_reader(&mut self) -> Result<(&'static str, u64), Halt>;
    fn initialize_reader(&mut self) -> Result<u64, Halt>;
    /// Also returns the answer, and the reader's progress.
    fn next_key_value(&mut self) -> Result<(bool, f32, u64), Halt>;
    fn close_reader(&mut self) -> Result<u64, Halt>;
    /// `engine_format` is the job's format, if the engine runs its reader itself.
    fn new_map_context(&mut self, engine_format: Option<Format>) -> Result<(), Halt>;
    /// Takes the answer of that reader's `nextKeyValue()`.
    fn hold_record(&mut self, reader: &RecordReader, has_record: bool) -> Result<(), Halt>;
    fn overrides(&self, method: MapperMethod) -> bool;
    /// Calls a method of the mapper, or goes on in it after a pause.
    fn call_mapper(
        &mut self,
        method: MapperMethod,
        context: &mut wrapped_mapper::Context,
    ) -> Result<(), Halt>;

    fn begin_sorting(&mut self) -> Result<(), Halt>;
    /// Takes what the spill thread has thrown.
    fn keep_spill_exception(&mut self, thrown: Halt) -> Result<(), Halt>;
    /// Throws it inside an `IOException`.
    fn throw_spill_exception(&mut self) -> Result<(), Halt>;
    fn new_partitioner(&mut self) -> Result<(), Halt>;
    /// Of the pair that is being written. The result is checked by `serialize`.
    fn get_partition(&mut self, partitions: u32) -> Result<u32, Halt>;
    /// Checks and serialises the pair that is being written: by a mapper for a partition of so
    /// many, or else by a combiner. Returns None if the engine has both as its own Writables.
    fn serialize(&mut self, partition: Option<(u32, u32)>)
    -> Result<Option<[Serialized; 2]>, Halt>;
    fn compare(&mut self, is_grouping: bool, a: &[u8], b: &[u8]) -> Result<Ordering, Halt>;

    /// Sets the task up, and makes its comparators.
    fn begin_reduce(&mut self, number: usize) -> Result<(), Halt>;
    fn new_reducer(&mut self) -> Result<(), Halt>;
    /// Runs the reducer or the combiner, or goes on after a pause.
    fn run_reducer(&mut self, context: &mut wrapped_reducer::Context) -> Result<(), Halt>;
    /// Fills the key object and the value object of the reduce context that has asked.
    fn deserialize(&mut self, key: &[u8], value: &[u8]) -> Result<(), Halt>;

    fn open_writer(&mut self) -> Result<u64, Halt>;
    /// Hands a pair to the record writer: the one that Java is writing, or else one of the engine's.
    fn write_record(&mut self, engines: Option<[Writable; 2]>) -> Result<u64, Halt>;
    fn close_writer(&mut self) -> Result<u64, Halt>;
    fn commit(&mut self) -> Result<(), Halt>;
}

/// Writes the pair that a program has emitted, and counts its bytes.
pub fn write_record(
    engines: Option<[Writable; 2]>,
    reporter: &TaskReporter,
    t: &mut impl Tracer,
) -> Result<usize, Halt> {
    let bytes = t.program().write_record(engines)?;
    reporter.increment(Counter::BytesWritten, bytes, t);
    Ok(bytes as usize)
}

/// A map task's handle on the `RecordReader` in its JVM.
#[derive(Clone)]
pub struct ProgramReader {
    pub class: &'static str,
    pub bytes_read: u64,
    pub progress: f32,
    /// What `createRecordReader` has read. It is counted with `initialize`.
    read_early: u64,
}

impl ProgramReader {
    pub fn create(t: &mut impl Tracer) -> Result<Self, Halt> {
        let (class, read_early) = t.program().create_reader()?;
        Ok(Self { class, bytes_read: 0, progress: 0.0, read_early })
    }

    pub fn initialize(&mut self, t: &mut impl Tracer) -> Result<(), Halt> {
        self.bytes_read += self.read_early + t.program().initialize_reader()?;
        Ok(())
    }

    pub fn next_key_value(&mut self, t: &mut impl Tracer) -> Result<bool, Halt> {
        let (result, progress, bytes) = t.program().next_key_value()?;
        (self.progress, self.bytes_read) = (progress, self.bytes_read + bytes);
        Ok(result)
    }

    pub fn close(&mut self, t: &mut impl Tracer) -> Result<(), Halt> {
        self.bytes_read += t.program().close_reader()?;
        Ok(())
    }
}
