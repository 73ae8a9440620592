//! Fills a [`ByteView`] for one position and one window.

use super::{
    Band, ByteView, Cells, Cursor, CursorKind, DETAIL_CELLS, FINEST, FileStrip, Reading, State,
    Stored, Window,
};
use crate::timeline::layout::{FileLayout, Layout};
use crate::timeline::position::{Phase, Position};
use crate::timeline::recorder::TaskState;
use crate::timeline::{Timeline, TimelineError};

/// Bytes beyond the window, so that a character cut by its edge can be decoded.
const MARGIN: u64 = 3;
/// A faulty reader makes many tasks read the same bytes. No more than these can be told apart.
const MOST_ALIKE: usize = 8;

impl Timeline {
    /// The window moved, if need be, so that it shows what the step is about.
    pub fn follow(&self, at: Position, window: Window) -> Result<Window, TimelineError> {
        let (layout, steps) = (self.layout(), self.steps_at(at)?);
        let state = &steps[at.step].state;
        let cell = |file: usize, offset| layout.files[file].at.saturating_add(offset);
        let stored = |file: usize, offset| layout.files[file].stored_cell(offset) as u64;
        let (first, last) = match (at.phase, &state.reader, state.examining) {
            (Phase::Map(_), Some(reader), _) => {
                let span = state.passed.last().filter(|span| span.file == reader.file);
                (
                    cell(reader.file, span.map_or(reader.offset, |span| span.from)),
                    cell(reader.file, reader.offset),
                )
            }
            (Phase::Map(_), ..) if !state.passed.is_empty() => {
                let span = state.passed[state.passed.len() - 1];
                (cell(span.file, span.from), cell(span.file, span.to))
            }
            (Phase::Map(task), ..) => {
                let Some(chunk) = self.survey.runner.splits[task].chunks.first() else {
                    return Ok(layout.clamp(window));
                };
                (stored(chunk.file, chunk.start), stored(chunk.file, chunk.start))
            }
            (_, _, Some((file, offset))) => (stored(file, offset), stored(file, offset)),
            (Phase::Submit, ..) => (0, 0),
            _ => return Ok(layout.clamp(window)),
        };
        let margin = window.cells / 12;
        let fits = last.saturating_sub(first) <= window.cells - 2 * margin;
        let first = if fits { first } else { last - window.cells * 2 / 3 };
        let in_sight = first >= window.from + margin / 2 && last + margin <= window.to()
            || !fits && (window.from..window.to()).contains(&last);
        let before = if first == last { window.cells / 4 } else { margin };
        Ok(layout.clamp(if in_sight {
            window
        } else {
            Window { from: first.saturating_sub(before), ..window }
        }))
    }

    pub fn byte_view(&self, at: Position, window: Window) -> Result<ByteView, TimelineError> {
        self.build_byte_view(at, window, window.cells <= DETAIL_CELLS, at.phase)
    }

    /// All the files at once, without detail.
    pub fn overview(&self, at: Position) -> Result<ByteView, TimelineError> {
        // It does not tell waiting splits from finished ones, so neighbours can always be joined.
        let bands_at = if at.phase == Phase::Submit { at.phase } else { Phase::End };
        self.build_byte_view(
            at,
            Window { from: 0, cells: self.layout().total.max(1) },
            false,
            bands_at,
        )
    }

