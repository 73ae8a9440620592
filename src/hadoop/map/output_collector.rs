//! Where `context.write` leads: `NewOutputCollector` with reducers, else `NewDirectOutputCollector`.

use super::map_output_buffer::MapOutputFile;
use crate::hadoop::counters::{Counter, TaskReporter};
use crate::hadoop::exception::Halt;
use crate::hadoop::io::writable::Writable;
use crate::hadoop::job::Job;
use crate::hadoop::output::text_output_format::PartFile;
use crate::hadoop::tracer::{Fact, Tracer};
use std::rc::Rc;

#[derive(Clone)]
pub enum OutputCollector {
    Sorting { collector: Rc<MapOutputFile>, partitions: u32 },
    Direct(Rc<PartFile>),
}

impl OutputCollector {
    pub fn sorting(collector: Rc<MapOutputFile>, partitions: u32, t: &mut impl Tracer) -> Self {
        step!(t, "NewOutputCollector.<init>:call");
        t.note(Fact::Built("NewOutputCollector"));
        t.note(Fact::Built("MapOutputBuffer"));
        step!(t, "NewOutputCollector.<init>:return", partitions = partitions);
        Self::Sorting { collector, partitions }
    }

    pub fn direct(part: Rc<PartFile>, t: &mut impl Tracer) -> Self {
        step!(t, "NewDirectOutputCollector.<init>:call");
        t.note(Fact::Built("NewDirectOutputCollector"));
        t.note(Fact::Built("LineRecordWriter"));
        step!(t, "NewDirectOutputCollector.<init>:return", part = &part.name);
        Self::Direct(part)
    }

    pub fn class_name(&self) -> &'static str {
        match self {
            Self::Sorting { .. } => "NewOutputCollector",
            Self::Direct(_) => "NewDirectOutputCollector",
        }
    }

    #[inline]
    pub fn write(
        &self,
        job: &Job,
        reporter: &TaskReporter,
        key: Writable,
        value: Writable,
        t: &mut impl Tracer,
    ) -> Result<(), Halt> {
        match self {
            &Self::Sorting { ref collector, partitions } => {
                let partition = key.partition(partitions);
                step!(
                    t,
                    "NewOutputCollector.write:call",
                    key = key,
                    hash = key.hash_code(),
                    partitions = partitions,
                    partition = partition,
                );
                let bytes = collector.collect(job, reporter, key, value, partition, t)?;
                step!(
                    t,
                    "NewOutputCollector.write:return",
                    bytes = bytes,
                    records = reporter.get(Counter::MapOutputRecords)
                );
            }
            Self::Direct(part) => {
                step!(t, "NewDirectOutputCollector.write:call", part = &part.name);
                t.at("NewDirectOutputCollector.write:write");
                let is_new = part.ends_at(reporter);
                let bytes = part.write(key, value, reporter, t);
                if is_new {
                    job.store(bytes, false).inspect_err(|_| part.take_back(bytes))?;
                }
                reporter.increment(Counter::MapOutputRecords, 1, t);
                step!(t, "NewDirectOutputCollector.write:return", bytes = bytes);
            }
        }
        Ok(())
    }

    pub fn close(
        &self,
        job: &Job,
        reporter: &TaskReporter,
        t: &mut impl Tracer,
    ) -> Result<(), Halt> {
        match self {
            Self::Sorting { collector, .. } => {
                step!(
                    t,
                    "NewOutputCollector.close:call",
                    records = reporter.get(Counter::MapOutputRecords)
                );
                collector.sort_and_spill(job, reporter, t)?;
                step!(t, "NewOutputCollector.close:return");
            }
            Self::Direct(part) => {
                step!(t, "NewDirectOutputCollector.close:call", part = &part.name);
                step!(
                    t,
                    "NewDirectOutputCollector.close:return",
                    part = &part.name,
                    bytes = reporter.get(Counter::BytesWritten)
                );
            }
        }
        Ok(())
    }
}
