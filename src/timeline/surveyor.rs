//! The silent tracer: it shows no step, and keeps only what the whole run needs.

use super::console::Console;
use super::position::{Leg, Position};
use crate::hadoop::counters::Counter;
use crate::hadoop::io::writable::Writable;
use crate::hadoop::tracer::{Fact, Span, SpanKind, Tracer};
use crate::i18n::{Excerpt, Value};
use std::rc::Rc;

/// Work is counted in bytes read; a round and a pair each count as this many.
const ROUND_WORK: u64 = 32;
const PAIR_WORK: u64 = 64;
const LEG_WORK: u64 = 2048;

/// Of the legs of one round at which a task can pause, only those this far apart are remembered.
const PAUSE_SPACING: u32 = 8;

/// Past this many stretches in a task, lines dropped for the limit are counted but not placed.
const STRETCHES: usize = 10_000;

/// Neighbouring spans of one kind.
#[derive(Clone, Copy, Debug)]
pub struct Stretch {
    pub span: Span,
    pub first_round: u64,
    pub last_round: u64,
    /// Bytes somewhere within that were dropped for the line limit.
    pub dropped: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub key: Key,
    pub value: Excerpt,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Key {
    Null,
    Offset(i64),
    Text(Excerpt),
}

impl From<&Key> for Value {
    fn from(key: &Key) -> Self {
        match key {
            Key::Null => Writable::Null.into(),
            Key::Offset(offset) => (*offset).into(),
            Key::Text(text) => text.clone().into(),
        }
    }
}

/// What is known of the rounds of a phase that have more than one leg.
#[derive(Default)]
pub struct LongRounds {
    /// The last leg of each.
    pub ends: Vec<Leg>,
    /// Legs before which the task can pause.
    pub pauses: Vec<Leg>,
}

impl LongRounds {
    fn begin(&mut self, leg: Leg, can_pause: bool) {
        self.ends.pop_if(|end| end.round == leg.round);
        self.ends.push(leg);
        if can_pause && leg.number >= self.pause_before(leg).number + PAUSE_SPACING {
            self.pauses.push(leg);
        }
    }

    pub fn last_leg(&self, round: u64) -> Leg {
        let found = self.ends.binary_search_by_key(&round, |end| end.round);
        found.map_or(Leg::first_of(round), |found| self.ends[found])
    }

    /// The nearest leg at or before this one before which the task can pause.
    pub fn pause_before(&self, leg: Leg) -> Leg {
        let earlier = self.pauses[..self.pauses.partition_point(|&pause| pause <= leg)].last();
        earlier.copied().unwrap_or_default().max(Leg::first_of(leg.round))
    }
}

#[derive(Default)]
pub struct Surveyor {
    /// The leg that is running, or that ran last.
    pub leg: Leg,
    /// It stops after this leg, or at the first chance once this much work is done.
    pub last: Leg,
    /// Whether it has stopped between two legs of a round.
    is_within_round: bool,
    pub work_limit: u64,
    pub work: u64,
    pub records: Vec<Record>,
    pub records_kept: usize,
    pub bytes_kept: usize,
    pub stretches: Vec<Stretch>,
    /// If set, it keeps just the spans that overlap this one, each by itself, and stops after it.
    pub detail: Option<Span>,
    /// To find records that have it inside them, which are listed in `glued`.
    pub delimiter: Option<Rc<memchr::memmem::Finder<'static>>>,
    pub glued: Vec<Span>,
    /// Where the last span began.
    last_from: u64,
    pub built: Vec<&'static str>,
    /// The round of the first of `records`.
    pub first_kept: u64,
    pub long_rounds: LongRounds,
    /// The console, and the phase that is running, if it keeps what is printed.
    pub console: Option<(Console, Position)>,
}

impl Surveyor {
    /// For a task that is about to run the leg `from`.
    pub fn new(from: Leg, last: Leg) -> Self {
        Self { leg: from.before(), last, work_limit: u64::MAX, ..Self::default() }
    }

    /// The leg that a task which it has paused runs next.
    pub fn next_leg(&self) -> Leg {
        if self.is_within_round { self.leg.next() } else { Leg::first_of(self.leg.round + 1) }
    }

    #[inline(always)]
    fn pass(&mut self, span: Span) {
        self.work += span.to - span.from;
        self.last_from = span.from;
        let is_crowded = self.stretches.len() >= STRETCHES;
        if let (Some(last), None) = (self.stretches.last_mut(), self.detail)
            && (last.span.to, last.span.file) == (span.from, span.file)
        {
            let absorbs =
                is_crowded && (last.span.kind, span.kind) == (SpanKind::Record, SpanKind::TooLong);
            // What is read before the first record is asked for is no part of that record.
            let has_begun = last.first_round > 0 || self.leg.round == 0;
            if last.span.kind == span.kind && (has_begun || !span.kind.is_delivered()) || absorbs {
                last.dropped += if absorbs { span.to - span.from } else { 0 };
                (last.span.to, last.last_round) = (span.to, self.leg.round);
                return;
            }
        }
        self.begin_stretch(span);
    }

