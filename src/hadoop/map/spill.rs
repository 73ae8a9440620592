//! How a `MapOutputBuffer` writes a spill, and any other file, partition by partition.

use super::map_output_buffer::MapOutputBuffer;
use super::map_output_file::{HeldPairs, SortedFile, Spill, WrittenSegment};
use super::ring::{RingState, SpillCause};
use crate::hadoop::counters::{Counter, TaskReporter};
use crate::hadoop::exception::Halt;
use crate::hadoop::reduce::combiner_runner::CombinerRunner;
use crate::hadoop::shuffle::ifile::Segment;
use crate::hadoop::shuffle::merger::MergeQueue;
use crate::hadoop::shuffle::sort_buffer::SortBuffer;
use crate::hadoop::tracer::{Fact, ShuffleStage, TURNS_SHOWN, Tracer};

/// One partition of the file that is being written.
pub(super) enum Input<'a> {
    /// The first run has the partition's number and its sorted segments.
    Pairs(u32, Vec<Segment>),
    /// A replay has what the first run made of them.
    Known(&'a WrittenSegment),
}

impl Input<'_> {
    pub fn partition(&self) -> u32 {
        match self {
            Self::Pairs(partition, _) => *partition,
            Self::Known(known) => known.index.partition,
        }
    }

    pub fn pairs(&self) -> u32 {
        match self {
            Self::Pairs(_, segments) => segments.iter().map(|segment| segment.index.pairs).sum(),
            Self::Known(known) => known.pairs_in,
        }
    }
}

/// What a file is written from.
pub(super) enum Source {
    /// Each partition with its segments. They are unpacked one partition at a time.
    Pairs(Box<dyn Iterator<Item = (u32, Vec<Segment>)>>),
    Known(SortedFile),
}

/// What the first run makes of an [`Input`]: a summary to keep, and the pairs to hand on.
pub(super) type Made = Option<(WrittenSegment, Segment)>;

impl MapOutputBuffer {
    pub(super) fn sort_and_spill<T: Tracer>(
        &self,
        cause: SpillCause,
        ring: RingState,
        reporter: &TaskReporter,
        t: &mut T,
    ) -> Result<(), Halt> {
        let number = self.num_spills.get();
        t.note(Fact::Stage(ShuffleStage::Full));
        step!(
            t,
            "MapOutputBuffer.sortAndSpill:call",
            spill = number,
            records = ring.pairs,
            cause = cause.name(),
            used = ring.used,
            limit = ring.soft_limit,
        );
        let sorted = self.sort(t)?;
        t.note(Fact::Stage(ShuffleStage::Sorted));
        step!(
            t,
            "MapOutputBuffer.sortAndSpill:sort",
            records = ring.pairs,
            keyClass = self.job.roles.key_class.name(),
        );
        let write = |input: Input, t: &mut T| self.spill_partition(input, reporter, t);
        let combines = self.job.roles.combiner.is_some();
        let (file, segments) = self.write_file(sorted, combines, reporter, t, write)?;
        let spilled = file.pairs();
        self.add_spill(cause, ring, (file, segments), reporter, t);
        step!(
            t,
            "MapOutputBuffer.sortAndSpill:return",
            spill = number,
            records = ring.pairs,
            combiner = combines,
            spilled = spilled,
        );
        Ok(())
    }

    /// Writes the one pair in the buffer, which is too large for the ring. No combiner sees it.
    pub(super) fn spill_single_record<T: Tracer>(
        &self,
        reporter: &TaskReporter,
        t: &mut T,
    ) -> Result<(), Halt> {
        let number = self.num_spills.get();
        // The count of its bytes would depend on what the codec has buffered.
        if self.job.roles.codec.is_some() {
            return Err(message!("java.compressed-large-pair").into());
        }
        step!(t, "MapOutputBuffer.spillSingleRecord:call", spill = number);
        let sorted = self.sort(t)?;
        let write = |input: Input, _: &mut T| Ok(unchanged(input));
        let (file, segments) = self.write_file(sorted, false, reporter, t, write)?;
        // Hadoop counts this pair's bytes in the file, and so with the two lengths before it.
        reporter.increment(Counter::MapOutputBytes, file.bytes(0), t);
        self.add_spill(SpillCause::TooLarge, RingState::default(), (file, segments), reporter, t);
        t.note(Fact::Stage(ShuffleStage::Collecting));
        step!(t, "MapOutputBuffer.spillSingleRecord:return", spill = number);
        Ok(())
    }

    /// A replay gets the spill as it was written, and the first run each partition's sorted pairs.
    fn sort(&self, t: &mut dyn Tracer) -> Result<Source, Halt> {
        let known = self.file().spills.borrow().get(self.num_spills.get());
        let is_new = known.is_none();
        match known {
            Some(spill) if self.own_pairs.is_none() => return Ok(Source::Known(spill.file)),
            Some(_) => {}
            None => self.job.check_spills()?,
        }
        let HeldPairs { buffer: held, spilling, .. } = self.pairs();
        // After a failure, the task's `finally` block spills the same pairs again.
        let mut buffer = match &spilling.take()[..] {
            [] => held.take(),
            unspilled => SortBuffer::of_sorted(unspilled),
        };
        buffer.ignores_ids = self.shuffle.lineage.traced().is_none();
        let sorted = buffer.sort(self.job.roles.sort_comparator, t);
        let sorted = sorted.inspect_err(|_| drop(held.replace(buffer)))?;
        if self.own_pairs.is_some() {
            spilling.replace(sorted.clone());
        }
        if is_new {
            self.job.count_spill(sorted.len());
        }
        let partitions = sorted.into_iter().map(|segment| (segment.index.partition, vec![segment]));
        Ok(Source::Pairs(Box::new(partitions)))
    }

