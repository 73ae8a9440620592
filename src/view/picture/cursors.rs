//! The reader's `start`, `pos` and `end`: a pointer and a label for each, in one row.

use super::{Canvas, svg};
use crate::i18n::grouped;
use crate::view::bytes::CursorKind;

#[derive(Clone)]
struct Label {
    x: i32,
    text: String,
    /// With a margin on each side, in which a pointer fits.
    room: i32,
    is_moving: bool,
}

impl Canvas<'_> {
    /// The label of a cursor that is out of sight waits at the edge.
    pub(super) fn draw_cursors(&mut self) {
        let (top, width) = (self.rows.cursors, self.options.width as i32);
        if let Some(buffered) = self.byte_view.buffered {
            self.svg.rect("buffered", self.span(buffered), top - 3, 2);
        }
        let mut labels = Vec::new();
        for cursor in &self.byte_view.cursors {
            let x = self.x(cursor.cell);
            let is_moving = matches!(cursor.kind, CursorKind::Pos | CursorKind::Examining);
            if self.is_in_sight(x) {
                self.svg.pointer(if is_moving { "cursor moving" } else { "cursor" }, x, top);
            }
            let name = ["start ", "pos ", "end ", ""][cursor.kind as usize];
            let (before, after) =
                (if x < 0 { "◂ " } else { "" }, if x > width { " ▸" } else { "" });
            let text = [before, name, &grouped(cursor.value), after].concat();
            let room = svg::text_width(&text) * 8 / 7 + 12;
            labels.push(Label { x: x.clamp(0, width), text, room, is_moving });
        }
        labels.sort_by_key(|label| label.x as u64);
        for (label, left) in labels.iter().zip(lay_out(&labels, width)) {
            let class = if label.is_moving { "value halo moving" } else { "value halo" };
            self.svg.text(class, left + 8, top + 12, &label.text);
        }
    }
}

/// Where each label begins: in order, near its own pointer, and over none if the row has room.
fn lay_out(labels: &[Label], width: i32) -> Vec<i32> {
    let mut pointers: Vec<i32> = labels.iter().map(|label| label.x).collect();
    let mut lefts = rightmost(labels, &pointers, width);
    if lefts.first().is_some_and(|&left| left < 0) {
        pointers.clear();
        lefts = rightmost(labels, &pointers, width);
    }
    let mut free_from = 0;
    for (index, (&Label { x, room, .. }, left)) in labels.iter().zip(&mut lefts).enumerate() {
        let next = labels.get(index + 1).map_or(width, |next| next.x);
        let wanted = if x + room > next { x - room } else { x };
        *left = wanted.min(*left).max(free_from);
        while let Some(pointer) = covered(&pointers, *left, room) {
            *left = pointer;
        }
        free_from = *left + room;
    }
    lefts
}

/// How far right each label may begin, and still leave room for those after it.
fn rightmost(labels: &[Label], pointers: &[i32], width: i32) -> Vec<i32> {
    let (mut lefts, mut left) = (vec![0; labels.len()], width);
    for (index, label) in labels.iter().enumerate().rev() {
        left -= label.room;
        while let Some(pointer) = covered(pointers, left, label.room) {
            left = pointer - label.room;
        }
        lefts[index] = left;
    }
    lefts
}

fn covered(pointers: &[i32], left: i32, room: i32) -> Option<i32> {
    pointers.iter().copied().find(|&x| left < x && x < left + room)
}
