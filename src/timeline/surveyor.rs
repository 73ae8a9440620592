//! The silent tracer: it shows no step, and keeps only what the whole run needs.

use crate::hadoop::counters::Counter;
use crate::hadoop::io::writable::Writable;
use crate::hadoop::tracer::{Fact, Span, SpanKind, Tracer};
use crate::i18n::{Excerpt, Value};
use std::rc::Rc;

/// Work is counted in bytes read; a round and a pair each count as this many.
const ROUND_WORK: u64 = 32;
const PAIR_WORK: u64 = 64;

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

#[derive(Default)]
pub struct Surveyor {
    /// The round that is running, or that ran last.
    pub round: u64,
    /// It pauses after this round, or after any round once this much work is done.
    pub last_round: u64,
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
}

impl Surveyor {
    pub fn from_round(round: u64, last_round: u64) -> Self {
        Self { round: round.saturating_sub(1), last_round, work_limit: u64::MAX, ..Self::default() }
    }

    #[inline]
    fn pass(&mut self, span: Span) {
        self.work += span.to - span.from;
        self.last_from = span.from;
        let is_crowded = self.stretches.len() >= STRETCHES;
        if let (Some(last), None) = (self.stretches.last_mut(), self.detail)
            && (last.span.to, last.span.file) == (span.from, span.file)
        {
            let absorbs =
                is_crowded && (last.span.kind, span.kind) == (SpanKind::Record, SpanKind::TooLong);
            if last.span.kind == span.kind || absorbs {
                last.dropped += if absorbs { span.to - span.from } else { 0 };
                (last.span.to, last.last_round) = (span.to, self.round);
                return;
            }
        }
        self.begin_stretch(span);
    }

    #[inline(never)]
    fn begin_stretch(&mut self, span: Span) {
        if let Some(detail) = self.detail {
            if span.file != detail.file || span.to <= detail.from || span.from >= detail.to {
                return;
            }
            if span.to >= detail.to {
                self.last_round = self.round;
            }
        }
        if span.from < span.to {
            self.stretches.push(Stretch {
                span,
                first_round: self.round,
                last_round: self.round,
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
                    && (self.detail.is_none() || !self.stretches.is_empty())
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
            Fact::Built(class) if !self.built.contains(&class) => self.built.push(class),
            _ => {}
        }
    }

    #[inline]
    fn pauses(&mut self) -> bool {
        if self.round >= self.last_round || self.work >= self.work_limit {
            return true;
        }
        self.round += 1;
        self.work += ROUND_WORK;
        false
    }
}
