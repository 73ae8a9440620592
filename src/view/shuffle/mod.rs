//! The whole shuffle as it stands at one position: rings, spills, merged files, groups and output.
//!
//! It also holds what the survey knows is still ahead. Each list is a few rows near the step.

mod maps;
mod reducers;
mod selection;

use super::step::Rows;
use crate::hadoop::counters::{Counter, Counters};
use crate::hadoop::map::ring::RingState;
use crate::hadoop::shuffle::Shuffle;
use crate::hadoop::shuffle::lineage::{PairId, Traced};
use crate::i18n::{Value, glyphs};
use crate::timeline::position::{Phase, Position};
use crate::timeline::recorder::TaskState;
use crate::timeline::{Timeline, TimelineError};
use selection::Related;
pub use selection::{Selection, ShuffleItem, SourceRecord};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShuffleView {
    pub settings: ShuffleSettings,
    /// False for a job that is too large to follow pair by pair. It has only sizes.
    pub has_pairs: bool,
    pub maps: Focused<MapRow>,
    pub reducers: Focused<ReducerRow>,
    /// Of a job with several reducers, once any map has an output.
    pub skew: Option<Skew>,
    pub selection: Option<Selection>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShuffleSettings {
    pub reducers: usize,
    pub combiner: bool,
    /// This and the percent are 0 if the settings are such that every map fails.
    pub buffer_bytes: u64,
    /// From 0 to 1, as Hadoop's key has it.
    pub spill_percent: f32,
}

/// A part of a list, with the row that must stay in sight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Focused<T> {
    pub rows: Rows<T>,
    /// An index into `rows.shown`.
    pub focus: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Progress {
    Ahead,
    Current,
    Done,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MapRow {
    pub task: usize,
    pub progress: Progress,
    /// Of the map that is running.
    pub ring: Option<RingView>,
    pub spills: Focused<FileView>,
    pub merged: Option<FileView>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RingView {
    pub state: RingState,
    /// The latest of its pairs in the order of writing, each with its start and length.
    pub pairs: Focused<(Chip, i64, i64)>,
}

/// A spill, or a map's `file.out`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileView {
    pub number: usize,
    pub progress: Progress,
    pub pairs_in: u64,
    pub pairs: u64,
    pub bytes: u64,
    /// What a spill's combiner is given. Empty for any other file.
    pub input: Focused<Chip>,
    pub content: Focused<Chip>,
    pub shares: Vec<Share>,
}

/// The pairs that a file has for one partition, or for several neighbours if there are many.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Share {
    pub first: u32,
    pub last: u32,
    pub pairs: u64,
    /// Whether the selection travels in it.
    pub is_related: bool,
}

/// A pair, a group or a line of output.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chip {
    pub item: ShuffleItem,
    pub label: String,
    pub partition: u32,
    /// `Current` if this step has made or moved it, or if `reduce()` is at work on it.
    pub progress: Progress,
    pub relation: Relation,
}

/// To the selected item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Relation {
    None,
    /// The selection comes from it, or goes into it.
    Related,
    Selected,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReducerRow {
    pub partition: u32,
    pub progress: Progress,
    /// It has fetched from this many maps, and whether it is at work on the last of them.
    pub maps_fetched: usize,
    pub is_fetching: bool,
    pub is_merged: bool,
    /// All that the maps have for it.
    pub pairs: u64,
    /// What it has fetched, until that is merged.
    pub fetched: Focused<Chip>,
    pub groups: Focused<Chip>,
    pub part: String,
    pub lines: Focused<Chip>,
    /// As far as it has come.
    pub counters: Counters,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Skew {
    /// The reducer with the most pairs, and their number.
    pub busiest: usize,
    pub most: u64,
    pub total: u64,
}

impl<T> Default for Focused<T> {
    fn default() -> Self {
        Self { rows: Rows::default(), focus: 0 }
    }
}

impl<T> Focused<T> {
    /// Up to `count` of `total` rows, around `focus`.
    fn around(focus: usize, total: usize, count: usize, row: impl FnMut(usize) -> T) -> Self {
        let focus = focus.min(total.saturating_sub(1));
        let end = (focus + count.div_ceil(2)).max(count).min(total);
        let first = end.saturating_sub(count);
        let shown = (first..end).map(row).collect();
        Self {
            rows: Rows { first: first as u64, shown, total: total as u64 },
            focus: focus - first,
        }
    }

    /// Drops the rows from the first that is ahead, and forgets that there were any.
    fn cut_ahead(&mut self, progress: impl Fn(&T) -> Progress) {
        let Rows { first, shown, total } = &mut self.rows;
        if let Some(ahead) = shown.iter().position(|row| progress(row) == Progress::Ahead) {
            shown.truncate(ahead);
            *first = if ahead == 0 { 0 } else { *first };
            *total = *first + ahead as u64;
            self.focus = self.focus.min(ahead.saturating_sub(1));
        }
    }
}

impl ShuffleView {
    /// Only what has happened so far, for the time while a question is open.
    pub fn without_ahead(&self) -> Self {
        let mut view = self.clone();
        for map in &mut view.maps.rows.shown {
            map.spills.cut_ahead(|spill| spill.progress);
            map.merged.take_if(|merged| merged.progress == Progress::Ahead);
            for file in map.spills.rows.shown.iter_mut().chain(&mut map.merged) {
                file.content.cut_ahead(|chip| chip.progress);
                if file.progress == Progress::Current {
                    file.shares.clear();
                }
            }
        }
        for reducer in &mut view.reducers.rows.shown {
            reducer.groups.cut_ahead(|chip| chip.progress);
            reducer.lines.cut_ahead(|chip| chip.progress);
            if !reducer.is_merged {
                reducer.pairs = 0;
            }
        }
        let is_known = view.reducers.rows.shown.iter().all(|reducer| reducer.is_merged);
        view.skew.take_if(|_| !is_known);
        view.selection = None;
        view
    }
}

/// The most chips of one list.
const CHIPS: usize = 60;

/// What the rows are made from.
struct Builder<'a> {
    timeline: &'a Timeline,
    shuffle: &'a Shuffle,
    traced: Option<&'a Traced>,
    phase: Phase,
    state: &'a TaskState,
    before: &'a TaskState,
    /// The ids below this are of the pairs that exist by now, and likewise one step ago.
    made: PairId,
    made_before: PairId,
    related: Related,
}

