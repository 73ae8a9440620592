//! `ReduceContextImpl`: turns a sorted stream of pairs into groups, by looking one pair ahead.

use super::record_writer::{RecordWriter, TaskContext};
use crate::hadoop::counters::Counter;
use crate::hadoop::exception::Halt;
use crate::hadoop::io::writable::Writable;
use crate::hadoop::shuffle::comparator::Comparator;
use crate::hadoop::shuffle::ifile::Reader;
use crate::hadoop::shuffle::lineage::PairId;
use crate::hadoop::shuffle::merger::MergeQueue;
use crate::hadoop::tracer::{Fact, Silent, TURNS_SHOWN, Tracer};

/// The context's own fields, which a paused reduce task keeps.
#[derive(Clone)]
pub struct Grouping {
    input: MergeQueue,
    comparator: Comparator,
    /// What the one key object and the one value object hold now.
    current: Reader,
    has_more: bool,
    first_value: bool,
    next_key_is_same: bool,
    /// Whether the next pair is known to be a copy of the current one, which saves reading it.
    next_is_copy: bool,
    groups: u64,
    /// The pairs of this group that `reduce()` has taken, and how many of them it has written for.
    taken: Vec<PairId>,
    written_for: usize,
}

impl Grouping {
    pub fn new(
        mut input: MergeQueue,
        comparator: Comparator,
        t: &mut dyn Tracer,
    ) -> Result<Self, Halt> {
        Ok(Self {
            has_more: input.advance(t)?,
            input,
            comparator,
            current: Reader::default(),
            first_value: false,
            next_key_is_same: false,
            next_is_copy: false,
            groups: 0,
            taken: Vec::new(),
            written_for: 0,
        })
    }

    pub fn has_more(&self) -> bool {
        self.has_more
    }

    /// What `ValueIterator.hasNext` would answer.
    pub fn has_value(&self) -> bool {
        self.first_value || self.next_key_is_same
    }

    pub fn taken(&self) -> &[PairId] {
        &self.taken
    }

    pub fn groups(&self) -> u64 {
        self.groups
    }
}

pub struct ReduceContextImpl<'a> {
    pub grouping: &'a mut Grouping,
    pub task: TaskContext<'a>,
}

