//! The arithmetic of `MapOutputBuffer`'s ring, which decides when a map spills.
//!
//! Pairs grow forwards from the equator, and their index entries backwards. The fields have Hadoop's
//! names, but all count bytes. The ring holds no data: the pairs are in a `SortBuffer`. A spill is
//! taken to end before anything more is written.

use crate::hadoop::exception::Halt;
use crate::hadoop::io::writable::Writable;
use crate::hadoop::shuffle::settings::{self, SortSettings};
use serde::{Deserialize, Serialize};

/// The size of one index entry.
pub const METASIZE: i64 = 16;

#[derive(Clone, Copy, Debug)]
pub struct Ring {
    size: i64,
    soft_limit: i64,
    equator: i64,
    /// Where the next index entry goes, and where the last entry of the last spill was.
    kvindex: i64,
    kvend: i64,
    /// The pairs of the last spill.
    bufstart: i64,
    bufend: i64,
    /// Where the last whole pair ends, and where the next byte goes.
    bufmark: i64,
    bufindex: i64,
    /// Where the pairs wrap round. It is short of `size` after a key was moved to keep it whole.
    bufvoid: i64,
    /// Bytes that can be written before the ring has to be looked at again.
    buffer_remaining: i64,
    /// The pairs in it.
    pairs: u64,
}

/// How full the ring is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RingState {
    pub size: i64,
    pub soft_limit: i64,
    pub equator: i64,
    pub pairs: u64,
    /// From the equator to the end of the last pair.
    pub data_bytes: i64,
    /// By pairs and entries. When a spill starts, Hadoop counts the next pair's entry too.
    pub used: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SpillCause {
    /// The soft limit was reached.
    Limit,
    /// The next pair did not fit beside the others.
    NoRoom,
    /// The mapper has ended.
    Flush,
    /// One pair is larger than the whole ring.
    TooLarge,
}

impl SpillCause {
    pub fn name(self) -> &'static str {
        match self {
            Self::Limit => "limit",
            Self::NoRoom => "room",
            Self::Flush => "flush",
            Self::TooLarge => "large",
        }
    }
}

/// What it takes to collect one pair.
#[derive(Default)]
pub struct Collected {
    /// The pairs before it had to be spilled: why, the ring before that, and the ring afterwards.
    pub spill: Option<(SpillCause, RingState, RingState)>,
    /// Whether the pair had to wait for the end of that spill.
    pub has_waited: bool,
    /// Its start and length, unless it is too large for the ring.
    pub place: Option<(i64, i64)>,
}

enum Stop {
    TooLarge,
    /// Hadoop would write over its own entries.
    Overwritten,
    /// Hadoop would try for ever to reclaim a spill that it has reclaimed already.
    Endless,
}

impl Ring {
    pub fn new(settings: SortSettings) -> Self {
        let (size, soft_limit) = (settings.buffer_bytes, settings.soft_limit);
        Self {
            size,
            soft_limit,
            equator: 0,
            kvindex: size - METASIZE,
            kvend: size - METASIZE,
            bufstart: 0,
            bufend: 0,
            bufmark: 0,
            bufindex: 0,
            bufvoid: size,
            buffer_remaining: soft_limit,
            pairs: 0,
        }
    }

    pub fn pairs(&self) -> u64 {
        self.pairs
    }

    pub fn state(&self) -> RingState {
        let (size, soft_limit, equator, pairs) =
            (self.size, self.soft_limit, self.equator, self.pairs);
        let data_bytes = if pairs == 0 { 0 } else { self.distance(equator, self.bufmark) };
        let used = data_bytes + METASIZE * pairs as i64;
        RingState { size, soft_limit, equator, pairs, data_bytes, used }
    }

    /// Collects a pair of this length if that needs no decision, as is so for nearly all.
    #[inline(always)]
    pub fn collect_plainly(&mut self, length: i64) -> Option<(i64, i64)> {
        let start = self.bufindex;
        if self.buffer_remaining <= METASIZE + length || start + length > self.bufvoid {
            return None;
        }
        self.buffer_remaining -= METASIZE + length;
        self.bufindex += length;
        self.mark_record();
        Some((start, length))
    }

    /// `average` is the mean length of the task's pairs so far.
    pub fn collect(
        &mut self,
        key: Writable,
        value: Writable,
        average: i64,
    ) -> Result<Collected, Halt> {
        let mut collected = Collected::default();
        let placed = self.reserve_entry(average, &mut collected);
        match placed.and_then(|()| self.serialize(key, value, &mut collected)) {
            Ok(place) => collected.place = Some(place),
            Err(Stop::TooLarge) => {}
            Err(Stop::Endless) => {
                return Err(message!("refusal.ring-endless", size = self.size).into());
            }
            Err(Stop::Overwritten) => return Err(settings::no_margin(self.size, self.soft_limit)),
        }
        Ok(collected)
    }

    fn reserve_entry(&mut self, average: i64, collected: &mut Collected) -> Result<(), Stop> {
        self.buffer_remaining -= METASIZE;
        if self.buffer_remaining > 0 {
            return Ok(());
        }
        self.check_margin()?;
        let used = self.distance(self.kvindex, self.bufindex);
        let free = self.distance(self.bufindex, self.kvindex);
        if self.has_spill_to_reclaim() {
            self.reset_spill();
            self.buffer_remaining = (free - 2 * METASIZE).min(self.soft_limit - used) - METASIZE;
        } else if used >= self.soft_limit && self.kvindex != self.kvend {
            let before = RingState { used, ..self.state() };
            self.spill()?;
            // The free part is divided as the pairs so far have divided the ring.
            let for_entries = (free / 2).min(free / (METASIZE + average) * METASIZE);
            let equator = (self.bufindex + for_entries.max(2 * METASIZE - 1)) % self.size;
            self.set_equator(equator);
            (self.bufmark, self.bufindex) = (equator, equator);
            let room = self.distance(self.bufend, equator).min(self.distance(equator, self.kvend));
            self.buffer_remaining = room.min(self.soft_limit) - 2 * METASIZE;
            collected.spill = Some((SpillCause::Limit, before, self.state()));
        }
        Ok(())
    }

