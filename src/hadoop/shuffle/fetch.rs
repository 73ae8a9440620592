//! `Shuffle.run`: a reducer fetches its partition from every map, and merges the pieces.

use super::ifile::{IndexRecord, Segment};
use super::merger;
use super::packed::SegmentList;
use crate::hadoop::counters::{Counter, TaskReporter};
use crate::hadoop::exception::Halt;
use crate::hadoop::job::Job;
use crate::hadoop::reduce::reducer::LoopEnds;
use crate::hadoop::tracer::{Fact, ShuffleStage, Tracer};
use std::cell::{Cell, OnceCell, Ref, RefCell};

/// What the maps have for one reducer.
#[derive(Default)]
pub struct Inbox {
    /// The maps that have pairs for it, in task order.
    sources: RefCell<Vec<(usize, IndexRecord)>>,
    /// How many bytes each of those has stored.
    lengths: RefCell<Vec<u64>>,
    pairs: Cell<u64>,
    /// Their pairs, until the reducer has merged them.
    segments: RefCell<SegmentList>,
    merged: OnceCell<Segment>,
    pub loop_ends: LoopEnds,
}

impl Inbox {
    pub fn offer(&self, map: usize, segment: Segment, stored_bytes: u64) {
        self.lengths.borrow_mut().push(stored_bytes);
        self.sources.borrow_mut().push((map, segment.index.clone()));
        self.pairs.set(self.pairs.get() + u64::from(segment.index.pairs));
        self.segments.borrow_mut().push(segment);
    }

    pub fn sources(&self) -> Ref<'_, Vec<(usize, IndexRecord)>> {
        self.sources.borrow()
    }

    pub fn merged(&self) -> Option<&Segment> {
        self.merged.get()
    }

    pub fn pairs(&self) -> u64 {
        self.pairs.get()
    }

    /// Gives the reducer's input.
    pub fn run(
        &self,
        job: &Job,
        (partition, maps): (u32, usize),
        reporter: &TaskReporter,
        t: &mut impl Tracer,
    ) -> Result<Segment, Halt> {
        step!(t, "Shuffle.run:call");
        self.copy_all(job, (partition, maps), reporter, t);
        step!(
            t,
            "Shuffle.run:copied",
            maps = maps,
            records = self.pairs(),
            bytes = reporter.get(Counter::ReduceShuffleBytes)
        );
        t.at("Shuffle.run:close");
        let merged = self.final_merge(job, t)?;
        step!(t, "Shuffle.run:return");
        Ok(merged)
    }

    fn copy_all(
        &self,
        job: &Job,
        (partition, maps): (u32, usize),
        reporter: &TaskReporter,
        t: &mut impl Tracer,
    ) {
        let (sources, lengths) = (self.sources(), self.lengths.borrow());
        let mut sources = sources.iter().zip(lengths.iter().copied()).peekable();
        let empty_bytes = Segment::default().stored_bytes(job.roles.codec);
        t.begin_loop();
        for map in 0..maps {
            t.next_turn();
            if !t.is_watching() {
                let empty = empty_bytes * (maps - map - sources.len()) as u64;
                let rest: u64 = sources.map(|(_, bytes)| bytes).sum();
                reporter.increment(Counter::ReduceShuffleBytes, rest + empty, t);
                t.note(Fact::Stage(ShuffleStage::Fetched(maps)));
                t.skip_turns((maps - map - 1) as u64);
                break;
            }
            let source = sources.next_if(|((from, _), _)| *from == map);
            let (records, bytes) =
                source.map_or((0, empty_bytes), |((_, index), bytes)| (index.pairs, bytes));
            t.at("Shuffle.run:wait");
            t.note(Fact::Stage(ShuffleStage::Fetching(map)));
            step!(t, "LocalFetcher.copyMapOutput:call", map = map, partition = partition);
            reporter.increment(Counter::ReduceShuffleBytes, bytes, t);
            t.note(Fact::Stage(ShuffleStage::Fetched(map + 1)));
            step!(
                t,
                "LocalFetcher.copyMapOutput:return",
                map = map,
                records = records,
                bytes = bytes
            );
        }
        t.end_loop();
    }

    /// `MergeManagerImpl.finalMerge`, for a reducer that has had memory for all that it fetched.
    fn final_merge(&self, job: &Job, t: &mut impl Tracer) -> Result<Segment, Halt> {
        let pieces = self.sources().len();
        step!(t, "MergeManagerImpl.finalMerge:call", pieces = pieces);
        let merged = match self.merged.get() {
            Some(merged) if job.roles.sort_comparator.natural().is_some() => merged.clone(),
            _ => {
                // A program's comparator may change its JVM, so each replay calls it again.
                let segments = match job.roles.sort_comparator.natural() {
                    Some(_) => self.segments.take(),
                    None => self.segments.borrow().clone(),
                };
                let mut segments = segments.into_vec();
                segments.sort_by_key(|segment| segment.index.bytes);
                let merged = merger::merge_into_one(segments, job.roles.sort_comparator, t)?;
                self.merged.get_or_init(|| merged).clone()
            }
        };
        t.note(Fact::Stage(ShuffleStage::Merged));
        step!(
            t,
            "MergeManagerImpl.finalMerge:write",
            pieces = pieces,
            records = merged.index.pairs
        );
        step!(t, "MergeManagerImpl.finalMerge:return", records = merged.index.pairs);
        Ok(merged)
    }
}