impl ReduceContextImpl<'_> {
    #[inline]
    pub fn next_key(&mut self, t: &mut impl Tracer) -> Result<bool, Halt> {
        step!(t, "ReduceContextImpl.nextKey:call", more = self.grouping.has_more);
        // Values that `reduce()` left unread are passed over.
        while self.grouping.has_more && self.grouping.next_key_is_same {
            match self.task.is_in_jvm {
                true => self.next_key_value(t)?,
                false => self.next_key_value(&mut Silent)?,
            }
        }
        self.grouping.taken.clear();
        self.grouping.written_for = 0;
        t.note(Fact::GroupEnded);
        if !self.grouping.has_more {
            step!(t, "ReduceContextImpl.nextKey:returnFalse");
            return Ok(false);
        }
        if let RecordWriter::Tracking { partition, .. } = self.task.output {
            let TaskContext { lineage, reporter, .. } = self.task;
            let start = reporter.get(Counter::ReduceInputRecords);
            lineage.add_group(partition, self.grouping.groups, start);
            reporter.increment(Counter::ReduceInputGroups, 1, t);
        }
        self.grouping.groups += 1;
        t.at("ReduceContextImpl.nextKey:read");
        self.next_key_value(t)?;
        step!(
            t,
            "ReduceContextImpl.nextKey:return",
            combiner = self.task.is_combiner(),
            groups = self.grouping.groups
        );
        Ok(true)
    }

    /// Called only while there is a pair.
    #[inline]
    pub fn next_key_value(&mut self, t: &mut impl Tracer) -> Result<(), Halt> {
        step!(t, "ReduceContextImpl.nextKeyValue:call", same = self.grouping.next_key_is_same);
        self.grouping.first_value = !self.grouping.next_key_is_same;
        let is_copy = self.grouping.next_is_copy;
        if !is_copy {
            self.grouping.current = self.grouping.input.top().clone();
            if let Some(id) = self.grouping.current.pair().id {
                self.grouping.taken.push(id);
                t.note(Fact::Taken(id));
            }
        }
        if self.task.is_in_jvm {
            let pair = self.grouping.current.pair();
            t.program().deserialize(pair.key, pair.value)?;
        }
        // A replay shows so many groups, and looks ahead into one more.
        if let RecordWriter::Converter(Some(files)) = &mut self.task.output
            && self.grouping.groups <= TURNS_SHOWN + 1
            && !self.task.is_in_jvm
        {
            if is_copy {
                files.head.repeat()
            } else {
                files.head.append(self.grouping.current.pair(), 1)
            }
        }
        step!(
            t,
            "ReduceContextImpl.nextKeyValue:read",
            key = self.key(),
            value = self.value(),
            first = self.grouping.first_value
        );
        self.look_ahead(t)?;
        let reporter = self.task.reporter;
        if self.task.is_combiner() {
            reporter.increment(Counter::CombineInputRecords, 1, t);
        } else {
            reporter.increment(Counter::ReduceInputRecords, 1, t);
            // The merged input is a file, whose pairs count as spilled when its reader is closed.
            if !self.grouping.has_more {
                let read = reporter.get(Counter::ReduceInputRecords);
                reporter.increment(Counter::SpilledRecords, read, t);
            }
        }
        step!(
            t,
            "ReduceContextImpl.nextKeyValue:return",
            more = self.grouping.has_more,
            same = self.grouping.next_key_is_same,
            combiner = self.task.is_combiner(),
            next = self.next_key_ahead(),
        );
        Ok(())
    }

    #[inline]
    fn look_ahead(&mut self, t: &mut dyn Tracer) -> Result<(), Halt> {
        let Grouping { input, comparator, current, .. } = self.grouping;
        self.grouping.next_is_copy = comparator.natural().is_some() && input.skip_repeats(1) == 1;
        if self.grouping.next_is_copy {
            self.grouping.next_key_is_same = true;
            return Ok(());
        }
        self.grouping.has_more = input.advance(t)?;
        self.grouping.next_key_is_same = self.grouping.has_more
            && comparator.compare(current.key(), input.top().key(), t)?.is_eq();
        Ok(())
    }

    fn next_key_ahead(&self) -> Writable<'_> {
        if !self.grouping.has_more {
            return Writable::Null;
        }
        Writable::deserialize(self.task.job.roles.key_class, self.grouping.input.top().key())
    }

    /// The pair in the key and value objects, which stays readable while the context moves on.
    #[inline]
    pub fn current(&self) -> Reader {
        self.grouping.current.clone()
    }

    #[inline]
    pub fn key(&self) -> Writable<'_> {
        Writable::deserialize(self.task.job.roles.key_class, self.grouping.current.key())
    }

    #[inline]
    pub fn value(&self) -> Writable<'_> {
        Writable::deserialize(self.task.job.roles.value_class, self.grouping.current.pair().value)
    }

    #[inline]
    pub fn get_current_key(&self, t: &mut impl Tracer) {
        step!(t, "ReduceContextImpl.getCurrentKey:call");
        step!(t, "ReduceContextImpl.getCurrentKey:return", key = self.key());
    }

    #[inline]
    pub fn get_values(&self, t: &mut impl Tracer) {
        step!(t, "ReduceContextImpl.getValues:call");
        step!(t, "ReduceContextImpl.getValues:return");
    }

    /// `ValueIterator.hasNext`.
    #[inline]
    pub fn has_next(&self, t: &mut impl Tracer) -> bool {
        let Grouping { first_value, next_key_is_same, .. } = *self.grouping;
        step!(t, "ValueIterator.hasNext:call", first = first_value, same = next_key_is_same);
        let result = first_value || next_key_is_same;
        step!(t, "ValueIterator.hasNext:return", result = result, first = first_value);
        result
    }

    /// `ValueIterator.next`, which leaves its result in `value`.
    #[inline]
    pub fn next_value(&mut self, t: &mut impl Tracer) -> Result<(), Halt> {
        step!(t, "ValueIterator.next:call", first = self.grouping.first_value);
        if std::mem::take(&mut self.grouping.first_value) {
            step!(t, "ValueIterator.next:returnFirst", value = self.value());
            return Ok(());
        }
        t.at("ValueIterator.next:read");
        self.next_key_value(t)?;
        step!(t, "ValueIterator.next:return", value = self.value());
        Ok(())
    }

    /// Moves over the last `count` values of a group for a replay, which then restores the counters.
    pub fn skip_values(&mut self, mut count: u64) -> Result<(), Halt> {
        count -= u64::from(std::mem::take(&mut self.grouping.first_value));
        while count > 1 {
            self.grouping.next_is_copy = false;
            count -= u64::from(self.grouping.input.skip_repeats(count as u32 - 2)) + 1;
            self.grouping.input.advance(&mut Silent)?;
        }
        if count == 1 { self.next_key_value(&mut Silent) } else { Ok(()) }
    }

    /// Inherited from `TaskInputOutputContextImpl`.
    #[inline]
    pub fn write(
        &mut self,
        key: Writable,
        value: Writable,
        t: &mut impl Tracer,
    ) -> Result<(), Halt> {
        step!(t, "TaskInputOutputContextImpl.write:call", output = self.task.writer_name());
        let Grouping { taken, written_for, .. } = self.grouping;
        // What is written without a further value being taken comes from the whole group so far.
        let from = if *written_for < taken.len() { &taken[*written_for..] } else { &taken[..] };
        self.task.write((key, value), from, t)?;
        *written_for = taken.len();
        step!(t, "TaskInputOutputContextImpl.write:return");
        Ok(())
    }
}
