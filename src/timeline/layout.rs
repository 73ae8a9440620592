//! Lays the input files end to end in one row of cells, with one cell for each byte.

use super::Timeline;
use crate::hadoop::input::split::FileSplit;
use crate::hadoop::io::compress::CompressedFile;
use crate::scenario::keys::Format;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// Neighbours narrower than this part of the window are drawn as one.
pub const FINEST: f64 = 1.0 / 120.0;
/// Cells between two files.
const GAP: u64 = 2;
/// Room for an empty file or a directory.
const EMPTY_CELLS: u64 = 8;
/// A short text grows when it is compressed. So many stored bytes may share a cell, so that the
/// text is drawn large enough to read.
const STORED_PER_CELL: u64 = 3;
/// How far a compressed file is decoded ahead of the survey.
const DECODED_AHEAD: u64 = 16 * 1024;

/// The cells that are in sight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Window {
    pub from: u64,
    pub cells: u64,
}

impl Window {
    pub fn to(self) -> u64 {
        self.from.saturating_add(self.cells)
    }
}

/// Cells, which are fractions where stored bytes are scaled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cells {
    pub from: f64,
    pub to: f64,
}

/// The layout, and the stage of the survey for which it holds.
#[derive(Default)]
pub struct Cache(Option<(u64, Rc<Layout>)>);

pub struct Layout {
    /// In the order of `FileSystem::entries`.
    pub files: Vec<FileLayout>,
    pub total: u64,
}

pub struct FileLayout {
    /// The cell of offset 0.
    pub at: u64,
    pub cells: u64,
    /// Of the bytes that readers see.
    pub length: u64,
    stored_length: u64,
    /// By their start, each with its task.
    pub chunks: Vec<(FileSplit, usize)>,
    /// If a reader decompresses it.
    pub compressed: Option<Rc<CompressedFile>>,
}

impl FileLayout {
    pub fn cells(&self, from: u64, to: u64) -> Cells {
        Cells { from: self.at as f64 + from as f64, to: self.at as f64 + to as f64 }
    }

    pub fn stored_cell(&self, offset: u64) -> f64 {
        let scale = if self.compressed.is_some() {
            self.cells as f64 / self.stored_length as f64
        } else {
            1.0
        };
        self.at as f64 + offset as f64 * scale
    }

    /// The split of an empty file has all the room that the file has.
    pub fn chunk_cells(&self, chunk: &FileSplit) -> Cells {
        if self.stored_length == 0 {
            return self.cells(0, self.cells);
        }
        Cells { from: self.stored_cell(chunk.start), to: self.stored_cell(chunk.end()) }
    }
}

impl Layout {
    /// The file at or before a cell, and the offset in it.
    pub fn locate(&self, cell: u64) -> Option<(usize, u64)> {
        let file =
            self.files.partition_point(|file_layout| file_layout.at <= cell).checked_sub(1)?;
        Some((file, cell - self.files[file].at))
    }

    pub fn clamp(&self, window: Window) -> Window {
        Window {
            from: window.from.min(self.total.saturating_sub(window.cells)),
            cells: window.cells.max(1),
        }
    }
}

impl Timeline {
    pub fn layout(&self) -> Rc<Layout> {
        let stage = self.survey.slices;
        let cache = &mut self.layout.borrow_mut().0;
        // Once the splits are known, only decoding more of a compressed file can change it.
        let is_fixed = |(made, layout): &(u64, Rc<Layout>)| {
            *made > 0 && layout.files.iter().all(|file_layout| file_layout.compressed.is_none())
        };
        match cache {
            Some(cached) if cached.0 == stage || is_fixed(cached) => cached.1.clone(),
            _ => cache.insert((stage, self.lay_out().into())).1.clone(),
        }
    }

    fn lay_out(&self) -> Layout {
        let fs = &self.job().fs;
        let mut chunks = vec![Vec::new(); fs.entries.len()];
        for (task, split) in self.survey.runner.splits.iter().enumerate() {
            split.chunks.iter().for_each(|&chunk| chunks[chunk.file].push((chunk, task)));
        }
        let mut reached = vec![0; fs.entries.len()];
        for stretch in self.survey.maps().iter().flat_map(|log| &log.stretches) {
            reached[stretch.span.file] = stretch.span.to.max(reached[stretch.span.file]);
        }
        let decompresses = self.job().format() != Ok(Format::WholeFile);
        let mut next = 0u64;
        let file_layout = |(file, mut chunks): (usize, Vec<(FileSplit, usize)>)| {
            let status = &fs.entries[file];
            chunks.sort_by_key(|(chunk, _)| chunk.start);
            let is_read = decompresses && !chunks.is_empty() && status.length > 0;
            let compressed = is_read.then(|| fs.compressed(file).ok().flatten().cloned()).flatten();
            let length = compressed.as_ref().map_or(status.length, |decoded| {
                decoded.decoded_length(reached[file] + DECODED_AHEAD)
            });
            // A directory whose files follow needs no room of its own.
            let cells = match length.max(status.length.div_ceil(STORED_PER_CELL)) {
                0 if status.is_directory() && chunks.is_empty() => 0,
                0 => EMPTY_CELLS,
                cells => cells,
            };
            let at = next;
            next = at.saturating_add(if cells > 0 { cells + GAP } else { 0 });
            FileLayout { at, cells, length, stored_length: status.length, chunks, compressed }
        };
        let files = chunks.into_iter().enumerate().map(file_layout).collect();
        Layout { files, total: next.saturating_sub(GAP) }
    }
}
