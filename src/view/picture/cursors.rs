//! The reader's `start`, `pos` and `end`: a pointer and a label for each, in one row.

use super::{Canvas, svg};
use crate::i18n::grouped;
use crate::view::bytes::CursorKind;
use std::ops::Range;

/// The least space between a label and a pointer that is not its own.
const CLEARANCE: i32 = 10;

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
            let name = match cursor.kind {
                CursorKind::Start => "start ",
                CursorKind::Pos => "pos ",
                CursorKind::End => "end ",
                CursorKind::Examining => "",
            };
            let (before, after) =
                (if x < 0 { "◂ " } else { "" }, if x > width { " ▸" } else { "" });
            let text = format!("{before}{name}{}{after}", grouped(cursor.value));
            let room = svg::text_width(&text) * 8 / 7 + 12;
            labels.push(Label { x: x.clamp(0, width), text, room, is_moving });
        }
        labels.sort_by_key(|label| label.x);
        for (label, left) in labels.iter().zip(lay_out(&labels, width)) {
            let class = if label.is_moving { "value halo moving" } else { "value halo" };
            self.svg.text(class, left + 8, top + 12, &label.text);
        }
    }
}

/// Returns where each label begins. A label stands directly beside its pointer. Where pointers are
/// too close for that, their labels stand in a row beside them, in the pointers' order.
fn lay_out(labels: &[Label], width: i32) -> Vec<i32> {
    let mut groups: Vec<Range<usize>> = (0..labels.len()).map(|index| index..index + 1).collect();
    loop {
        // Each bit says whether one group stands to the left of its pointers.
        let mut choices = 0..1 << groups.len();
        if let Some(lefts) = choices.find_map(|sides| place(labels, &groups, sides, width)) {
            return lefts;
        }
        let gap = |&index: &usize| {
            let first = groups[index].start;
            labels[first].x - labels[first - 1].x
        };
        let Some(nearest) = (1..groups.len()).min_by_key(gap) else {
            let room: i32 = labels.iter().map(|label| label.room).sum();
            return in_a_row(labels, labels[0].x.min(width - room).max(0)).collect();
        };
        groups[nearest - 1].end = groups.remove(nearest).end;
    }
}

/// Returns `None` if a label would leave the picture, or come too near another group.
fn place(labels: &[Label], groups: &[Range<usize>], sides: u32, width: i32) -> Option<Vec<i32>> {
    let (mut lefts, mut free_from) = (Vec::new(), 0);
    for (index, group) in groups.iter().enumerate() {
        let group = &labels[group.clone()];
        let (first, last) = (group[0].x, group[group.len() - 1].x);
        let room: i32 = group.iter().map(|label| label.room).sum();
        let left = if sides >> index & 1 == 1 { first - room } else { last };
        if left.min(first) < free_from || left + room > width {
            return None;
        }
        free_from = last.max(left + room) + CLEARANCE;
        lefts.extend(in_a_row(group, left));
    }
    Some(lefts)
}

fn in_a_row(labels: &[Label], left: i32) -> impl Iterator<Item = i32> {
    labels.iter().scan(left, |next, label| Some(std::mem::replace(next, *next + label.room)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lefts(pointers: [i32; 3], rooms: [i32; 3], width: i32) -> Vec<i32> {
        let label = |(x, room)| Label { x, room, text: String::new(), is_moving: false };
        lay_out(&pointers.into_iter().zip(rooms).map(label).collect::<Vec<_>>(), width)
    }

    #[test]
    fn a_label_stands_beside_its_own_pointer() {
        assert_eq!(lefts([5, 300, 995], [60, 60, 60], 1000), [5, 300, 935]);
        assert_eq!(lefts([100, 130, 500], [60, 60, 60], 1000), [40, 130, 500]);
        // A gigabyte at full zoom-out: `start` and `pos` share a pointer, and `end` is near.
        assert_eq!(lefts([5, 5, 160], [60, 55, 120], 1240), [5, 65, 160]);
        assert_eq!(lefts([5, 5, 100], [60, 55, 120], 1240), [100, 160, 215]);
    }
}
