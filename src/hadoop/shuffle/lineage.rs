//! Where each pair of a small job came from, for the picture. A job that outgrows it has none.

use crate::hadoop::counters::{Counter, TaskReporter};
use crate::hadoop::io::writable::Writable;
use crate::i18n::{Excerpt, Value};
use std::cell::{Ref, RefCell};

/// Pairs are numbered through the job in the order in which maps and combiners write them.
pub type PairId = u32;

/// The most pairs that are followed one by one.
pub const MOST_PAIRS: usize = 1000;

pub struct Lineage(RefCell<Option<Traced>>);

pub struct Traced {
    pub pairs: Vec<TracedPair>,
    pub reducers: Vec<TracedReducer>,
}

pub struct TracedPair {
    pub key: Value,
    pub value: Value,
    pub map: usize,
    pub partition: u32,
    pub origin: Origin,
}

pub enum Origin {
    Mapper {
        /// None if it was written outside `map()`.
        record: Option<u64>,
        /// Its start and length in the ring, unless it was too large for that.
        ring: Option<(i64, i64)>,
    },
    /// A combiner made it of these pairs.
    Combiner(Vec<PairId>),
}

#[derive(Default)]
pub struct TracedReducer {
    /// Where each group starts in the reducer's merged input.
    pub groups: Vec<usize>,
    pub lines: Vec<TracedLine>,
}

pub struct TracedLine {
    pub group: usize,
    /// The pairs that `reduce()` took for it.
    pub from: Vec<PairId>,
    /// The key and the value, as a line of text has them.
    pub text: Excerpt,
}

impl Lineage {
    pub fn new(reduces: usize) -> Self {
        let reducers = (0..reduces).map(|_| TracedReducer::default()).collect();
        Self(Some(Traced { pairs: Vec::new(), reducers }).into())
    }

    pub fn traced(&self) -> Option<Ref<'_, Traced>> {
        Ref::filter_map(self.0.borrow(), Option::as_ref).ok()
    }

    /// A program's replay adds the same pairs again, and finds them by the task's counters.
    #[inline]
    pub fn add_pair(
        &self,
        (key, value): (Writable, Writable),
        (map, partition): (usize, u32),
        reporter: &TaskReporter,
        origin: impl FnOnce() -> Origin,
    ) -> Option<PairId> {
        let mut traced = self.0.borrow_mut();
        let pairs = &mut traced.as_mut()?.pairs;
        let made =
            reporter.get(Counter::MapOutputRecords) + reporter.get(Counter::CombineOutputRecords);
        let id = pairs.partition_point(|pair| pair.map < map) + made as usize;
        if id >= MOST_PAIRS {
            *traced = None;
            return None;
        }
        if id == pairs.len() {
            let (key, value) = (key.into(), value.into());
            pairs.push(TracedPair { key, value, map, partition, origin: origin() });
        }
        Some(id as PairId)
    }

    /// A replay reports the same groups and lines again, which is why they come with their number.
    pub fn add_group(&self, reducer: u32, number: u64, start: u64) {
        if let Some(traced) = &mut *self.0.borrow_mut() {
            let groups = &mut traced.reducers[reducer as usize].groups;
            groups.extend((groups.len() as u64 == number).then_some(start as usize));
        }
    }

    pub fn add_line(&self, reducer: u32, number: u64, line: impl FnOnce() -> TracedLine) {
        if let Some(traced) = &mut *self.0.borrow_mut() {
            let lines = &mut traced.reducers[reducer as usize].lines;
            lines.extend((lines.len() as u64 == number).then(line));
        }
    }
}
