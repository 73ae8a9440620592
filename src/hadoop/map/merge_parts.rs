//! `MapOutputBuffer.mergeParts`: makes one output file of a map's spills.

use super::map_output_buffer::MapOutputBuffer;
use super::map_output_file::{SortedFile, WrittenSegment};
use super::spill::{Input, Made};
use crate::hadoop::counters::{Counter, TaskReporter};
use crate::hadoop::exception::Halt;
use crate::hadoop::reduce::combiner_runner::CombinerRunner;
use crate::hadoop::shuffle::ifile::Segment;
use crate::hadoop::shuffle::merger::{self, Pass};
use crate::hadoop::shuffle::settings;
use crate::hadoop::tracer::{Fact, ShuffleStage, Tracer};
use std::collections::BTreeMap;
use std::rc::Rc;

impl MapOutputBuffer {
    pub(super) fn merge_parts<T: Tracer>(
        &self,
        reporter: &TaskReporter,
        t: &mut T,
    ) -> Result<Rc<SortedFile>, Halt> {
        let (stored, spills) = (self.file(), self.num_spills.get());
        t.note(Fact::Stage(ShuffleStage::Merging));
        step!(t, "MapOutputBuffer.mergeParts:call", spills = spills);
        if spills <= 1 {
            let only = stored.spills.borrow().first().map(|spill| spill.file.clone());
            let file = self.publish(only.unwrap_or_default(), self.pairs().unmerged.take(), t);
            if spills == 1 {
                step!(t, "MapOutputBuffer.mergeParts:returnRenamed", records = file.pairs());
            } else {
                step!(t, "MapOutputBuffer.mergeParts:returnEmpty");
            }
            return Ok(file);
        }
        let factor = settings::merge_factor(&self.job, 2)?;
        let mut by_partition = BTreeMap::<u32, Vec<Segment>>::new();
        for segment in self.pairs().unmerged.take() {
            by_partition.entry(segment.index.partition).or_default().push(segment);
        }
        let has_enough = spills as i64 >= self.settings.min_spills_for_combine.into();
        let combiner = self.combiner_runner(reporter).filter(|_| has_enough);
        let write =
            |input: Input, t: &mut T| self.merge_partition(input, factor, combiner, reporter, t);
        let known = stored.merged.get().filter(|_| self.own_pairs.is_none()).cloned();
        let sorted = by_partition.into_values().collect();
        let (file, segments) =
            self.write_file(known, sorted, combiner.is_some(), reporter, t, write)?;
        let file = self.publish(file, segments, t);
        step!(
            t,
            "MapOutputBuffer.mergeParts:return",
            spills = spills,
            records = file.pairs_in(),
            written = file.pairs(),
            combined = file.is_combined,
        );
        Ok(file)
    }

    fn merge_partition(
        &self,
        input: Input,
        factor: usize,
        combiner: Option<CombinerRunner>,
        reporter: &TaskReporter,
        t: &mut impl Tracer,
    ) -> Result<Made, Halt> {
        let (partition, records, spills) =
            (input.partition(), input.pairs(), self.num_spills.get());
        let mut summary = WrittenSegment { pairs_in: records, ..WrittenSegment::default() };
        let (queue, known) = match input {
            Input::Known(known) => (None, known),
            Input::Pairs(segments) => {
                summary.sources = segments.len() as u32;
                let comparator = self.job.roles.sort_comparator;
                let queue;
                (queue, summary.passes) = merger::merge(segments, spills, factor, comparator, t)?;
                (Some(queue), &summary)
            }
        };
        t.at("MapOutputBuffer.mergeParts:merge");
        step!(
            t,
            "MergeQueue.merge:call",
            partition = partition,
            segments = known.sources,
            factor = factor,
            passes = known.passes.len(),
        );
        count_passes(&known.passes, reporter, t);
        let last = known.passes.last().map_or(known.sources, |pass| pass.left);
        step!(t, "MergeQueue.merge:return", segments = last);
        let least = self.settings.min_spills_for_combine;
        let segment = if let Some(combiner) = combiner {
            step!(
                t,
                "MapOutputBuffer.mergeParts:combine",
                spills = spills,
                least = least,
                records = records
            );
            let Some(queue) = queue else {
                return combiner.replay(known.combiner.as_deref(), t).map(|()| None);
            };
            let (segment, run) = combiner.combine(queue, t)?;
            summary.combiner = Some(run.into());
            segment
        } else {
            step!(
                t,
                "MapOutputBuffer.mergeParts:write",
                spills = spills,
                least = least,
                records = records,
                combiner = self.job.roles.combiner.is_some(),
            );
            let Some(queue) = queue else { return Ok(None) };
            queue.write_file(t)?
        };
        summary.index = segment.index.clone();
        Ok(Some((summary, segment)))
    }

    /// Leaves the output where the reducers will fetch it. A replay finds it there.
    fn publish(
        &self,
        file: Rc<SortedFile>,
        segments: Vec<Segment>,
        t: &mut impl Tracer,
    ) -> Rc<SortedFile> {
        for segment in segments.into_iter().filter(|_| self.file().merged.get().is_none()) {
            self.shuffle.reduces[segment.index.partition as usize].offer(self.map, segment);
        }
        t.note(Fact::Stage(ShuffleStage::Merged));
        self.file().merged.get_or_init(|| file).clone()
    }
}

/// Each pass before the last writes its pairs to disk once more.
fn count_passes(passes: &[Pass], reporter: &TaskReporter, t: &mut impl Tracer) {
    t.begin_loop();
    for (pass, number) in passes.iter().zip(1u64..) {
        t.next_turn();
        reporter.increment(Counter::SpilledRecords, pass.pairs.into(), t);
        step!(
            t,
            "MergeQueue.merge:pass",
            pass = number,
            segments = pass.segments,
            records = pass.pairs,
            left = pass.left,
        );
    }
    t.end_loop();
}
