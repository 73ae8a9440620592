//! Where a reducer's `context.write` leads: a part file, or for a combiner the file of its map.

use crate::hadoop::counters::{Counter, TaskReporter};
use crate::hadoop::exception::Halt;
use crate::hadoop::io::writable::Writable;
use crate::hadoop::job::Job;
use crate::hadoop::output::text_output_format::PartFile;
use crate::hadoop::program;
use crate::hadoop::shuffle::ifile::{RawPair, Writer};
use crate::hadoop::shuffle::lineage::{Lineage, Origin, PairId, TracedLine};
use crate::hadoop::tracer::Tracer;

pub enum RecordWriter<'a> {
    /// `NewTrackingRecordWriter`, of the reducer of this partition.
    Tracking { part: &'a PartFile, partition: u32 },
    /// `OutputConverter`. A replay has nothing to write to.
    Converter(Option<&'a mut CombinerFiles>),
}

/// What the first run of a combiner writes.
pub struct CombinerFiles {
    pub map: usize,
    pub output: Writer,
    /// A copy of the first groups of its input, for replays.
    pub head: Writer,
    /// Room to serialise one pair.
    pub scratch: Vec<u8>,
}

/// The parts of a task that its reduce context uses.
pub struct TaskContext<'a> {
    pub job: &'a Job,
    pub lineage: &'a Lineage,
    pub reporter: &'a TaskReporter,
    pub output: RecordWriter<'a>,
    /// Whether the reducer is Java, and so has its keys and values in a program's JVM.
    pub is_in_jvm: bool,
}

impl TaskContext<'_> {
    pub fn is_combiner(&self) -> bool {
        matches!(self.output, RecordWriter::Converter(_))
    }

    pub fn writer_name(&self) -> &'static str {
        if self.is_combiner() { "OutputConverter" } else { "NewTrackingRecordWriter" }
    }

    /// `from` are the pairs that were taken to make this one.
    #[inline]
    pub fn write(
        &mut self,
        (key, value): (Writable, Writable),
        from: &[PairId],
        t: &mut impl Tracer,
    ) -> Result<(), Halt> {
        let Self { job, lineage, reporter, is_in_jvm, .. } = *self;
        match &mut self.output {
            &mut RecordWriter::Tracking { part, partition } => {
                step!(t, "NewTrackingRecordWriter.write:call", part = &part.name);
                let bytes = match job.is_program() {
                    true => {
                        program::write_record((!is_in_jvm).then_some([key, value]), reporter, t)?
                    }
                    false => {
                        part.write(key, value, reporter, |bytes| job.store_output(bytes), t)?
                    }
                };
                lineage.add_line(partition, reporter.get(Counter::ReduceOutputRecords), || {
                    TracedLine {
                        group: reporter.get(Counter::ReduceInputGroups).saturating_sub(1) as usize,
                        from: from.to_vec(),
                        text: part.line(key, value),
                    }
                });
                reporter.increment(Counter::ReduceOutputRecords, 1, t);
                step!(
                    t,
                    "NewTrackingRecordWriter.write:return",
                    bytes = bytes,
                    keyClass = key.class_name(),
                    valueClass = value.class_name(),
                    separator = part.separator(),
                );
            }
            RecordWriter::Converter(files) => {
                step!(t, "NewCombinerRunner.OutputConverter.write:call");
                let serialized = if is_in_jvm { t.program().serialize(None)? } else { None };
                let [key, value] = match &serialized {
                    Some(pair) => pair.each_ref().map(Writable::Serialized),
                    None => [key, value],
                };
                if let Some(CombinerFiles { map, output, scratch, .. }) = files {
                    let origin = || Origin::Combiner(from.to_vec());
                    let id = lineage.add_pair(
                        (key, value),
                        (*map, output.partition()),
                        reporter,
                        origin,
                    );
                    scratch.clear();
                    key.serialize(scratch);
                    value.serialize(scratch);
                    let (key, value) = scratch.split_at(key.serialized_length());
                    output.append(RawPair { key, value, id }, 1);
                }
                reporter.increment(Counter::CombineOutputRecords, 1, t);
                step!(
                    t,
                    "NewCombinerRunner.OutputConverter.write:return",
                    records = reporter.get(Counter::CombineOutputRecords)
                );
            }
        }
        Ok(())
    }
}
