//! `MapContextImpl`: holds the task's reader, its collector and its split.

use super::map_output_buffer::Emitted;
use super::new_tracking_record_reader::NewTrackingRecordReader;
use super::output_collector::OutputCollector;
use crate::hadoop::counters::{Counter, TaskReporter};
use crate::hadoop::exception::Halt;
use crate::hadoop::input::record_reader::RecordReader;
use crate::hadoop::input::split::InputSplit;
use crate::hadoop::io::text::Text;
use crate::hadoop::io::writable::Writable;
use crate::hadoop::job::Job;
use crate::hadoop::tracer::{Fact, Silent, Tracer};
use std::rc::Rc;

#[derive(Clone)]
pub struct MapContextImpl {
    pub job: Rc<Job>,
    pub reader: NewTrackingRecordReader,
    output: OutputCollector,
    pub reporter: TaskReporter,
    split: InputSplit,
    /// Whether the reader's last answer was a record.
    has_record: bool,
}

impl MapContextImpl {
    pub fn new(
        job: Rc<Job>,
        reader: NewTrackingRecordReader,
        output: OutputCollector,
        reporter: TaskReporter,
        split: InputSplit,
        t: &mut impl Tracer,
    ) -> Self {
        step!(
            t,
            "MapContextImpl.<init>:call",
            output = output.class_name(),
            class = split.class_name()
        );
        t.note(Fact::Built("MapContextImpl"));
        step!(t, "MapContextImpl.<init>:return");
        Self { job, reader, output, reporter, split, has_record: false }
    }

    #[inline(always)]
    pub fn next_key_value(&mut self, t: &mut impl Tracer) -> Result<bool, Halt> {
        step!(t, "MapContextImpl.nextKeyValue:call");
        let result = self.reader.next_key_value(&self.job, &self.reporter, t)?;
        self.has_record = result;
        if self.job.is_program() {
            t.program().hold_record(&self.reader.real, result)?;
        }
        step!(t, "MapContextImpl.nextKeyValue:return", result = result);
        Ok(result)
    }

    #[inline(always)]
    pub fn get_current_key(&self, t: &mut impl Tracer) -> Writable<'_> {
        step!(t, "MapContextImpl.getCurrentKey:call");
        let key = self.reader.get_current_key(t);
        step!(t, "MapContextImpl.getCurrentKey:return", key = key);
        key
    }

    #[inline(always)]
    pub fn get_current_value(&self, t: &mut impl Tracer) -> &Text {
        step!(t, "MapContextImpl.getCurrentValue:call");
        let value = self.reader.get_current_value(t);
        step!(t, "MapContextImpl.getCurrentValue:return", value = value.excerpt());
        value
    }

    pub fn get_input_split(&self, t: &mut impl Tracer) -> &InputSplit {
        step!(t, "MapContextImpl.getInputSplit:call");
        step!(t, "MapContextImpl.getInputSplit:return", class = self.split.class_name());
        &self.split
    }

    /// Inherited from `TaskInputOutputContextImpl`.
    #[inline(always)]
    pub fn write(&self, key: Writable, value: Writable, t: &mut impl Tracer) -> Result<(), Halt> {
        step!(t, "TaskInputOutputContextImpl.write:call", output = self.output.class_name());
        let emitted = Emitted { key, value, has_record: self.has_record };
        self.output.write(&self.job, &self.reporter, emitted, t)?;
        step!(t, "TaskInputOutputContextImpl.write:return");
        Ok(())
    }

    /// If not, the reader is in a program's JVM, and so are its key and its value.
    #[inline(always)]
    pub fn has_engine_reader(&self) -> bool {
        !matches!(self.reader.real, RecordReader::Program(_))
    }

    pub fn record(&self) -> (Writable<'_>, &Text) {
        (self.get_current_key(&mut Silent), self.get_current_value(&mut Silent))
    }

    pub fn records(&self) -> u64 {
        self.reporter.get(Counter::MapInputRecords)
    }

    /// Whether the job has reducers.
    pub fn sorts(&self) -> bool {
        matches!(self.output, OutputCollector::Sorting(_))
    }

    /// The heap bytes that a clone keeps.
    pub fn weight(&self) -> usize {
        let pairs =
            if let OutputCollector::Sorting(sorts) = &self.output { sorts.weight() } else { 0 };
        self.reader.weight() + pairs
    }

    pub fn draw(&self, t: &mut impl Tracer) {
        self.reader.draw(&self.reporter, t);
        if let OutputCollector::Sorting(collector) = &self.output {
            collector.draw(t);
        }
    }

    // In Java, MapTask keeps references of its own for these three calls.

    pub fn initialize(&mut self, t: &mut impl Tracer) -> Result<(), Halt> {
        self.reader.initialize(&self.job, &self.split, &self.reporter, t)
    }

    pub fn close_input(&mut self, t: &mut impl Tracer) -> Result<(), Halt> {
        self.reader.close(&self.reporter, t)
    }

    pub fn close_output(&self, has_failed: bool, t: &mut impl Tracer) -> Result<(), Halt> {
        self.output.close(&self.job, &self.reporter, has_failed, t)
    }
}