    fn spill_partition(
        &self,
        input: Input,
        reporter: &TaskReporter,
        t: &mut impl Tracer,
    ) -> Result<Made, Halt> {
        let (partition, records) = (input.partition(), input.pairs());
        let Some(combiner) = self.combiner_runner(reporter) else {
            step!(
                t,
                "MapOutputBuffer.sortAndSpill:append",
                partition = partition,
                records = records
            );
            return Ok(unchanged(input));
        };
        step!(t, "MapOutputBuffer.sortAndSpill:combine", partition = partition, records = records);
        match input {
            Input::Known(known) => combiner.replay(known.combiner.as_deref(), t).map(|()| None),
            Input::Pairs(_, sorted) => {
                let ids_in = sorted[0].index.ids.clone();
                let queue = MergeQueue::new(sorted, self.job.roles.sort_comparator, t)?;
                let (segment, run) = combiner.combine(queue, t)?;
                let written = WrittenSegment {
                    pairs_in: records,
                    ids_in,
                    index: segment.index.clone(),
                    combiner: Some(run.into()),
                    ..WrittenSegment::default()
                };
                Ok(Some((written, segment)))
            }
        }
    }

    pub(super) fn combiner_runner<'a>(
        &'a self,
        reporter: &'a TaskReporter,
    ) -> Option<CombinerRunner<'a>> {
        let (job, lineage) = (&*self.job, &self.shuffle.lineage);
        Some(CombinerRunner { class: job.roles.combiner?, job, lineage, map: self.map, reporter })
    }

    /// Has `write` make each partition's segment. A replay skips to the end of the file as soon as
    /// nobody watches.
    pub(super) fn write_file<T: Tracer>(
        &self,
        source: Source,
        is_combined: bool,
        reporter: &TaskReporter,
        t: &mut T,
        write: impl Fn(Input, &mut T) -> Result<Made, Halt>,
    ) -> Result<(SortedFile, Vec<Segment>), Halt> {
        let close = |number: usize, pairs: u32, t: &mut T| {
            reporter.increment(Counter::SpilledRecords, pairs.into(), t);
            t.note(Fact::SegmentsWritten(number + 1));
        };
        t.begin_loop();
        let partitions = match source {
            Source::Pairs(partitions) => partitions,
            Source::Known(file) => {
                for (number, segment) in file.segments.iter().enumerate() {
                    t.next_turn();
                    if !t.is_watching() {
                        reporter.restore(file.counters, t);
                        t.note(Fact::SegmentsWritten(file.segments.len()));
                        t.skip_turns((file.segments.len() - number - 1) as u64);
                        break;
                    }
                    write(Input::Known(segment), t)?;
                    close(number, segment.index.pairs, t);
                }
                t.end_loop();
                return Ok((file, Vec::new()));
            }
        };
        let (mut summaries, mut segments) = (Vec::new(), Vec::new());
        for (number, (partition, pairs)) in partitions.enumerate() {
            // A program's own code runs in these turns, so they are never folded.
            if self.own_pairs.is_none() {
                t.next_turn();
            }
            if let Some((mut summary, segment)) = write(Input::Pairs(partition, pairs), t)? {
                summary.combiner.take_if(|_| number as u64 >= TURNS_SHOWN);
                close(number, segment.index.pairs, t);
                summaries.push(summary);
                segments.extend((segment.index.pairs > 0).then_some(segment));
            }
        }
        t.end_loop();
        let file = SortedFile { segments: summaries, is_combined, counters: reporter.counters() };
        Ok((file, segments))
    }

    fn add_spill(
        &self,
        cause: SpillCause,
        ring: RingState,
        (file, segments): (SortedFile, Vec<Segment>),
        reporter: &TaskReporter,
        t: &mut impl Tracer,
    ) {
        let mut spills = self.file().spills.borrow_mut();
        if spills.len() == self.num_spills.get() {
            let records = reporter.get(Counter::MapInputRecords);
            spills.push(&Spill { cause, ring, records, file });
        }
        self.pairs().spilling.take();
        let mut unmerged = self.pairs().unmerged.borrow_mut();
        for segment in segments {
            unmerged.entry(segment.index.partition).or_default().push(segment);
        }
        self.num_spills.set(self.num_spills.get() + 1);
        t.note(Fact::Spills(self.num_spills.get()));
        t.note(Fact::Stage(ShuffleStage::Spilled));
    }
}

fn unchanged(input: Input) -> Made {
    let Input::Pairs(_, mut sorted) = input else { return None };
    let segment = sorted.pop()?;
    let (pairs_in, index) = (segment.index.pairs, segment.index.clone());
    Some((WrittenSegment { pairs_in, index, ..WrittenSegment::default() }, segment))
}
