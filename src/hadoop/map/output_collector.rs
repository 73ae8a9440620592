//! Where `context.write` leads: `NewOutputCollector` with reducers, else `NewDirectOutputCollector`.

use super::map_output_buffer::{Emitted, MapOutputBuffer};
use crate::hadoop::counters::{Counter, TaskReporter};
use crate::hadoop::exception::Halt;
use crate::hadoop::io::writable::Writable;
use crate::hadoop::job::Job;
use crate::hadoop::output::text_output_format::PartFile;
use crate::hadoop::program;
use crate::hadoop::shuffle::Shuffle;
use crate::hadoop::shuffle::partitioner::Partitioner;
use crate::hadoop::tracer::{Fact, Tracer};
use std::rc::Rc;

#[derive(Clone)]
pub enum OutputCollector {
    Sorting(Box<MapOutputBuffer>),
    Direct(Rc<PartFile>),
}

impl OutputCollector {
    pub fn sorting(
        job: Rc<Job>,
        shuffle: Rc<Shuffle>,
        map: usize,
        t: &mut impl Tracer,
    ) -> Result<Self, Halt> {
        step!(t, "NewOutputCollector.<init>:call");
        t.note(Fact::Built("NewOutputCollector"));
        t.at("NewOutputCollector.<init>:collector");
        let collector = MapOutputBuffer::init(job, shuffle, map, t)?;
        if collector.job.roles.partitioner == Partitioner::Program && collector.partitions() > 1 {
            t.program().new_partitioner()?;
        }
        step!(t, "NewOutputCollector.<init>:return", partitions = collector.partitions());
        Ok(Self::Sorting(collector.into()))
    }

    pub fn direct(
        job: &Job,
        part: Rc<PartFile>,
        reporter: &TaskReporter,
        t: &mut impl Tracer,
    ) -> Result<Self, Halt> {
        step!(t, "NewDirectOutputCollector.<init>:call");
        t.note(Fact::Built("NewDirectOutputCollector"));
        if job.is_program() {
            let bytes = t.program().open_writer()?;
            reporter.increment(Counter::BytesWritten, bytes, t);
        } else {
            t.note(Fact::Built("LineRecordWriter"));
        }
        step!(t, "NewDirectOutputCollector.<init>:return", part = &part.name);
        Ok(Self::Direct(part))
    }

    pub fn class_name(&self) -> &'static str {
        match self {
            Self::Sorting(_) => "NewOutputCollector",
            Self::Direct(_) => "NewDirectOutputCollector",
        }
    }

    #[inline]
    pub fn write(
        &self,
        job: &Job,
        reporter: &TaskReporter,
        emitted: Emitted,
        t: &mut impl Tracer,
    ) -> Result<(), Halt> {
        let Emitted { key, value, .. } = emitted;
        match self {
            Self::Sorting(collector) => {
                let partitions = collector.partitions();
                step!(t, "NewOutputCollector.write:call", key = key, partitions = partitions);
                let partition = match partitions {
                    1 => 0,
                    _ => job.roles.partitioner.get_partition(key, value, partitions, t)?,
                };
                let serialized = match job.is_program() {
                    true => t.program().serialize(Some((partition, partitions)))?,
                    false => None,
                };
                let [key, value] = match &serialized {
                    Some(pair) => pair.each_ref().map(Writable::Serialized),
                    None => [key, value],
                };
                collector.collect(Emitted { key, value, ..emitted }, partition, reporter, t)?;
                step!(
                    t,
                    "NewOutputCollector.write:return",
                    partition = partition,
                    records = reporter.get(Counter::MapOutputRecords)
                );
            }
            Self::Direct(part) => {
                step!(t, "NewDirectOutputCollector.write:call", part = &part.name);
                t.at("NewDirectOutputCollector.write:write");
                let bytes = match job.is_program() {
                    true => program::write_record(None, reporter, t)?,
                    false => {
                        part.write(key, value, reporter, |bytes| job.store(bytes, false), t)?
                    }
                };
                reporter.increment(Counter::MapOutputRecords, 1, t);
                step!(
                    t,
                    "NewDirectOutputCollector.write:return",
                    bytes = bytes,
                    keyClass = key.class_name(),
                    valueClass = value.class_name(),
                    separator = part.separator(),
                );
            }
        }
        Ok(())
    }

    pub fn close(
        &self,
        job: &Job,
        reporter: &TaskReporter,
        has_failed: bool,
        t: &mut impl Tracer,
    ) -> Result<(), Halt> {
        match self {
            Self::Sorting(collector) => {
                step!(
                    t,
                    "NewOutputCollector.close:call",
                    records = reporter.get(Counter::MapOutputRecords),
                    failed = has_failed,
                );
                collector.flush(reporter, t)?;
                step!(t, "NewOutputCollector.close:return", failed = has_failed);
            }
            Self::Direct(part) => {
                step!(t, "NewDirectOutputCollector.close:call", part = &part.name);
                if job.is_program() {
                    let bytes = t.program().close_writer()?;
                    reporter.increment(Counter::BytesWritten, bytes, t);
                }
                step!(
                    t,
                    "NewDirectOutputCollector.close:return",
                    part = &part.name,
                    bytes = reporter.get(Counter::BytesWritten),
                    failed = has_failed,
                );
            }
        }
        Ok(())
    }
}
