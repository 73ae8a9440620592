//! `MapOutputBuffer.mergeParts`: makes one output file of a map's spills.

use super::map_output_buffer::MapOutputBuffer;
use super::map_output_file::{SortedFile, WrittenSegment};
use super::spill::{Input, Made, Source};
use crate::hadoop::counters::{Counter, TaskReporter};
use crate::hadoop::exception::Halt;
use crate::hadoop::reduce::combiner_runner::CombinerRunner;
use crate::hadoop::reduce::reducer::ReducerClass;
use crate::hadoop::shuffle::ifile::Segment;
use crate::hadoop::shuffle::merger::{self, Pass};
use crate::hadoop::shuffle::packed::{Packed, SegmentList};
use crate::hadoop::shuffle::settings;
use crate::hadoop::tracer::{Fact, ShuffleStage, Tracer};

impl MapOutputBuffer {
    pub(super) fn merge_parts<T: Tracer>(
        &self,
        reporter: &TaskReporter,
        t: &mut T,
    ) -> Result<SortedFile, Halt> {
        let (stored, spills) = (self.file(), self.num_spills.get());
        t.note(Fact::Stage(ShuffleStage::Merging));
        step!(t, "MapOutputBuffer.mergeParts:call", spills = spills);
        if spills <= 1 {
            let file = stored.spills.borrow().get(0).map(|spill| spill.file).unwrap_or_default();
            let segments = self.pairs().unmerged.take().into_values();
            self.publish(&file, segments.flat_map(SegmentList::into_vec).collect(), t);
            if spills == 1 {
                step!(t, "MapOutputBuffer.mergeParts:returnRenamed", records = file.pairs());
            } else {
                step!(t, "MapOutputBuffer.mergeParts:returnEmpty");
            }
            return Ok(file);
        }
        let factor = settings::merge_factor(&self.job, 2)?;
        // Hadoop would choose the segments of each pass by their compressed lengths.
        if spills > factor && self.job.roles.codec.is_some() {
            return Err(message!("java.compressed-passes").into());
        }
        let has_enough = spills as i64 >= self.settings.min_spills_for_combine.into();
        let combiner = self.combiner_runner(reporter).filter(|_| has_enough);
        let write =
            |input: Input, t: &mut T| self.merge_partition(input, factor, combiner, reporter, t);
        let source = match stored.merged.get().filter(|_| self.own_pairs.is_none()) {
            Some(known) => Source::Known(known.unpack()),
            None => self.unmerged(combiner.is_some()),
        };
        let (file, segments) = self.write_file(source, combiner.is_some(), reporter, t, write)?;
        self.publish(&file, segments, t);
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

    fn unmerged(&self, combines: bool) -> Source {
        let mut unmerged = self.pairs().unmerged.take();
        // In the merge, Hadoop runs the combiner for empty partitions too. That leaves no trace
        // unless it is a program's, whose `setup()` and `cleanup()` may print or write.
        if combines && self.job.roles.combiner.is_some_and(ReducerClass::is_in_jvm) {
            for partition in 0..self.partitions() {
                unmerged.entry(partition).or_default();
            }
        }
        let unpack = |(partition, list): (u32, SegmentList)| (partition, list.into_vec());
        Source::Pairs(Box::new(unmerged.into_iter().map(unpack)))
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
            Input::Pairs(_, segments) => {
                summary.sources = segments.len() as u32;
                let comparator = self.job.roles.sort_comparator;
                let mut queue;
                (queue, summary.passes) = merger::merge(segments, spills, factor, comparator, t)?;
                queue.partition = partition;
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
    fn publish(&self, file: &SortedFile, segments: Vec<Segment>, t: &mut impl Tracer) {
        self.file().merged.get_or_init(|| {
            let codec = self.job.roles.codec;
            let empty = u64::from(self.partitions()) - segments.len() as u64;
            let mut length = empty * Segment::default().stored_bytes(codec);
            for segment in segments {
                let bytes = segment.stored_bytes(codec);
                length += bytes;
                self.shuffle.reduces[segment.index.partition as usize]
                    .offer(self.map, segment, bytes);
            }
            self.file().length.set(length);
            Packed::new(file)
        });
        t.note(Fact::Stage(ShuffleStage::Merged));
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