    #[inline(never)]
    fn begin_stretch(&mut self, span: Span) {
        if let Some(detail) = self.detail {
            return self.keep_in_detail(span, detail);
        }
        self.add_stretch(span);
    }

    /// A program's reader may take several lines, or single bytes, for one record. They are joined
    /// before they are judged, so the pass ends only with the round.
    fn keep_in_detail(&mut self, span: Span, detail: Span) {
        let round = self.leg.round;
        match self.stretches.last_mut().filter(|last| last.last_round == round) {
            Some(Stretch { span: last, .. })
                if span.kind.is_delivered()
                    && (last.file, last.to, last.kind) == (span.file, span.from, span.kind) =>
            {
                last.to = span.to;
            }
            _ => {
                self.stretches.pop_if(|last| !last.span.overlaps(detail));
                self.add_stretch(span);
            }
        }
        if span.overlaps(detail) && span.to >= detail.to {
            self.last = self.last.min(Leg::last_of(round));
        }
    }

    fn add_stretch(&mut self, span: Span) {
        if span.from < span.to {
            self.stretches.push(Stretch {
                span,
                first_round: self.leg.round,
                last_round: self.leg.round,
                dropped: 0,
            });
        }
    }

    #[inline(never)]
    fn keep(&mut self, key: Writable, value: &[u8]) {
        let cut = |bytes| Excerpt::cut(bytes, self.bytes_kept);
        let key = match key {
            Writable::Long(offset) => Key::Offset(offset),
            Writable::Int(number) => Key::Offset(number.into()),
            Writable::Text(text) | Writable::Raw(text) => Key::Text(cut(text)),
            _ => Key::Null,
        };
        if self.records.is_empty() {
            self.first_kept = self.leg.round;
        }
        self.records.push(Record { key, value: cut(value) });
    }

    #[inline(never)]
    fn look_for_delimiter(&mut self, value: &[u8]) {
        if let (Some(delimiter), Some(last)) = (&self.delimiter, self.stretches.last())
            && delimiter.find(value).is_some()
        {
            let span = Span { from: self.last_from, ..last.span };
            match self.glued.last_mut() {
                Some(glued) if (glued.file, glued.to) == (span.file, span.from) => {
                    glued.to = span.to
                }
                _ => self.glued.push(span),
            }
        }
    }
}

impl Tracer for Surveyor {
    fn keeps_record(&self) -> bool {
        self.records.len() < self.records_kept
    }

    // Each caller knows its kind of fact, so inlining leaves one arm. It is a tenth of a word count.
    #[inline(always)]
    fn note(&mut self, fact: Fact) {
        match fact {
            Fact::Passed(span) => self.pass(span),
            Fact::Record { key, value } => {
                // In detail, only the records whose spans are kept.
                if self.records.len() < self.records_kept
                    && self.detail.is_none_or(|it| {
                        self.stretches.first().is_some_and(|first| first.span.overlaps(it))
                    })
                {
                    self.keep(key, value);
                }
                if self.delimiter.is_some() {
                    self.look_for_delimiter(value);
                }
            }
            Fact::Count(Counter::MapOutputRecords | Counter::ReduceInputRecords, _) => {
                self.work += PAIR_WORK
            }
            Fact::Printed { bytes, is_error } => {
                if let Some((console, phase)) = &mut self.console {
                    let at = Position { round: self.leg.round, leg: self.leg.number, ..*phase };
                    console.print(at, bytes, is_error);
                }
            }
            Fact::Built(class) if !self.built.contains(&class) => self.built.push(class),
            _ => {}
        }
    }

    #[inline(always)]
    fn pauses(&mut self) -> bool {
        if self.leg.round >= self.last.round || self.work >= self.work_limit {
            return true;
        }
        self.leg = Leg::first_of(self.leg.round + 1);
        self.work += ROUND_WORK;
        false
    }

    fn stops_after_leg(&mut self, can_pause: bool) -> bool {
        let is_tired = can_pause && self.work >= self.work_limit;
        if self.leg >= self.last || is_tired {
            self.is_within_round = true;
            return true;
        }
        self.leg = self.leg.next();
        self.long_rounds.begin(self.leg, can_pause);
        self.work += LEG_WORK;
        false
    }
}
