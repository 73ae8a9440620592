//! The lists of a view: each is the few rows near the current step.

use super::step::{BlockRow, Part, RecordRow, Rows, SplitRow};
use crate::hadoop::counters::Counter;
use crate::hadoop::input::split::InputSplit;
use crate::hadoop::output::text_output_format::PartFile;
use crate::i18n::Excerpt;
use crate::timeline::position::{Phase, Position};
use crate::timeline::recorder::TaskState;
use crate::timeline::survey::PhaseLog;
use crate::timeline::{Timeline, TimelineError};
use std::collections::VecDeque;
use std::ops::Range;

const ROWS: usize = 40;
const CHUNKS: usize = 8;
const PARTS: usize = 12;
const PART_BYTES: usize = 2000;
const REREAD_BYTES: u64 = 1 << 20;

/// Up to `count` of `0..total`, with `focus` among them and most of them before it.
fn around(focus: usize, total: usize, count: usize) -> Range<usize> {
    let end = (focus + count / 4 + 1).max(count).min(total);
    end.saturating_sub(count)..end
}

fn rows<T>(range: Range<usize>, total: usize, row: impl FnMut(usize) -> T) -> Rows<T> {
    Rows { first: range.start as u64, shown: range.map(row).collect(), total: total as u64 }
}

impl Timeline {
    /// The split just cut, or the one being read.
    pub(super) fn current_split(&self, phase: Phase, state: &TaskState) -> Option<&InputSplit> {
        let splits = &self.survey.runner.splits;
        match phase {
            Phase::Submit if !state.splits_sorted => {
                splits.iter().find(|split| split.number + 1 == state.splits_cut)
            }
            Phase::Map(task) => splits.get(task),
            _ => None,
        }
    }

    pub(super) fn split_rows(&self, phase: Phase, state: &TaskState) -> Rows<SplitRow> {
        let (splits, entries) = (&self.survey.runner.splits, &self.job().fs.entries);
        let current = self.current_split(phase, state).map(|split| split.number);
        let row = |split: &InputSplit, task| SplitRow {
            number: split.number,
            task,
            combined: split.combined,
            chunks: rows(0..split.chunks.len().min(CHUNKS), split.chunks.len(), |index| {
                let chunk = split.chunks[index];
                (entries[chunk.file].path.clone(), chunk.start, chunk.length)
            }),
            length: split.get_length(),
            hosts: split.hosts,
            has_location_info: split.has_location_info(),
            is_current: current == Some(split.number),
        };
        if phase == Phase::Submit && !state.splits_sorted {
            let numbers = around(state.splits_cut, state.splits_cut, ROWS);
            let mut cut = vec![None; numbers.len()];
            for split in splits.iter().filter(|split| numbers.contains(&split.number)) {
                cut[split.number - numbers.start] = Some(row(split, None));
            }
            return Rows {
                first: numbers.start as u64,
                shown: cut.into_iter().flatten().collect(),
                total: state.splits_cut as u64,
            };
        }
        let focus = if let Phase::Map(task) = phase { task } else { 0 };
        rows(around(focus, splits.len(), ROWS), splits.len(), |task| row(&splits[task], Some(task)))
    }

    pub(super) fn record_rows(
        &self,
        at: Position,
        state: &TaskState,
    ) -> Result<Rows<RecordRow>, TimelineError> {
        let mut shown = VecDeque::new();
        let mut total = self.log(at.phase)?.counters_before[Counter::MapInputRecords];
        if let Phase::Map(task) = at.phase {
            let record = at.round.saturating_sub(1);
            shown.extend(state.record.clone().map(|(key, value)| RecordRow {
                task,
                record,
                key,
                value,
                is_current: true,
            }));
            total += record + shown.len() as u64;
        }
        let maps = self.survey.maps();
        for (task, log) in
            maps[..maps.partition_point(|log| log.phase <= at.phase)].iter().enumerate().rev()
        {
            let end =
                if log.phase == at.phase { at.round.saturating_sub(1) } else { log.delivered };
            let room = (ROWS - shown.len()) as u64;
            let wanted = end.saturating_sub(room.min(affordable_rows(log, end)))..end;
            let is_cut = wanted.start > 0;
            for (back, record) in self.records(log, wanted)?.iter().rev().enumerate() {
                let value =
                    Excerpt { length: record.value.length, ..Excerpt::of(&record.value.head) };
                shown.push_front(RecordRow {
                    task,
                    record: end - 1 - back as u64,
                    key: (&record.key).into(),
                    value,
                    is_current: false,
                });
            }
            if is_cut || shown.len() == ROWS {
                break;
            }
        }
        Ok(Rows { first: total - shown.len() as u64, shown: shown.into(), total })
    }

