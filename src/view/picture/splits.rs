//! The rows about storage: blocks, splits, a compressed file's stored bytes, and the overview.

use super::cells::mark_class;
use super::{Canvas, svg, task_class, task_shape};
use crate::i18n::glyphs;
use crate::i18n::size;
use crate::view::bytes::{Band, Cells, FileStrip, State};

const BAND_HEIGHT: i32 = 22;
const STORED_HEIGHT: i32 = 16;
/// Narrower than this, blocks and boundaries are not drawn one by one.
const NARROWEST: f64 = 5.0;

/// The number of cells that one stored byte takes.
fn stretch(file: &FileStrip) -> f64 {
    if file.compressed.is_some() {
        (file.cells.to - file.cells.from) / file.stored_length as f64
    } else {
        1.0
    }
}

fn stored_cells(file: &FileStrip, from: u64, to: u64) -> Cells {
    Cells {
        from: file.cells.from + from as f64 * stretch(file),
        to: file.cells.from + to as f64 * stretch(file),
    }
}

fn band_class(band: &Band) -> &'static str {
    band.task.map_or("unsorted", task_class)
}

impl Canvas<'_> {
    fn file_labels(&self, file: &FileStrip) -> Vec<String> {
        let path = glyphs::visible(file.path.as_bytes(), 60);
        let full = match () {
            _ if file.count > 1 => return Vec::new(),
            _ if file.is_directory => message!("picture.directory", path = &path),
            _ if file.is_unused => message!("picture.unused", path = &path),
            _ => message!("picture.file", path = &path, size = size(file.stored_length)),
        };
        vec![self.say(&full), path]
    }

    pub(super) fn draw_blocks(&mut self) {
        let (byte_view, top) = (self.byte_view, self.rows.blocks);
        for file in byte_view.files.iter().filter(|file| file.cells.from < file.cells.to) {
            let (names, block_cells) =
                (self.file_labels(file), byte_view.block_size as f64 * stretch(file));
            let blocks = file.stored_length.div_ceil(byte_view.block_size);
            if blocks <= 1 || file.count > 1 || block_cells * self.scale < NARROWEST {
                self.svg.rect("block", self.span(file.cells), top, 16);
                self.label("note", self.span(file.cells), top + 12, &names);
                continue;
            }
            let index_at = |cell: u64| ((cell as f64 - file.cells.from) / block_cells) as u64;
            for index in
                index_at(byte_view.window.from)..blocks.min(index_at(byte_view.window.to()) + 1)
            {
                let start = index * byte_view.block_size;
                let (left, right) = self.span(stored_cells(
                    file,
                    start,
                    file.stored_length.min(start + byte_view.block_size),
                ));
                self.svg.rect("block", (left + 1, right - 1), top, 16);
                let block = self.say(&message!("picture.block", index = index));
                self.label(
                    "note",
                    (left, right),
                    top + 12,
                    &[format!("{} · {block}", names[1]), block, index.to_string()],
                );
            }
        }
    }

    pub(super) fn draw_bands(&mut self) {
        let top = self.rows.bands;
        for band in self
            .byte_view
            .bands
            .iter()
            .filter(|band| band.state != State::Uncut || self.options.shows_uncut)
        {
            let (left, right) = self.span(band.cells);
            let across = if right - left > 4 { (left + 1, right - 1) } else { (left, right) };
            let state = match band.state {
                State::Uncut => "uncut",
                State::Current => "current",
                State::Waiting | State::Done => "",
            };
            self.svg.rounded(
                &format!("band {} {state}", band_class(band)),
                across,
                top,
                BAND_HEIGHT,
            );
            let split = self.say(&message!("picture.split", split = band.split));
            let range = self.say(&message!(
                "picture.range",
                first = band.chunk.start,
                last = band.chunk.end().max(1) - 1,
                length = band.chunk.length
            ));
            let labels = match band.task {
                Some(task) => {
                    let map = format!(
                        "{} {}",
                        task_shape(task),
                        self.say(&message!("picture.map", task = task))
                    );
                    let both = format!("{split} → {map}");
                    vec![
                        format!("{split} · {range} → {map}"),
                        both,
                        map,
                        format!("{}{task}", task_shape(task)),
                    ]
                }
                None => vec![format!("{split} · {range}"), split, band.split.to_string()],
            };
            self.label(
                if band.state == State::Uncut { "note" } else { "on-band" },
                across,
                top + 15,
                &labels,
            );
        }
    }

    /// Where a split begins inside a file, a line runs down through all that is stored so.
    pub(super) fn draw_boundaries(&mut self) {
        for band in self.byte_view.bands.iter().filter(|band| band.chunk.start > 0) {
            let x = self.x(band.cells.from);
            let is_wide = (band.cells.to - band.cells.from) * self.scale >= NARROWEST
                || self.byte_view.bands.len() < 50;
            if is_wide && (band.state != State::Uncut || self.options.shows_uncut) {
                let is_stored = self
                    .byte_view
                    .files
                    .iter()
                    .any(|file| file.file == band.chunk.file && file.compressed.is_some());
                let bottom = match () {
                    _ if is_stored => self.rows.stored + STORED_HEIGHT,
                    // Many lines would strike through the labels below.
                    _ if (band.cells.to - band.cells.from) * self.scale < 60.0
                        && self.byte_view.bands.len() > 8 =>
                    {
                        self.rows.cursors - 4
                    }
                    _ => self.rows.bottom,
                };
                self.svg.line(
                    if band.state == State::Uncut { "boundary uncut" } else { "boundary" },
                    (x, self.rows.bands),
                    (x, bottom),
                );
            }
        }
    }

    /// Stored bytes above decoded ones, with a line from each mark to where its data comes out.
    pub(super) fn draw_stored(&mut self) {
        let (top, ruler) = (self.rows.stored, self.rows.ruler);
        for file in self.byte_view.files.iter().filter(|file| file.count == 1) {
            let Some(stored) = &file.compressed else { continue };
            let across = self.span(file.cells);
            self.svg.rect("stored", across, top, STORED_HEIGHT);
            if stretch(file) * self.scale >= 11.0 {
                for (offset, byte) in (stored.bytes_from..).zip(&stored.bytes) {
                    let (left, right) = self.span(stored_cells(file, offset, offset + 1));
                    self.svg.text("hex", (left + right) / 2, top + 11, &format!("{byte:02X}"));
                }
            }
            let visible = (across.0.max(0), across.1.min(self.options.width as i32));
            let (mut widest_gap, mut free_from) = ((0, 0), visible.0);
            let mut end_gap = |left: i32, right: i32| {
                if left - free_from > widest_gap.1 - widest_gap.0 {
                    widest_gap = (free_from, left);
                }
                free_from = right;
            };
            for mark in &stored.marks {
                let x = self.x(stored_cells(file, mark.stored_bit / 8, 0).from);
                let decoded = self.x(file.cells.from + mark.decoded_offset as f64);
                self.svg.rect("mark", (x - 1, x + 2), top - 2, STORED_HEIGHT + 3);
                if self.is_in_sight(x) && self.is_in_sight(decoded) {
                    self.svg.line("link", (x, top + STORED_HEIGHT), (decoded, ruler + 2));
                    end_gap(x.min(decoded), x.max(decoded));
                }
                self.svg.line("link", (decoded, ruler + 2), (decoded, self.rows.cursors - 4));
            }
            end_gap(visible.1, visible.1);
            let codec = stored.codec.simple_name();
            let caption = |brief: bool| {
                self.say(&message!(
                    "picture.decoded",
                    codec = codec,
                    splittable = stored.codec.is_splittable(),
                    stored = size(file.stored_length),
                    brief = brief
                ))
            };
            // Between the marks' lines, unless they stand too close for any label.
            let has_gap = widest_gap.1 - widest_gap.0 > svg::text_width(codec) + 10;
            let labels = [caption(false), caption(true), codec.to_owned()];
            self.label("note halo", if has_gap { widest_gap } else { visible }, ruler - 4, &labels);
        }
    }

    pub(super) fn draw_overview(&mut self) {
        let byte_view = self.byte_view;
        for file in byte_view.files.iter().filter(|file| file.cells.from < file.cells.to) {
            self.svg.rect("block", self.span(file.cells), 2, 14);
        }
        self.svg.next_layer();
        for reading in self.tinted() {
            self.svg.rect(
                &format!("tint {}", task_class(reading.task)),
                self.span(reading.cells),
                2,
                14,
            );
        }
        self.svg.next_layer();
        for band in byte_view.bands.iter().filter(|band| band.state != State::Uncut) {
            let (left, right) = self.span(band.cells);
            self.svg.rect(&format!("band {}", band_class(band)), (left, right - 1), 13, 3);
        }
        for &(cells, id) in self.marks() {
            self.svg.rect(&format!("fault {}", mark_class(id)), self.span(cells), 3, 10);
        }
        self.svg.next_layer();
        for file in byte_view.files.iter().filter(|file| file.count == 1) {
            self.label("note small", self.span(file.cells), 11, &self.file_labels(file));
        }
        let window = self.run_view.bytes.window;
        let (left, right) = self
            .span(Cells { from: window.from as f64, to: window.to().min(byte_view.total) as f64 });
        self.svg.rounded("window", (left - 1, right.max(left + 4) + 1), 1, 16);
    }
}