    fn serialize(
        &mut self,
        key: Writable,
        value: Writable,
        collected: &mut Collected,
    ) -> Result<(i64, i64), Stop> {
        let mut start = self.bufindex;
        key.write_lengths().try_for_each(|length| self.write(length as i64, collected))?;
        if self.bufindex < start {
            self.shift_buffered_key(collected)?;
            start = 0;
        }
        value.write_lengths().try_for_each(|length| self.write(length as i64, collected))?;
        self.write(0, collected)?;
        self.mark_record();
        let end = self.bufindex;
        Ok((start, if start <= end { end - start } else { self.bufvoid - start + end }))
    }

    /// `Buffer.write`: a key or a value comes in several of these.
    fn write(&mut self, length: i64, collected: &mut Collected) -> Result<(), Stop> {
        self.buffer_remaining -= length;
        if self.buffer_remaining <= 0 {
            self.make_room(length, collected)?;
        }
        if self.bufindex > self.bufvoid {
            return Err(Stop::Overwritten);
        }
        self.bufindex += length;
        if self.bufindex > self.bufvoid {
            self.bufindex -= self.bufvoid;
        }
        Ok(())
    }

    fn make_room(&mut self, length: i64, collected: &mut Collected) -> Result<(), Stop> {
        loop {
            let to_next_entry = self.distance(self.bufindex, self.kvindex);
            let to_spilled = self.distance(self.bufindex, self.kvend);
            let is_blocked = if to_next_entry <= to_spilled {
                to_next_entry <= length + 2 * METASIZE
            } else {
                to_spilled <= length || self.distance(self.bufend, self.kvindex) < 2 * METASIZE
            };
            if !is_blocked {
                return Ok(());
            }
            collected.has_waited = true;
            if self.has_spill_to_reclaim() {
                if self.kvend == self.first_entry() {
                    return Err(Stop::Endless);
                }
                self.reset_spill();
                let below_limit = self.soft_limit - self.distance(self.kvindex, self.bufindex);
                self.buffer_remaining = (to_next_entry - 2 * METASIZE).min(below_limit) - length;
            } else if self.kvindex == self.kvend {
                self.set_equator(0);
                (self.bufstart, self.bufend, self.bufindex) = (0, 0, 0);
                (self.kvend, self.bufvoid) = (self.kvindex, self.size);
                return Err(Stop::TooLarge);
            } else {
                let before = self.state();
                self.spill()?;
                self.set_equator(self.bufmark);
                collected.spill = Some((SpillCause::NoRoom, before, self.state()));
            }
        }
    }

    /// The comparator needs a key in one piece, so one that has wrapped round is moved to the start.
    fn shift_buffered_key(&mut self, collected: &mut Collected) -> Result<(), Stop> {
        let (head, tail) = (self.bufvoid - self.bufmark, self.bufindex);
        self.bufvoid = self.bufmark;
        if head + tail < self.kvindex.min(self.kvend) {
            self.bufindex += head;
            self.buffer_remaining -= self.size - self.bufvoid;
            return Ok(());
        }
        self.bufindex = 0;
        self.write(head, collected)?;
        self.write(tail, collected)
    }

    #[inline(always)]
    fn mark_record(&mut self) {
        self.bufmark = self.bufindex;
        self.kvindex = if self.kvindex == 0 { self.size } else { self.kvindex } - METASIZE;
        self.pairs += 1;
    }

    /// `startSpill`, and what the spill thread does when it has finished.
    fn spill(&mut self) -> Result<(), Stop> {
        let entries = self.distance(self.kvindex, self.kvend) / METASIZE;
        if self.has_spill_to_reclaim() || entries != self.pairs as i64 {
            return Err(Stop::Overwritten);
        }
        (self.kvend, self.bufend) = ((self.kvindex + METASIZE) % self.size, self.bufmark);
        if self.bufend < self.bufstart {
            self.bufvoid = self.size;
        }
        (self.bufstart, self.pairs) = (self.bufend, 0);
        Ok(())
    }

    fn check_margin(&self) -> Result<(), Stop> {
        let has_margin = self.size - self.soft_limit >= settings::MARGIN;
        if has_margin { Ok(()) } else { Err(Stop::Overwritten) }
    }

    /// Hadoop's test has a fault, which we keep: it always holds if the equator is the ring's very end.
    fn has_spill_to_reclaim(&self) -> bool {
        (self.kvend + METASIZE) % self.size != self.equator / METASIZE * METASIZE
    }

    fn reset_spill(&mut self) {
        (self.bufstart, self.bufend, self.kvend) = (self.equator, self.equator, self.first_entry());
    }

    fn set_equator(&mut self, equator: i64) {
        self.equator = equator;
        self.kvindex = self.first_entry();
    }

    fn first_entry(&self) -> i64 {
        (self.equator / METASIZE * METASIZE - METASIZE + self.size) % self.size
    }

    fn distance(&self, from: i64, to: i64) -> i64 {
        if from <= to { to - from } else { self.size - from + to }
    }
}
