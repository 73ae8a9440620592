//! `MapTask.MapOutputBuffer`: collects a map's pairs, sorts them once, and runs the combiner.

use crate::hadoop::counters::{Counter, TaskReporter};
use crate::hadoop::exception::Halt;
use crate::hadoop::io::writable::Writable;
use crate::hadoop::job::Job;
use crate::hadoop::reduce::reducer::{self, ReduceContext, Sink};
use crate::hadoop::shuffle::pairs::Pairs;
use crate::hadoop::tracer::{Fact, Tracer};
use std::cell::{OnceCell, Ref, RefCell};

/// One map's output. Each part is stored by the first run that gets there; a replay only counts.
#[derive(Default)]
pub struct MapOutputFile {
    collected: RefCell<Pairs>,
    combined: OnceCell<Pairs>,
}

impl MapOutputFile {
    /// Gives the pair's serialised length.
    #[inline]
    pub fn collect(
        &self,
        job: &Job,
        reporter: &TaskReporter,
        key: Writable,
        value: Writable,
        partition: u32,
        t: &mut impl Tracer,
    ) -> Result<usize, Halt> {
        let bytes = key.serialized_length() + value.serialized_length();
        let mut collected = self.collected.borrow_mut();
        if reporter.get(Counter::MapOutputRecords) == collected.len() as u64 {
            job.store(bytes, true)?;
            collected.push(partition, key, value);
        }
        reporter.increment(Counter::MapOutputRecords, 1, t);
        reporter.increment(Counter::MapOutputBytes, bytes as u64, t);
        Ok(bytes)
    }

    pub fn sort_and_spill(
        &self,
        job: &Job,
        reporter: &TaskReporter,
        t: &mut impl Tracer,
    ) -> Result<(), Halt> {
        // Hadoop skips the spill when nothing was written.
        if reporter.get(Counter::MapOutputRecords) == 0 {
            return Ok(());
        }
        step!(t, "MapOutputBuffer.sortAndSpill:call");
        self.collected.borrow_mut().sort();
        let sorted = self.collected();
        t.note(Fact::OutputSorted);
        step!(
            t,
            "MapOutputBuffer.sortAndSpill:sort",
            records = sorted.len(),
            keyClass = sorted.key(0).class_name()
        );
        if job.combiner {
            let mut combined = Pairs::default();
            let mut next = 0;
            t.begin_loop();
            while next < sorted.len() {
                t.next_turn();
                let partition = sorted.partition(next);
                let range = sorted.range_of(partition);
                step!(
                    t,
                    "MapOutputBuffer.sortAndSpill:combine",
                    partition = partition,
                    records = range.len()
                );
                let sink = Sink::Spill { pairs: &mut combined, partition };
                reducer::run(
                    job.kind,
                    &mut ReduceContext {
                        input: &sorted,
                        next: &mut next,
                        end: range.end,
                        sink,
                        reporter,
                    },
                    true,
                    t,
                )?;
            }
            t.end_loop();
            self.combined.get_or_init(|| combined);
        }
        step!(
            t,
            "MapOutputBuffer.sortAndSpill:return",
            records = sorted.len(),
            combiner = job.combiner,
            spilled = self.combined.get().map_or(sorted.len(), Pairs::len),
        );
        Ok(())
    }

    /// As `map()` wrote them: sorted once the task has closed.
    pub fn collected(&self) -> Ref<'_, Pairs> {
        self.collected.borrow()
    }

    pub fn combined(&self) -> Option<&Pairs> {
        self.combined.get()
    }

    /// What the reducers fetch.
    pub fn with_spilled<R>(&self, read: impl FnOnce(&Pairs) -> R) -> R {
        read(self.combined.get().unwrap_or(&self.collected()))
    }
}
