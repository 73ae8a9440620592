//! `MapTask.MapOutputBuffer`: collects a map's pairs in the ring, and flushes it at the end.

use super::map_output_file::{HeldPairs, MapOutputFile};
use super::ring::{Collected, Ring, RingState, SpillCause};
use crate::hadoop::counters::{Counter, TaskReporter};
use crate::hadoop::exception::Halt;
use crate::hadoop::io::writable::Writable;
use crate::hadoop::job::Job;
use crate::hadoop::reduce::reducer::ReducerClass;
use crate::hadoop::shuffle::Shuffle;
use crate::hadoop::shuffle::lineage::Origin;
use crate::hadoop::shuffle::settings::SortSettings;
use crate::hadoop::tracer::{Fact, ShuffleStage, Tracer};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

#[derive(Clone)]
pub struct MapOutputBuffer {
    pub(super) job: Rc<Job>,
    pub(super) shuffle: Rc<Shuffle>,
    pub(super) map: usize,
    pub(super) settings: SortSettings,
    pub(super) num_spills: Cell<usize>,
    /// Whether a program's combiner or comparator has thrown in the spill thread.
    has_spill_failed: Cell<bool>,
    /// Whether `flush` has come to the merge, after which it does nothing.
    is_flushed: Cell<bool>,
    /// In a cell, because a mapper writes while it still holds its reader's key and value.
    ring: RefCell<Ring>,
    /// A task whose sort or combiner runs Java has its own, since each of its replays does that again.
    pub(super) own_pairs: Option<HeldPairs>,
}

/// One call of `context.write`.
#[derive(Clone, Copy)]
pub struct Emitted<'a> {
    pub key: Writable<'a>,
    pub value: Writable<'a>,
    /// Whether `map()` wrote it, and not `setup()` or `cleanup()`.
    pub has_record: bool,
}

impl MapOutputBuffer {
    pub fn init(
        job: Rc<Job>,
        shuffle: Rc<Shuffle>,
        map: usize,
        t: &mut impl Tracer,
    ) -> Result<Self, Halt> {
        step!(t, "MapOutputBuffer.init:call");
        let settings = shuffle.settings.clone()?;
        let ring = Ring::new(settings).into();
        let runs_java = job.roles.combiner.is_some_and(ReducerClass::is_in_jvm)
            || job.roles.sort_comparator.natural().is_none();
        let own_pairs = runs_java.then(HeldPairs::default);
        if job.is_program() {
            t.program().begin_sorting()?;
        }
        let buffer = Self {
            job,
            shuffle,
            map,
            settings,
            num_spills: Cell::new(0),
            has_spill_failed: Cell::new(false),
            is_flushed: Cell::new(false),
            ring,
            own_pairs,
        };
        t.note(Fact::Built("MapOutputBuffer"));
        buffer.draw(t);
        step!(
            t,
            "MapOutputBuffer.init:return",
            size = settings.buffer_bytes,
            limit = settings.soft_limit,
            scaled = buffer.job.sort_buffer.is_some(),
        );
        Ok(buffer)
    }

    pub fn partitions(&self) -> u32 {
        self.shuffle.reduces.len() as u32
    }

    pub(super) fn file(&self) -> &MapOutputFile {
        &self.shuffle.maps[self.map]
    }

    pub(super) fn pairs(&self) -> &HeldPairs {
        self.own_pairs.as_ref().unwrap_or(&self.file().pairs)
    }

    /// The heap bytes that a clone keeps.
    pub fn weight(&self) -> usize {
        self.own_pairs.as_ref().map_or(0, |own| own.buffer.borrow().stored_bytes())
    }

    #[inline]
    pub fn draw<T: Tracer>(&self, t: &mut T) {
        if t.draws() {
            t.note(Fact::Ring(self.ring.borrow().state()));
            t.note(Fact::Spills(self.num_spills.get()));
        }
    }