    fn build_byte_view(
        &self,
        at: Position,
        window: Window,
        in_detail: bool,
        bands_at: Phase,
    ) -> Result<ByteView, TimelineError> {
        let (layout, steps) = (self.layout(), self.steps_at(at)?);
        let state = &steps[at.step].state;
        let mut byte_view = ByteView {
            window,
            total: layout.total,
            block_size: self.job().fs.block_size,
            ..ByteView::default()
        };
        let first = layout.locate(window.from).map_or(0, |(file, _)| file);
        for (file, file_layout) in layout
            .files
            .iter()
            .enumerate()
            .skip(first)
            .take_while(|(_, file_layout)| file_layout.at < window.to())
        {
            let cells = file_layout.cells(0, file_layout.cells);
            match byte_view.files.last_mut() {
                Some(last) if is_fine(window, last.cells, cells) => {
                    (last.cells.to, last.count) = (cells.to, last.count + 1)
                }
                _ => byte_view.files.push(self.file_strip(
                    file,
                    file_layout,
                    at.phase,
                    window,
                    in_detail,
                )?),
            }
            self.add_bands(file_layout, bands_at, state, &mut byte_view);
        }
        let earlier = if in_detail {
            self.detailed_readings(window)?.to_vec()
        } else {
            self.rough_readings(&layout, window)
        };
        // The file and the offset at which the round has begun to read.
        let read_first = steps.last().and_then(|last| last.state.passed.first());
        let read_first = read_first.map(|span| (span.file, span.from));
        let reader = steps[0].state.reader.as_ref().map(|reader| (reader.file, reader.offset));
        let round_began = if at.leg == 0 { reader.or(read_first) } else { read_first };
        for mut reading in earlier
            .into_iter()
            .filter(|reading| (Phase::Map(reading.task), reading.round) < (at.phase, at.round))
        {
            // A stretch of many rounds may reach past the present.
            if let (true, Some((file, offset))) =
                (Phase::Map(reading.task) == at.phase && !in_detail, round_began)
                && file == reading.span.file
                && (reading.span.from..reading.span.to).contains(&offset)
            {
                reading.cells.to = layout.files[reading.span.file].cells(0, offset).to;
            }
            let is_piled = byte_view
                .readings
                .iter()
                .nth_back(MOST_ALIKE - 1)
                .is_some_and(|other| other.cells == reading.cells);
            match byte_view.readings.last_mut() {
                _ if is_piled => {}
                Some(last)
                    if !in_detail
                        && last.task != reading.task
                        && is_fine(window, last.cells, reading.cells) =>
                {
                    (last.cells.to, last.past_end) = (last.cells.to.max(reading.cells.to), None);
                }
                _ => byte_view.readings.push(reading),
            }
        }
        self.add_present(&layout, at, state, &mut byte_view);
        Ok(byte_view)
    }

    fn file_strip(
        &self,
        file: usize,
        file_layout: &FileLayout,
        phase: Phase,
        window: Window,
        in_detail: bool,
    ) -> Result<FileStrip, TimelineError> {
        let status = &self.job().fs.entries[file];
        let (from, to) = (window.from.saturating_sub(file_layout.at), window.to() - file_layout.at);
        let read_stored = |from: u64, to: u64| {
            status.read(from, if in_detail { (to - from) as usize } else { 0 })
        };
        let bytes_from = from.saturating_sub(MARGIN);
        let (bytes, compressed) = match &file_layout.compressed {
            None => (read_stored(bytes_from, to + MARGIN)?, None),
            Some(compressed) => {
                let stored = |offset: u64| {
                    (offset as f64 * status.length as f64 / file_layout.cells as f64) as u64
                };
                let mut marks = compressed.marks();
                let near = |cell: f64| (window.from as f64..=window.to() as f64).contains(&cell);
                marks.retain(|mark| {
                    near(file_layout.stored_cell(mark.stored_bit / 8))
                        || near(file_layout.cells(mark.decoded_offset, 0).from)
                });
                let stride = marks.len().div_ceil(200).max(1);
                let marks = marks.into_iter().step_by(stride).collect();
                let stored_bytes = read_stored(stored(from), stored(to) + 1)?;
                let bytes = if in_detail {
                    // While the survey runs, more can be decoded than the layout has room for.
                    let end = (to + MARGIN).min(file_layout.length);
                    compressed.decoded_bytes(bytes_from, end.saturating_sub(bytes_from) as usize)
                } else {
                    Vec::new()
                };
                (
                    bytes,
                    Some(Stored {
                        codec: compressed.codec(),
                        marks,
                        bytes_from: stored(from),
                        bytes: stored_bytes,
                    }),
                )
            }
        };
        Ok(FileStrip {
            file,
            path: status.path.clone(),
            cells: file_layout.cells(0, file_layout.cells),
            count: 1,
            is_directory: status.is_directory(),
            is_unused: phase != Phase::Submit && file_layout.chunks.is_empty(),
            stored_length: status.length,
            length: file_layout.length,
            bytes_from,
            bytes,
            compressed,
        })
    }