impl Builder<'_> {
    fn progress_of(&self, task: Phase) -> Progress {
        match task.cmp(&self.phase) {
            std::cmp::Ordering::Equal => Progress::Current,
            std::cmp::Ordering::Less if self.timeline.survey.index_of(task).is_some() => {
                Progress::Done
            }
            _ => Progress::Ahead,
        }
    }

    fn pair_chip(&self, traced: &Traced, id: PairId, progress: Progress) -> Chip {
        let (pair, item) = (&traced.pairs[id as usize], ShuffleItem::Pair(id));
        let label = format!("{} {}", short(&pair.key, 10), short(&pair.value, 10));
        Chip { item, label, partition: pair.partition, progress, relation: self.related.to(item) }
    }

    /// The pairs that a combiner or reducer is at work on are marked wherever they are.
    fn pair_chips(&self, ids: &[PairId], progress: impl Fn(usize) -> Progress) -> Focused<Chip> {
        let Some(traced) = self.traced else { return Focused::default() };
        let progress = |at: usize| match progress(at) {
            Progress::Done if self.state.shuffle.taken.contains(&ids[at]) => Progress::Current,
            other => other,
        };
        let focus = self.focus(ids.len(), progress, |at| ShuffleItem::Pair(ids[at]));
        Focused::around(focus, ids.len(), CHIPS, |at| self.pair_chip(traced, ids[at], progress(at)))
    }

    /// The row of the selection, or else the last that this step marks, or else the newest.
    fn focus(
        &self,
        total: usize,
        progress: impl Fn(usize) -> Progress,
        item: impl Fn(usize) -> ShuffleItem,
    ) -> usize {
        let with = |relation| (0..total).find(|&at| self.related.to(item(at)) == relation);
        let first = |wanted| (0..total).find(|&at| progress(at) == wanted);
        let is_whole = (0..total).all(|at| progress(at) == Progress::Current);
        let current = (0..total).rfind(|&at| !is_whole && progress(at) == Progress::Current);
        let newest = || first(Progress::Ahead).map(|ahead| ahead.saturating_sub(1));
        with(Relation::Selected)
            .or(with(Relation::Related))
            .or(current)
            .or_else(newest)
            .unwrap_or(0)
    }
}

/// A key or value in few characters, without quotes.
fn short(value: &Value, most: usize) -> String {
    match value {
        Value::Bytes(bytes) if bytes.length == 0 => "\"\"".to_owned(),
        Value::Bytes(bytes) => glyphs::excerpt(bytes, most),
        Value::Int(number) => number.to_string(),
        // The only other value is a `NullWritable`.
        _ => "∅".to_owned(),
    }
}

impl Timeline {
    /// None for a job without reducers, and for one that was never submitted. A selection that this
    /// job does not have is left out.
    pub fn shuffle_view(
        &self,
        at: Position,
        selected: Option<ShuffleItem>,
    ) -> Result<Option<ShuffleView>, TimelineError> {
        let (log, steps) = (self.log(at.phase)?, self.steps_at(at)?);
        let Some(shuffle) = &self.survey.runner.shuffle else { return Ok(None) };
        let (state, before) = (&*steps[at.step].state, &*steps[at.step.saturating_sub(1)].state);
        let made = |state: &TaskState| {
            let makers = [Counter::MapOutputRecords, Counter::CombineOutputRecords];
            makers
                .map(|maker| log.counters_before[maker] + state.counters[maker])
                .iter()
                .sum::<u64>()
        };
        let (related, selection) = selection::select(self, shuffle, selected)?;
        let traced = shuffle.lineage.traced();
        let builder = Builder {
            timeline: self,
            shuffle,
            traced: traced.as_deref(),
            phase: at.phase,
            state,
            before,
            made: made(state) as PairId,
            made_before: made(before) as PairId,
            related,
        };
        let sort = shuffle.settings.as_ref().ok();
        Ok(Some(ShuffleView {
            settings: ShuffleSettings {
                reducers: shuffle.reduces.len(),
                combiner: self.job().roles.combiner.is_some(),
                buffer_bytes: sort.map_or(0, |sort| sort.buffer_bytes as u64),
                spill_percent: sort.map_or(0.0, |sort| sort.spill_percent),
            },
            has_pairs: traced.is_some(),
            maps: builder.maps(),
            reducers: builder.reducers(),
            skew: builder.skew(),
            selection,
        }))
    }
}