    #[inline]
    pub fn collect(
        &self,
        emitted: Emitted,
        partition: u32,
        reporter: &TaskReporter,
        t: &mut impl Tracer,
    ) -> Result<(), Halt> {
        let Emitted { key, value, has_record } = emitted;
        let length = key.serialized_length() + value.serialized_length();
        step!(t, "MapOutputBuffer.collect:call", bytes = length, partition = partition);
        self.check_spill_exception(t)?;
        let file = self.file();
        let is_new = reporter.get(Counter::MapOutputRecords) == file.collected.get();
        if is_new {
            self.job.store(length, true)?;
        }
        let plain = self.ring.borrow_mut().collect_plainly(length as i64);
        let place = match plain {
            Some(place) => Some(place),
            None => self.make_room(emitted, reporter, t)?,
        };
        let origin = || {
            let record = has_record.then(|| reporter.get(Counter::MapInputRecords) - 1);
            Origin::Mapper { record, ring: place }
        };
        if is_new || self.own_pairs.is_some() {
            let id = self.shuffle.lineage.add_pair(
                (key, value),
                (self.map, partition),
                reporter,
                origin,
            );
            self.pairs().buffer.borrow_mut().push(partition, key, value, id);
            file.collected.set(file.collected.get() + u64::from(is_new));
        }
        match place {
            Some((_, bytes)) => reporter.increment(Counter::MapOutputBytes, bytes as u64, t),
            None => {
                step!(
                    t,
                    "MapOutputBuffer.collect:tooLarge",
                    bytes = length,
                    size = self.settings.buffer_bytes
                );
                self.spill_single_record(reporter, t)?;
            }
        }
        reporter.increment(Counter::MapOutputRecords, 1, t);
        self.draw(t);
        step!(
            t,
            "MapOutputBuffer.collect:return",
            pairs = self.ring.borrow().pairs(),
            used = self.ring.borrow().state().used,
            limit = self.settings.soft_limit,
        );
        Ok(())
    }

    /// Places a pair that may start a spill or wrap round the ring. None if it is too large for it.
    #[cold]
    fn make_room(
        &self,
        emitted: Emitted,
        reporter: &TaskReporter,
        t: &mut impl Tracer,
    ) -> Result<Option<(i64, i64)>, Halt> {
        let records = reporter.get(Counter::MapOutputRecords).max(1);
        let average = (reporter.get(Counter::MapOutputBytes) / records) as i64;
        let Collected { spill, has_waited, place } =
            self.ring.borrow_mut().collect(emitted.key, emitted.value, average)?;
        let Some((cause, before, after)) = spill else { return Ok(place) };
        t.note(Fact::Ring(before));
        let RingState { pairs, used, size, soft_limit, .. } = before;
        if cause == SpillCause::Limit {
            step!(
                t,
                "MapOutputBuffer.collect:full",
                pairs = pairs,
                used = used,
                limit = soft_limit
            );
        } else {
            step!(t, "MapOutputBuffer.collect:noRoom", pairs = pairs, free = size - used);
        }
        let depth = t.depth();
        step!(t, "MapOutputBuffer.SpillThread.work:call");
        t.at("MapOutputBuffer.SpillThread.work:spill");
        let spilled = self.sort_and_spill(cause, before, reporter, t);
        t.note(Fact::Ring(after));
        t.note(Fact::Stage(ShuffleStage::Collecting));
        match spilled {
            Ok(()) => step!(t, "MapOutputBuffer.SpillThread.work:return", equator = after.equator),
            Err(thrown @ Halt::Thrown(_)) if self.job.is_program() => {
                t.return_to(depth);
                t.program().keep_spill_exception(thrown)?;
                self.has_spill_failed.set(true);
            }
            Err(halt) => return Err(halt),
        }
        if has_waited {
            self.check_spill_exception(t)?;
        }
        Ok(place)
    }

    /// The map's own thread learns of a failed spill only here.
    #[inline]
    fn check_spill_exception(&self, t: &mut impl Tracer) -> Result<(), Halt> {
        if self.has_spill_failed.get() { t.program().throw_spill_exception() } else { Ok(()) }
    }

    pub fn flush(&self, reporter: &TaskReporter, t: &mut impl Tracer) -> Result<(), Halt> {
        if self.is_flushed.get() {
            return Ok(());
        }
        let ring = self.ring.borrow().state();
        step!(t, "MapOutputBuffer.flush:call", pairs = ring.pairs, spills = self.num_spills.get());
        self.check_spill_exception(t)?;
        if ring.pairs > 0 {
            t.at("MapOutputBuffer.flush:spill");
            self.sort_and_spill(SpillCause::Flush, ring, reporter, t)?;
        }
        t.note(Fact::Ring(RingState { pairs: 0, data_bytes: 0, used: 0, ..ring }));
        self.is_flushed.set(true);
        t.at("MapOutputBuffer.flush:merge");
        let merged = self.merge_parts(reporter, t)?;
        let bytes = self.file().length.get();
        reporter.increment(Counter::MapOutputMaterializedBytes, bytes, t);
        step!(t, "MapOutputBuffer.flush:return", bytes = bytes, pairs = merged.pairs());
        Ok(())
    }
}
