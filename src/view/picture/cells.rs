//! The bytes themselves, with their ruler and the marks that point at them.

use super::{CELL_HEIGHT, Canvas, Flag, svg, task_class};
use crate::findings::Id;
use crate::findings::audit::Harm;
use crate::i18n::glyphs::{self, Kind};
use crate::i18n::grouped;
use crate::view::bytes::{Cells, FileStrip};

/// Characters are not drawn in cells that are narrower than this.
const LEGIBLE: f64 = 6.0;

pub(super) fn mark_class(id: Id) -> &'static str {
    id.harm().map_or("misread", Harm::name)
}

impl<'a> Canvas<'a> {
    pub(super) fn draw_cells(&mut self) {
        let (byte_view, top) = (self.byte_view, self.rows.cells);
        for file in byte_view.files.iter().filter(|file| file.length > 0 || file.count > 1) {
            let to =
                if file.count > 1 { file.cells.to } else { file.cells.from + file.length as f64 };
            self.svg.rect("cells", self.span(Cells { to, ..file.cells }), top, CELL_HEIGHT);
        }
        for reading in self.tinted() {
            self.svg.rect(
                &format!("tint {}", task_class(reading.task)),
                self.span(reading.cells),
                top,
                CELL_HEIGHT,
            );
        }
        for reading in byte_view.readings.iter().filter(|reading| reading.is_current) {
            let class = if reading.span.kind.is_delivered() { "fresh" } else { "fresh dropped" };
            self.svg.rounded(
                &format!("{class} {}", task_class(reading.task)),
                self.span(reading.cells),
                top,
                CELL_HEIGHT,
            );
        }
        self.draw_marks();
        if let Some(&(cell, _)) = self.run_view.inspected.as_ref() {
            self.svg.rounded(
                "inspected",
                self.span(Cells { from: cell as f64, to: cell as f64 + 1.0 }),
                top - 2,
                CELL_HEIGHT + 4,
            );
        }
        self.svg.next_layer();
        for file in byte_view.files.iter().filter(|file| file.count == 1) {
            self.draw_ruler(file);
            self.draw_glyphs(file);
        }
    }

    /// Frames the evidence of each finding, and names it below where there is room.
    fn draw_marks(&mut self) {
        let width = self.options.width as i32;
        let mut marks: Vec<((i32, i32), Id)> =
            self.marks().map(|&(cells, id)| (self.span(cells), id)).collect();
        marks.retain(|&((left, right), _)| right > 0 && left < width);
        marks.sort_by_key(|&((left, _), _)| left);
        let mut free_from = 0;
        for (across, id) in marks {
            let class = mark_class(id);
            self.svg.rect(&format!("fault {class}"), across, self.rows.cells, CELL_HEIGHT);
            let kind = id.harm().map_or(id.name(), Harm::name);
            let label = self.say(&message!("picture.fault", kind = kind));
            let room = svg::text_width(&label) * 8 / 7;
            let left = across.0.min(width - room).max(0);
            if left >= free_from {
                self.svg.text(&format!("verdict {class}"), left, self.rows.cursors + 12, &label);
                free_from = left + room;
            }
        }
    }

    pub(super) fn marks(&self) -> impl Iterator<Item = &'a (Cells, Id)> + use<'a> {
        self.run_view.verdict.iter().flat_map(|verdict| &verdict.marks)
    }

    fn draw_ruler(&mut self, file: &FileStrip) {
        let window = self.byte_view.window;
        let offset_at = |cell: u64| ((cell as f64 - file.cells.from) as u64).min(file.length);
        let (first, last) = (offset_at(window.from), offset_at(window.to()));
        let room = f64::from(svg::text_width(&grouped(last as i64)) + 44);
        let every = ((room / self.scale) as u64).next_power_of_two();
        for index in first.div_ceil(every)..last.div_ceil(every) {
            let (x, label) =
                (self.x(file.cells.from + (index * every) as f64), grouped((index * every) as i64));
            if x + svg::text_width(&label) + 4
                <= self.x(file.cells.to).min(self.options.width as i32) + 8
            {
                self.svg.line("tick", (x, self.rows.ruler + 4), (x, self.rows.cells));
                self.svg.text("offset", x + 3, self.rows.cells - 4, &label);
            }
        }
    }

    fn draw_glyphs(&mut self, file: &FileStrip) {
        let top = self.rows.cells;
        let size = match self.scale {
            12.0.. => "wide",
            9.0.. => "narrow",
            _ => "tiny",
        };
        let mut offset = file.bytes_from;
        for glyph in glyphs::glyphs(&file.bytes) {
            let (from, bytes) = (
                file.cells.from + offset as f64,
                &file.bytes[(offset - file.bytes_from) as usize..][..glyph.bytes],
            );
            offset += glyph.bytes as u64;
            let (left, right) = self.span(Cells { from, to: from + glyph.bytes as f64 });
            let middle = (left + right) / 2;
            // The bytes beside the window may be the ends of characters.
            if from + glyph.bytes as f64 <= self.byte_view.window.from as f64
                || from >= self.byte_view.window.to() as f64
            {
                continue;
            }
            if self.scale < LEGIBLE {
                if bytes == b"\n" {
                    self.svg.line("tick", (right, top + 8), (right, top + CELL_HEIGHT - 8));
                }
                continue;
            }
            let kind = match glyph.kind {
                Kind::Character => "",
                Kind::Space => " space",
                Kind::Control => " control",
                Kind::Hidden => " hidden",
                Kind::Invalid => " invalid",
            };
            if glyph.bytes > 1 || matches!(glyph.kind, Kind::Hidden | Kind::Invalid) {
                self.svg.rounded(
                    &format!("character{kind}"),
                    (left + 1, right - 1),
                    top + 2,
                    CELL_HEIGHT - 4,
                );
            }
            let shows_hex = glyph.bytes > 1 && self.scale >= 12.0;
            let size = if glyph.bytes > 1 { "wide" } else { size };
            self.svg.text(
                &format!("glyph {size}{kind}"),
                middle,
                top + if shows_hex { 18 } else { 22 },
                &glyph.text,
            );
            for (index, byte) in bytes.iter().enumerate().filter(|_| shows_hex) {
                self.svg.text(
                    "hex small",
                    self.x(from + index as f64 + 0.5),
                    top + 28,
                    &format!("{byte:02X}"),
                );
            }
        }
    }

    /// A right answer is labelled above the bytes and a wrong one below, so that they never meet.
    pub(super) fn draw_flags(&mut self) {
        for Flag { bytes, label, class } in &self.options.flags {
            let Some(file) = self.byte_view.files.iter().find(|file| file.file == bytes.file)
            else {
                continue;
            };
            let [from, to] =
                [bytes.start, bytes.end()].map(|at| self.x(file.cells.from + at as f64));
            self.svg.rounded(&format!("flagged {class}"), (from, to), self.rows.cells, CELL_HEIGHT);
            let is_in_sight = to > 0 && from < self.options.width as i32;
            let Some(label) = label.as_ref().filter(|_| is_in_sight) else { continue };
            // Neither covers the cursors, which are the evidence.
            let top = if *class == "right" { self.rows.cells - 17 } else { self.rows.blocks };
            self.svg.line(&format!("stem {class}"), (from, top), (from, self.rows.cells));
            let width = svg::text_width(label) + 12;
            let left = from.min(self.options.width as i32 - width).max(0);
            self.svg.rounded(&format!("flag {class}"), (left, left + width), top, 17);
            self.svg.text("on-band", left + 6, top + 13, label);
        }
    }
}
