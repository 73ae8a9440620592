//! What the facts of a task add up to at one step.

use crate::hadoop::counters::Counters;
use crate::hadoop::io::text::Text;
use crate::hadoop::map::ring::RingState;
use crate::hadoop::shuffle::lineage::PairId;
use crate::hadoop::tracer::{Fact, ShuffleStage, Span, TURNS_SHOWN};
use crate::i18n::{Excerpt, Value};
use serde::{Deserialize, Serialize};

/// What the facts so far add up to. Its size does not grow with the input.
#[derive(Clone, Default)]
pub struct TaskState {
    pub examining: Option<(usize, u64)>,
    pub splits_cut: usize,
    pub splits_sorted: bool,
    pub built: Vec<&'static str>,
    pub counters: Counters,
    pub reader: Option<Reader>,
    pub progress: f32,
    /// In this round; after many, neighbours of a kind are joined.
    pub passed: Vec<Span>,
    /// What this round has given to `map()`.
    pub record: Option<(Value, Excerpt)>,
    pub shuffle: ShuffleState,
    /// The bytes that a program has printed in this leg.
    pub printed: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ShuffleState {
    pub ring: Option<RingState>,
    /// The spills that are complete.
    pub spills: usize,
    pub stage: ShuffleStage,
    /// The complete segments of the file that is being written.
    pub segments: usize,
    /// What the combiner or reducer has read of its current group, in a job whose pairs have ids.
    pub taken: Vec<PairId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reader {
    pub file: usize,
    pub start: i64,
    pub pos: i64,
    pub end: i64,
    pub offset: u64,
    /// The bytes of the file that are in the read buffer.
    pub buffered: (u64, u64),
    pub key: Option<Value>,
    pub value: Option<Excerpt>,
    /// `value.getBytes()`, with what is left of longer values.
    pub array: Excerpt,
}

impl TaskState {
    pub(super) fn apply(&mut self, fact: Fact) {
        match fact {
            Fact::Examining { file, offset } => self.examining = Some((file, offset)),
            Fact::Cut => self.splits_cut += 1,
            Fact::SplitsSorted => self.splits_sorted = true,
            Fact::Built(class) if !self.built.contains(&class) => self.built.push(class),
            Fact::Built(_) => {}
            Fact::Count(counter, count) => self.counters.0[counter as usize] = count,
            Fact::Reader(state) => {
                self.reader = Some(Reader {
                    file: state.file,
                    start: state.start,
                    pos: state.pos,
                    end: state.end,
                    offset: state.offset,
                    buffered: (0, 0),
                    key: state.key.map(Value::from),
                    value: state.value.map(Text::excerpt),
                    array: state.value.map(Text::get_bytes).unwrap_or_default(),
                });
            }
            Fact::Buffered { from, to } => {
                self.reader.iter_mut().for_each(|reader| reader.buffered = (from, to))
            }
            Fact::Progress(progress) => self.progress = progress,
            Fact::Passed(span) => self.pass(span),
            Fact::Record { key, value } => {
                self.record = Some((key.into(), Excerpt::cut(value, Excerpt::REPORTED)))
            }
            Fact::Ring(ring) => self.shuffle.ring = Some(ring),
            Fact::Spills(spills) => self.shuffle.spills = spills,
            Fact::Stage(stage) => (self.shuffle.stage, self.shuffle.segments) = (stage, 0),
            Fact::SegmentsWritten(segments) => self.shuffle.segments = segments,
            Fact::Taken(id) => self.shuffle.taken.push(id),
            Fact::GroupEnded => self.shuffle.taken.clear(),
            Fact::Printed { bytes, .. } => self.printed += bytes.len(),
        }
    }

    fn pass(&mut self, span: Span) {
        // A program's reader may take several lines, or single bytes, for one record.
        let joins = span.kind.is_delivered() || self.passed.len() as u64 > TURNS_SHOWN;
        match self.passed.last_mut() {
            Some(last)
                if joins
                    && (last.file, last.to, last.kind) == (span.file, span.from, span.kind) =>
            {
                last.to = span.to
            }
            _ if span.from < span.to => self.passed.push(span),
            _ => {}
        }
    }
}
