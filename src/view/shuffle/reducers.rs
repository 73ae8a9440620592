//! The reduce side of the shuffle view.

use super::{Builder, Chip, Focused, Progress, ReducerRow, ShuffleItem, Skew, short};
use crate::hadoop::counters::{Counter, Counters};
use crate::hadoop::output::text_output_format::PartFile;
use crate::hadoop::shuffle::Shuffle;
use crate::hadoop::shuffle::lineage::{PairId, Traced};
use crate::hadoop::tracer::ShuffleStage;
use crate::i18n::glyphs;
use crate::timeline::position::Phase;

const REDUCERS: usize = 8;
const ROWS: usize = 13;
/// The values that a group's label names.
const VALUES: usize = 12;

/// The pairs of a reducer's group, in the order in which `reduce()` gets them.
pub(super) fn group_pairs<'a>(
    shuffle: &'a Shuffle,
    traced: &Traced,
    reducer: usize,
    group: usize,
) -> Option<&'a [PairId]> {
    let ids = &shuffle.reduces.get(reducer)?.merged()?.index.ids;
    let starts = &traced.reducers[reducer].groups;
    ids.get(*starts.get(group)?..starts.get(group + 1).copied().unwrap_or(ids.len()))
}

impl Builder<'_> {
    pub(super) fn reducers(&self) -> Focused<ReducerRow> {
        let focus = match self.phase {
            Phase::Reduce(reducer) => reducer,
            _ if self.traced.is_some() => self.related.reducer.unwrap_or(0),
            _ => self.skew().map_or(0, |skew| skew.busiest),
        };
        Focused::around(focus, self.shuffle.reduces.len(), REDUCERS, |task| self.reducer_row(task))
    }

    pub(super) fn skew(&self) -> Option<Skew> {
        let pairs = self.shuffle.reduces.iter().map(|inbox| inbox.pairs());
        let (busiest, most) = pairs.clone().enumerate().rev().max_by_key(|&(_, pairs)| pairs)?;
        (most > 0 && pairs.len() > 1).then(|| Skew { busiest, most, total: pairs.sum() })
    }

    fn reducer_row(&self, task: usize) -> ReducerRow {
        let (progress, inbox) =
            (self.progress_of(Phase::Reduce(task)), &self.shuffle.reduces[task]);
        let (stage, counters) = match (progress, self.timeline.log(Phase::Reduce(task))) {
            (Progress::Current, _) => (self.state.shuffle.stage, self.state.counters),
            (Progress::Done, Ok(log)) => (ShuffleStage::Merged, log.counters),
            _ => (ShuffleStage::Collecting, Counters::default()),
        };
        let has_just_moved = progress == Progress::Current && self.before.shuffle.stage != stage;
        let (maps_fetched, is_fetching) = match stage {
            ShuffleStage::Fetching(map) => (map + 1, true),
            ShuffleStage::Fetched(maps) => (maps, has_just_moved),
            ShuffleStage::Merged => (self.shuffle.maps.len(), false),
            _ => (0, false),
        };
        let mut row = ReducerRow {
            partition: task as u32,
            progress,
            maps_fetched,
            is_fetching,
            is_merged: stage == ShuffleStage::Merged,
            pairs: inbox.pairs(),
            fetched: Focused::default(),
            groups: Focused::default(),
            part: PartFile::usual_name('r', task),
            lines: Focused::default(),
            counters,
        };
        let Some(traced) = self.traced else { return row };
        if !row.is_merged {
            let arrived = maps_fetched - usize::from(matches!(stage, ShuffleStage::Fetching(_)));
            let sources = inbox.sources();
            let sources = sources.iter().take_while(|(map, _)| *map < arrived);
            let ids: Vec<PairId> = sources.flat_map(|(_, index)| index.ids.clone()).collect();
            row.fetched = self.pair_chips(&ids, |at| {
                let is_new =
                    has_just_moved && traced.pairs[ids[at] as usize].map + 1 == maps_fetched;
                if is_new { Progress::Current } else { Progress::Done }
            });
        }
        row.groups = self.group_chips(traced, &row, has_just_moved);
        row.lines = self.line_chips(traced, &row);
        row
    }

    fn group_chips(
        &self,
        traced: &Traced,
        row: &ReducerRow,
        has_just_merged: bool,
    ) -> Focused<Chip> {
        let reducer = row.partition as usize;
        let is_current = row.progress == Progress::Current;
        let taken = if is_current { self.state.shuffle.taken.len() } else { 0 };
        let begun = row.counters[Counter::ReduceInputGroups] as usize;
        let progress = |group: usize| match () {
            _ if !row.is_merged => Progress::Ahead,
            _ if has_just_merged || taken > 0 && group + 1 == begun => Progress::Current,
            _ => Progress::Done,
        };
        let item = |group| ShuffleItem::Group { reducer, group };
        let total = traced.reducers[reducer].groups.len();
        let focus = match self.related.reducer {
            None if is_current => begun.saturating_sub(1),
            _ => self.focus(total, progress, item),
        };
        Focused::around(focus, total, ROWS, |group| {
            let pairs = group_pairs(self.shuffle, traced, reducer, group).unwrap_or_default();
            let reading = (taken > 0 && group + 1 == begun).then(|| taken - 1);
            let (item, label) = (item(group), group_label(traced, pairs, reading));
            let relation = self.related.to(item);
            Chip { item, label, partition: row.partition, progress: progress(group), relation }
        })
    }

    fn line_chips(&self, traced: &Traced, row: &ReducerRow) -> Focused<Chip> {
        let reducer = row.partition as usize;
        let lines = &traced.reducers[reducer].lines;
        let written = row.counters[Counter::ReduceOutputRecords] as usize;
        let newest_group = row.counters[Counter::ReduceInputGroups] as usize;
        let is_reducing = row.progress == Progress::Current && !self.state.shuffle.taken.is_empty();
        let progress = |line: usize| match () {
            _ if line >= written => Progress::Ahead,
            _ if is_reducing && line + 1 == written && lines[line].group + 1 == newest_group => {
                Progress::Current
            }
            _ => Progress::Done,
        };
        let item = |line| ShuffleItem::Line { reducer, line };
        let focus = match self.related.reducer {
            None if row.progress == Progress::Current => {
                let first = lines.partition_point(|line| line.group + 1 < newest_group);
                first.max(written.saturating_sub(1))
            }
            _ => self.focus(lines.len(), progress, item),
        };
        Focused::around(focus, lines.len(), ROWS, |line| {
            let label = glyphs::excerpt(&lines[line].text, 48);
            let label = label.replace('⇥', " ⇥ ");
            let (item, relation) = (item(line), self.related.to(item(line)));
            Chip { item, label, partition: row.partition, progress: progress(line), relation }
        })
    }
}

/// `be → [1, ▸2]`, with the mark at the value that was read last.
fn group_label(traced: &Traced, pairs: &[PairId], reading: Option<usize>) -> String {
    let pair = |id: PairId| &traced.pairs[id as usize];
    let first = reading.map_or(0, |reading| reading.saturating_sub(3));
    let mut values = Vec::from_iter((first > 0).then(|| "…".to_owned()));
    values.extend(pairs.iter().enumerate().skip(first).take(VALUES).map(|(at, &id)| {
        format!("{}{}", if reading == Some(at) { "▸" } else { "" }, short(&pair(id).value, 12))
    }));
    values.extend((first + VALUES < pairs.len()).then(|| "…".to_owned()));
    let key = pairs.first().map(|&id| short(&pair(id).key, 12)).unwrap_or_default();
    format!("{key} → [{}]", values.join(", "))
}
