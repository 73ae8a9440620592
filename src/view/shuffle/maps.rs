//! The map side of the shuffle view.

use super::{Builder, CHIPS, FileView, Focused, MapRow, Progress, RingView, Share};
use crate::hadoop::map::map_output_file::SortedFile;
use crate::hadoop::shuffle::lineage::{Origin, PairId};
use crate::hadoop::tracer::ShuffleStage;
use crate::timeline::position::Phase;

const MAPS: usize = 5;
const SPILLS: usize = 5;
/// More partitions than this are drawn as so many ranges.
const SHARES: u32 = 32;

impl Builder<'_> {
    pub(super) fn maps(&self) -> Focused<MapRow> {
        let focus = match (self.phase, self.state.shuffle.stage) {
            (Phase::Map(map), _) | (_, ShuffleStage::Fetching(map)) => map,
            (_, ShuffleStage::Fetched(maps)) => maps - 1,
            _ => self.related.map.unwrap_or(0),
        };
        Focused::around(focus, self.shuffle.maps.len(), MAPS, |task| self.map_row(task))
    }

    fn map_row(&self, task: usize) -> MapRow {
        let (stored, progress) = (&self.shuffle.maps[task], self.progress_of(Phase::Map(task)));
        let (now, spills) = (&self.state.shuffle, stored.spills.borrow());
        let is_current = progress == Progress::Current;
        let is_spilling = matches!(now.stage, ShuffleStage::Full | ShuffleStage::Sorted);
        let spill_progress = |number: usize| match () {
            _ if !is_current => progress,
            _ if number < now.spills => Progress::Done,
            _ if number == now.spills && is_spilling => Progress::Current,
            _ => Progress::Ahead,
        };
        let merged_progress = match now.stage {
            _ if !is_current => progress,
            ShuffleStage::Merging => Progress::Current,
            ShuffleStage::Merged => Progress::Done,
            _ => Progress::Ahead,
        };
        let holds = |file: &SortedFile, ids: &dyn Fn(&PairId) -> bool| {
            file.segments
                .iter()
                .any(|segment| segment.index.ids.iter().chain(&segment.ids_in).any(ids))
        };
        let find = |ids: &dyn Fn(&PairId) -> bool| {
            self.traced.and_then(|_| spills.iter().position(|spill| holds(&spill.file, ids)))
        };
        let newest = (now.spills + usize::from(is_spilling)).saturating_sub(1);
        let focus = match () {
            _ if is_current && is_spilling => newest,
            _ => find(&|id| self.related.has_pair(*id))
                .or_else(|| find(&|id| is_current && now.taken.last() == Some(id)))
                .unwrap_or(if is_current { newest } else { 0 }),
        };
        let spill = |number: usize| {
            let is_new =
                is_current && number + 1 == now.spills && self.before.shuffle.spills == number;
            let file = spills.get(number).map(|spill| spill.file).unwrap_or_default();
            self.spill_view(&file, number, spill_progress(number), is_new)
        };
        let merged = |file| self.merged_view(&file, merged_progress, is_current);
        MapRow {
            task,
            progress,
            ring: is_current.then(|| self.ring_view(task)).flatten(),
            spills: Focused::around(focus, spills.len(), SPILLS, spill),
            merged: stored.merged.get().map(|file| merged(file.unpack())),
        }
    }

    fn ring_view(&self, task: usize) -> Option<RingView> {
        let state = self.state.shuffle.ring?;
        let Some(traced) = self.traced else {
            return Some(RingView { state, pairs: Focused::default() });
        };
        let placed =
            traced.pairs.iter().zip(0..self.made).filter_map(|(pair, id)| match pair.origin {
                Origin::Mapper { ring: Some(place), .. } if pair.map == task => Some((id, place)),
                _ => None,
            });
        let mut placed: Vec<_> = placed.collect();
        placed.drain(..placed.len().saturating_sub(state.pairs as usize));
        let related = placed.iter().position(|(id, _)| self.related.has_pair(*id));
        let pairs = Focused::around(related.unwrap_or(usize::MAX), placed.len(), CHIPS, |at| {
            let (id, (start, length)) = placed[at];
            (self.pair_chip(traced, id, self.progress_of_pair(id)), start, length)
        });
        Some(RingView { state, pairs })
    }

    fn progress_of_pair(&self, id: PairId) -> Progress {
        match id {
            _ if id >= self.made => Progress::Ahead,
            _ if id >= self.made_before => Progress::Current,
            _ => Progress::Done,
        }
    }

    fn spill_view(
        &self,
        file: &SortedFile,
        number: usize,
        progress: Progress,
        is_new: bool,
    ) -> FileView {
        let written = ids_of(file);
        let mut sorted = match file.is_combined {
            true => file.segments.iter().flat_map(|segment| segment.ids_in.clone()).collect(),
            false => written.clone(),
        };
        let stage = self.state.shuffle.stage;
        let is_current = progress == Progress::Current;
        if is_current && stage == ShuffleStage::Full {
            // Ids count up in the order of writing.
            sorted.sort_unstable();
        }
        let has_moved =
            is_current && stage == ShuffleStage::Sorted && self.before.shuffle.stage != stage;
        let sorted_progress = match progress {
            Progress::Ahead => Progress::Ahead,
            _ if has_moved || is_new && !file.is_combined => Progress::Current,
            _ => Progress::Done,
        };
        let mut view = self.file_view(file, number, progress);
        view.content = self.pair_chips(&sorted, |_| sorted_progress);
        if file.is_combined {
            let progress = |at: usize| {
                if is_new { Progress::Current } else { self.progress_of_pair(written[at]) }
            };
            view.input = std::mem::replace(&mut view.content, self.pair_chips(&written, progress));
        }
        view
    }

    fn merged_view(&self, file: &SortedFile, progress: Progress, is_current: bool) -> FileView {
        let (ids, now) = (ids_of(file), &self.state.shuffle);
        let is_new = is_current && self.before.shuffle.stage != ShuffleStage::Merged;
        let is_renamed = now.spills == 1;
        let written: usize =
            file.segments.iter().take(now.segments).map(|segment| segment.index.ids.len()).sum();
        let chip_progress = |at: usize| match progress {
            Progress::Done if is_new => Progress::Current,
            Progress::Current if file.is_combined && !is_renamed => self.progress_of_pair(ids[at]),
            Progress::Current if at < written => Progress::Done,
            Progress::Current => Progress::Ahead,
            other => other,
        };
        FileView {
            content: self.pair_chips(&ids, chip_progress),
            ..self.file_view(file, 0, progress)
        }
    }

    fn file_view(&self, file: &SortedFile, number: usize, progress: Progress) -> FileView {
        let partitions = self.shuffle.reduces.len() as u32;
        let width = partitions.div_ceil(SHARES);
        let ranges =
            file.segments.chunk_by(|a, b| a.index.partition / width == b.index.partition / width);
        let shares = ranges.map(|range| {
            let first = range[0].index.partition / width * width;
            let mut ids = range.iter().flat_map(|segment| &segment.index.ids);
            Share {
                first,
                last: (first + width).min(partitions) - 1,
                pairs: range.iter().map(|segment| u64::from(segment.index.pairs)).sum(),
                is_related: ids.any(|id| self.related.has_pair(*id)),
            }
        });
        FileView {
            number,
            progress,
            pairs_in: file.pairs_in(),
            pairs: file.pairs(),
            bytes: file.bytes(partitions),
            input: Focused::default(),
            content: Focused::default(),
            shares: shares.collect(),
        }
    }
}

fn ids_of(file: &SortedFile) -> Vec<PairId> {
    file.segments.iter().flat_map(|segment| segment.index.ids.iter().copied()).collect()
}