    fn add_bands(
        &self,
        file_layout: &FileLayout,
        phase: Phase,
        state: &TaskState,
        byte_view: &mut ByteView,
    ) {
        let (window, splits) = (byte_view.window, &self.survey.runner.splits);
        let is_cutting = phase == Phase::Submit && !state.splits_sorted;
        let first = file_layout
            .chunks
            .partition_point(|(chunk, _)| file_layout.chunk_cells(chunk).to < window.from as f64);
        for &(chunk, task) in &file_layout.chunks[first..] {
            let (cells, split) = (file_layout.chunk_cells(&chunk), splits[task].number);
            if cells.from > window.to() as f64 {
                break;
            }
            let band_state = match phase {
                _ if is_cutting && split >= state.splits_cut => State::Uncut,
                _ if is_cutting && split + 1 == state.splits_cut => State::Current,
                _ if phase == Phase::Map(task) => State::Current,
                _ if phase > Phase::Map(task) => State::Done,
                _ => State::Waiting,
            };
            match byte_view.bands.last_mut() {
                Some(last) if last.state == band_state && is_fine(window, last.cells, cells) => {
                    (last.cells.to, last.count) = (cells.to, last.count + 1)
                }
                _ => byte_view.bands.push(Band {
                    cells,
                    count: 1,
                    chunk,
                    split,
                    task: (!is_cutting).then_some(task),
                    state: band_state,
                }),
            }
        }
    }

    /// What this round has read, and where the reader or `getSplits` stands.
    fn add_present(
        &self,
        layout: &Layout,
        at: Position,
        state: &TaskState,
        byte_view: &mut ByteView,
    ) {
        if let Some((file, offset)) = state.examining.filter(|_| !state.splits_sorted) {
            byte_view.cursors.push(Cursor {
                kind: CursorKind::Examining,
                cell: layout.files[file].stored_cell(offset),
                value: offset as i64,
            });
        }
        let Phase::Map(task) = at.phase else { return };
        // A program's reader makes its own key, which need not be that of the last line it has read.
        let line_reader = state.reader.as_ref().filter(|_| self.job().format().is_ok());
        for &span in &state.passed {
            // The line's own key, until a reader further out gives map() another.
            let key = state
                .record
                .as_ref()
                .map(|record| &record.0)
                .or(line_reader.and_then(|reader| reader.key.as_ref()))
                .filter(|_| span.kind.is_delivered());
            byte_view.readings.push(Reading {
                is_current: true,
                ..self.reading_of(layout, task, span, at.round, key.cloned())
            });
        }
        let Some(reader) = &state.reader else { return };
        let file_layout = &layout.files[reader.file];
        let here = file_layout.cells(reader.offset, reader.offset).from;
        // In a compressed file `end` is a place in the stored bytes, while `pos` counts decoded ones.
        let start = if file_layout.compressed.is_some() {
            here - (reader.pos.max(reader.start) - reader.start) as f64
        } else {
            file_layout.stored_cell(reader.start as u64)
        };
        byte_view.cursors.push(Cursor {
            kind: CursorKind::Start,
            cell: start,
            value: reader.start,
        });
        if file_layout.compressed.is_none() {
            byte_view.cursors.push(Cursor {
                kind: CursorKind::End,
                cell: file_layout.stored_cell(reader.end as u64),
                value: reader.end,
            });
        }
        if reader.pos >= reader.start || reader.key.is_some() {
            byte_view.cursors.push(Cursor { kind: CursorKind::Pos, cell: here, value: reader.pos });
        }
        byte_view.buffered = Some(file_layout.cells(reader.buffered.0, reader.buffered.1))
            .filter(|cells| cells.from < cells.to);
    }
}

/// Whether `next` follows `last` so closely that the two are too narrow to tell apart.
fn is_fine(window: Window, last: Cells, next: Cells) -> bool {
    next.from >= last.from && next.to - last.from < window.cells as f64 * FINEST
}