    pub(super) fn output_rows(
        &self,
        phase: Phase,
        state: &TaskState,
        before: &TaskState,
    ) -> Rows<Part> {
        let runner = &self.survey.runner;
        let (writing, total) = match (phase, &runner.shuffle) {
            // A program may write any files. Those with the usual names are shown as they grow.
            (Phase::Map(task), None) | (Phase::Reduce(task), _) if runner.job.is_program() => {
                let side = if phase == Phase::Map(task) { 'm' } else { 'r' };
                let name = PartFile::usual_name(side, task);
                let writing = runner.parts.iter().position(|part| part.name == name);
                (writing, writing.map_or(0, |index| index + 1))
            }
            (Phase::Map(task), None) | (Phase::Reduce(task), _) => (Some(task), task + 1),
            // A job that fails commits nothing.
            (Phase::End, _) if runner.failure.is_none() => (None, runner.parts.len()),
            _ => (None, 0),
        };
        let part = |index: usize| {
            let (name, file) = (runner.parts[index].name.clone(), &runner.parts[index]);
            if writing != Some(index) {
                return Part {
                    index,
                    name,
                    length: file.len() as u64,
                    from: 0,
                    bytes: file.read(0..PART_BYTES),
                    fresh: 0,
                };
            }
            let length = state.counters[Counter::BytesWritten];
            let end = file.len().min(length as usize);
            let cut = end.saturating_sub(PART_BYTES);
            let tail = file.read(cut..end);
            // From the start of a line, if there is one in reach.
            let line_start =
                memchr::memchr(b'\n', &tail[..tail.len().saturating_sub(1)]).filter(|_| cut > 0);
            let from = line_start.map_or(cut, |newline| cut + newline + 1);
            let fresh = length - before.counters[Counter::BytesWritten];
            Part { index, name, length, from: from as u64, bytes: file.read(from..end), fresh }
        };
        if writing.is_none() && total > PARTS {
            // Small blocks leave many empty files, which would crowd out those that hold the result.
            let filled = (0..total).filter(|&index| !runner.parts[index].is_empty());
            return Rows {
                first: 0,
                shown: filled.take(PARTS).map(part).collect(),
                total: total as u64,
            };
        }
        rows(around(writing.unwrap_or(0), total, PARTS), total, part)
    }

    pub(super) fn block_rows(&self, phase: Phase, state: &TaskState) -> Rows<BlockRow> {
        let fs = &self.job().fs;
        let chunks = self.current_split(phase, state).map_or(&[][..], |split| &split.chunks);
        let blocks_of = |file: usize| fs.entries[file].length.div_ceil(fs.block_size);
        let blocks_before =
            |file| (0..file).fold(0, |sum: u64, file| sum.saturating_add(blocks_of(file)));
        let total = blocks_before(fs.entries.len());
        let focus = chunks.first().map_or(0, |chunk| {
            blocks_before(chunk.file).saturating_add(chunk.start / fs.block_size)
        });
        let first = focus.saturating_sub(ROWS as u64 / 4).min(total.saturating_sub(ROWS as u64));
        let mut skipped = first;
        let blocks = (0..fs.entries.len()).flat_map(|file| {
            let from = skipped.min(blocks_of(file));
            skipped -= from;
            (from..blocks_of(file)).map(move |index| (file, index))
        });
        let row = |(file, index): (usize, u64)| {
            let start = index * fs.block_size;
            BlockRow {
                path: fs.entries[file].path.clone(),
                index,
                hosts: fs.hosts(file, start),
                in_split: chunks.iter().any(|chunk| {
                    chunk.file == file && chunk.start < start + fs.block_size && start < chunk.end()
                }),
            }
        };
        Rows { first, shown: blocks.take(ROWS).map(row).collect(), total }
    }
}

/// Records that the survey has not kept are read again at each step, so long ones get few rows.
fn affordable_rows(log: &PhaseLog, end: u64) -> u64 {
    if end <= log.records.len() as u64 {
        return end;
    }
    let bytes: u64 = log.stretches.iter().map(|stretch| stretch.span.to - stretch.span.from).sum();
    REREAD_BYTES / (bytes / log.delivered.max(1)).max(1)
}
