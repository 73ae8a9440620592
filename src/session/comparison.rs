//! Finds the splits, records and output lines that one run has and the other lacks.

use crate::i18n::{Excerpt, Value};
use crate::timeline::Timeline;
use crate::view::step::StepView;
use crate::view::viewer::Differences;
use rustc_hash::FxHashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

/// The records and output of a larger run are not compared, so that a step stays quick.
const MOST_RECORDS: u64 = 100_000;
const MOST_BYTES: u64 = 16 << 20;

/// How often each item occurs, by its hash. None if there are too many to count.
type Counts = Option<FxHashMap<u64, u32>>;

pub struct Contents {
    /// The hash of each split, by its number.
    splits: FxHashMap<usize, u64>,
    split_counts: Counts,
    records: Counts,
    lines: Counts,
}

impl Contents {
    /// The run must have ended.
    pub fn of(timeline: &Timeline) -> Self {
        let runner = &timeline.survey.runner;
        let splits: FxHashMap<usize, u64> = runner
            .splits
            .iter()
            .map(|split| {
                let chunks = split.chunks.iter().map(|it| (it.file, it.start, it.length));
                (split.number, hash(chunks.collect::<Vec<_>>()))
            })
            .collect();
        let split_counts = Some(count(splits.values().copied()));
        Self { splits, split_counts, records: records(timeline), lines: lines(timeline) }
    }

    pub fn differences(&self, other: &Self, step: &StepView) -> Differences {
        let differs = |own: &Counts, theirs: &Counts, item: u64| match (own, theirs) {
            // An item that is not our own is a line that has been shown only in part.
            (Some(own), Some(theirs)) => {
                own.get(&item).is_some_and(|n| theirs.get(&item) != Some(n))
            }
            // We have too many to count, so the other run is asked only whether it has this one.
            (None, Some(theirs)) => !theirs.contains_key(&item),
            (_, None) => false,
        };
        let splits = step.splits.shown.iter().map(|row| self.splits[&row.number]);
        let records = step.records.shown.iter().map(|row| record_hash(&row.key, &row.value));
        let lines = step.output.shown.iter().map(|part| {
            let is_marked = |line: &[u8]| {
                line.ends_with(b"\n") && differs(&self.lines, &other.lines, hash(line))
            };
            part.bytes.split_inclusive(is_line_end).map(is_marked).collect()
        });
        Differences {
            splits: splits.map(|it| differs(&self.split_counts, &other.split_counts, it)).collect(),
            records: records.map(|it| differs(&self.records, &other.records, it)).collect(),
            lines: lines.collect(),
        }
    }
}

fn records(timeline: &Timeline) -> Counts {
    let maps = timeline.survey.maps();
    let total: u64 = maps.iter().map(|log| log.delivered).sum();
    if total > MOST_RECORDS || timeline.summary().bytes > MOST_BYTES {
        return None;
    }
    let mut hashes = Vec::new();
    for log in maps {
        let records = timeline.records(log, 0..log.delivered).ok()?;
        hashes.extend(records.iter().map(|it| record_hash(&Value::from(&it.key), &it.value)));
    }
    Some(count(hashes))
}

fn lines(timeline: &Timeline) -> Counts {
    let parts = &timeline.survey.runner.parts;
    if parts.iter().map(|part| part.len() as u64).sum::<u64>() > MOST_BYTES {
        return None;
    }
    let mut hashes = Vec::new();
    for part in parts {
        hashes.extend(part.to_vec().split_inclusive(is_line_end).map(hash));
    }
    Some(count(hashes))
}

fn is_line_end(byte: &u8) -> bool {
    *byte == b'\n'
}

/// Covers as much of a record as a row holds, and its length.
fn record_hash(key: &Value, value: &Excerpt) -> u64 {
    let shown = |it: &Excerpt| hash((&it.head[..it.head.len().min(Excerpt::HEAD)], it.length));
    let key = match key {
        Value::Bytes(text) => shown(text),
        other => hash(crate::i18n::show(other)),
    };
    hash((key, shown(value)))
}

fn hash(item: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    item.hash(&mut hasher);
    hasher.finish()
}

fn count(hashes: impl IntoIterator<Item = u64>) -> FxHashMap<u64, u32> {
    let mut counts = FxHashMap::default();
    for hash in hashes {
        *counts.entry(hash).or_default() += 1;
    }
    counts
}
