//! Where a pair, a group or a line of output came from, and where it goes.

use super::Relation;
use super::reducers::group_pairs;
use crate::hadoop::input::split::FileSplit;
use crate::hadoop::output::text_output_format::PartFile;
use crate::hadoop::shuffle::Shuffle;
use crate::hadoop::shuffle::lineage::{Origin, PairId, Traced};
use crate::i18n::Message;
use crate::timeline::position::{Phase, Place};
use crate::timeline::{Timeline, TimelineError};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

/// The most records whose bytes a selection gives.
const RECORDS: usize = 16;

/// Written as `pair-7`, `group-0-2` or `line-0-2`. All numbers count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ShuffleItem {
    Pair(PairId),
    Group { reducer: usize, group: usize },
    Line { reducer: usize, line: usize },
}

impl fmt::Display for ShuffleItem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Pair(id) => write!(f, "pair-{id}"),
            Self::Group { reducer, group } => write!(f, "group-{reducer}-{group}"),
            Self::Line { reducer, line } => write!(f, "line-{reducer}-{line}"),
        }
    }
}

impl FromStr for ShuffleItem {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        let parse = || {
            Some(match text.split('-').collect::<Vec<_>>()[..] {
                ["pair", id] => Self::Pair(id.parse().ok()?),
                ["group", reducer, group] => {
                    Self::Group { reducer: reducer.parse().ok()?, group: group.parse().ok()? }
                }
                ["line", reducer, line] => {
                    Self::Line { reducer: reducer.parse().ok()?, line: line.parse().ok()? }
                }
                _ => return None,
            })
        };
        parse().ok_or_else(|| message!("refusal.shuffle-item", item = text.as_bytes()))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Selection {
    pub item: ShuffleItem,
    pub sentences: Vec<Message>,
    /// The first of the input records that it came from. The sentences give their number.
    pub records: Vec<SourceRecord>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceRecord {
    /// Where `map()` is given it.
    pub place: Place,
    /// With its line end. In a compressed file, these are decoded bytes.
    pub bytes: FileSplit,
}

/// The selected item, with all that it came from and goes into.
#[derive(Default)]
pub(super) struct Related {
    selected: Option<ShuffleItem>,
    items: BTreeSet<ShuffleItem>,
    /// The first map and the reducer on its way.
    pub map: Option<usize>,
    pub reducer: Option<usize>,
}

impl Related {
    pub fn to(&self, item: ShuffleItem) -> Relation {
        match () {
            _ if self.selected == Some(item) => Relation::Selected,
            _ if self.items.contains(&item) => Relation::Related,
            _ => Relation::None,
        }
    }

    pub fn has_pair(&self, id: PairId) -> bool {
        self.items.contains(&ShuffleItem::Pair(id))
    }
}

/// The way of one item through the shuffle.
struct Trail {
    /// The pairs that it is, or was directly made of.
    pairs: Vec<PairId>,
    /// What combiners made of it, in turn.
    successors: Vec<PairId>,
    reducer: usize,
    /// None if no reducer has got it.
    group: Option<usize>,
    lines: Vec<usize>,
}

impl Trail {
    fn of(item: ShuffleItem, shuffle: &Shuffle, traced: &Traced) -> Option<Self> {
        let lines_where = |reducer: usize, wanted: &dyn Fn(usize, &[PairId]) -> bool| {
            let lines = traced.reducers[reducer].lines.iter().enumerate();
            lines.filter(|(_, line)| wanted(line.group, &line.from)).map(|(at, _)| at).collect()
        };
        let mut successors = Vec::new();
        let (pairs, reducer, group, lines) = match item {
            ShuffleItem::Pair(id) => {
                let (reducer, mut last) = (traced.pairs.get(id as usize)?.partition as usize, id);
                // A pair is always made after those that it is made of.
                for (pair, later) in traced.pairs.iter().zip(0..) {
                    if matches!(&pair.origin, Origin::Combiner(from) if from.contains(&last)) {
                        successors.push(later);
                        last = later;
                    }
                }
                let mut groups = (0..).map_while(|at| group_pairs(shuffle, traced, reducer, at));
                let group = groups.position(|pairs| pairs.contains(&last));
                (vec![id], reducer, group, lines_where(reducer, &|_, from| from.contains(&last)))
            }
            ShuffleItem::Group { reducer, group } => {
                let pairs = group_pairs(shuffle, traced, reducer, group)?.to_vec();
                (pairs, reducer, Some(group), lines_where(reducer, &|of, _| of == group))
            }
            ShuffleItem::Line { reducer, line } => {
                let found = traced.reducers.get(reducer)?.lines.get(line)?;
                (found.from.clone(), reducer, Some(found.group), vec![line])
            }
        };
        Some(Self { pairs, successors, reducer, group, lines })
    }

    /// Its pairs, and all that they were made of.
    fn ancestry(&self, traced: &Traced) -> Vec<PairId> {
        let (mut found, mut waiting) = (Vec::new(), self.pairs.clone());
        while let Some(id) = waiting.pop() {
            found.push(id);
            if let Origin::Combiner(from) = &traced.pairs[id as usize].origin {
                waiting.extend(from);
            }
        }
        found
    }
}

pub(super) fn select(
    timeline: &Timeline,
    shuffle: &Shuffle,
    selected: Option<ShuffleItem>,
) -> Result<(Related, Option<Selection>), TimelineError> {
    let found = selected.zip(shuffle.lineage.traced()).and_then(|(item, traced)| {
        let trail = Trail::of(item, shuffle, &traced)?;
        let ancestry = trail.ancestry(&traced);
        let pairs = ancestry.iter().map(|&id| &traced.pairs[id as usize]);
        let records: BTreeSet<(usize, u64)> = (pairs.clone())
            .filter_map(|pair| match pair.origin {
                Origin::Mapper { record, .. } => Some((pair.map, record?)),
                Origin::Combiner(_) => None,
            })
            .collect();
        let reducer = trail.reducer;
        let items = (ancestry.iter().chain(&trail.successors).map(|&id| ShuffleItem::Pair(id)))
            .chain(trail.group.map(|group| ShuffleItem::Group { reducer, group }))
            .chain(trail.lines.iter().map(|&line| ShuffleItem::Line { reducer, line }));
        let map = pairs.map(|pair| pair.map).min();
        let related = Related { selected, items: items.collect(), map, reducer: Some(reducer) };
        let sentences = sentences(shuffle, &traced, item, &trail, &records);
        Some((related, Selection { item, sentences, records: Vec::new() }, records))
    });
    let Some((related, mut selection, records)) = found else {
        return Ok((Related::default(), None));
    };
    for (map, record) in records.into_iter().take(RECORDS) {
        let span = timeline.record_span(timeline.log(Phase::Map(map))?, record)?;
        // The whole-file reader's record of an empty file has no bytes.
        let Some(&chunk) = timeline.survey.runner.splits[map].chunks.first() else { continue };
        let empty = FileSplit { length: 0, ..chunk };
        let bytes = span.map_or(empty, |span| FileSplit {
            file: span.file,
            start: span.from,
            length: span.to - span.from,
        });
        selection.records.push(SourceRecord {
            place: Place { job: timeline.survey.job, ..Place::record(map, record) },
            bytes,
        });
    }
    Ok((related, Some(selection)))
}

fn sentences(
    shuffle: &Shuffle,
    traced: &Traced,
    item: ShuffleItem,
    trail: &Trail,
    records: &BTreeSet<(usize, u64)>,
) -> Vec<Message> {
    let about = |message: Message, id: PairId| {
        let pair = &traced.pairs[id as usize];
        message
            .with("key", pair.key.clone())
            .with("value", pair.value.clone())
            .with("map", pair.map)
    };
    let (reducer, part) = (trail.reducer, PartFile::usual_name('r', trail.reducer));
    // A reducer's `setup()` and `cleanup()` may write lines that come from no pair.
    let (Some(&id), values) = (trail.pairs.first(), trail.pairs.len()) else { return Vec::new() };
    let maps = BTreeSet::from_iter(trail.pairs.iter().map(|&id| traced.pairs[id as usize].map));
    let opening = match (item, &traced.pairs[id as usize].origin) {
        (ShuffleItem::Pair(_), Origin::Mapper { record, .. }) => {
            message!("shuffle.pair-written", cleanup = record.is_none())
        }
        (ShuffleItem::Pair(_), Origin::Combiner(from)) => {
            message!("shuffle.pair-combined", pairs = from.len())
        }
        (ShuffleItem::Group { .. }, _) => {
            message!("shuffle.group", reducer = reducer, values = values, maps = maps.len())
        }
        (ShuffleItem::Line { line, .. }, _) => {
            let text = traced.reducers[reducer].lines[line].text.clone();
            message!("shuffle.line", text = text, reducer = reducer, part = &part, values = values)
        }
    };
    let mut sentences = vec![about(opening, id)];
    sentences.extend(records.first().map(|&(map, record)| {
        message!("shuffle.records", records = records.len(), map = map, record = record)
    }));
    let times = trail.successors.len();
    sentences.extend(
        trail.successors.last().map(|&last| about(message!("shuffle.into", times = times), last)),
    );
    let group = trail.group.and_then(|group| group_pairs(shuffle, traced, reducer, group));
    if let (ShuffleItem::Pair(_), Some(group)) = (item, group) {
        sentences.push(message!("shuffle.reduced", reducer = reducer, values = group.len()));
    }
    if let (false, Some(&line)) = (matches!(item, ShuffleItem::Line { .. }), trail.lines.first()) {
        let lines = trail.lines.len();
        sentences.push(message!("shuffle.written", lines = lines, number = line + 1, part = &part));
    }
    sentences
}
