//! Pairs, groups and output lines as small boxes that can be clicked.

use super::layout::{self, Area, Font};
use super::{Canvas, partition_class, progress_class};
use crate::view::shuffle::{Chip, Focused, Progress, Relation, ShuffleItem};
use std::ops::Range;

/// From one row of chips to the next.
pub const ROW: i32 = 21;
const HEIGHT: i32 = 18;
const GAP: i32 = 3;
const PADDING: i32 = 4;

/// One place in a flow: a chip, or the number of chips that are left out.
enum Slot<'a> {
    Chip(&'a Chip),
    More(u64),
}

impl Canvas<'_> {
    /// A pair names its partition on a tab, so that colour is not the only sign of it.
    fn tab_width(&self, chip: &Chip) -> i32 {
        let has_tab = self.view.settings.reducers > 1 && matches!(chip.item, ShuffleItem::Pair(_));
        if has_tab { tab_width(chip.partition) } else { 0 }
    }

    pub(super) fn tab(&mut self, partition: u32, progress: Progress, x: i32, y: i32) -> i32 {
        let (width, state) = (tab_width(partition), progress_class(progress));
        let class = format!("sh-tab {} {state}", partition_class(partition));
        self.svg.rounded(&class, (x, x + width), y, HEIGHT);
        let class = format!("sh-data sh-middle sh-on-tab {state}");
        self.svg.text(&class, x + width / 2, y + 13, &partition.to_string());
        width
    }

    fn slot_width(&self, slot: &Slot) -> i32 {
        match slot {
            Slot::Chip(chip) => self.tab_width(chip) + Font::DATA.width(&chip.label) + 2 * PADDING,
            Slot::More(count) => Font::DATA.width(&format!("+{count}")) + 2,
        }
    }

    /// Draws a chip of at most this width.
    pub(super) fn chip(&mut self, chip: &Chip, x: i32, y: i32, room: i32) {
        let (width, tab) = (self.slot_width(&Slot::Chip(chip)).min(room), self.tab_width(chip));
        let relation = match chip.relation {
            Relation::None => "",
            Relation::Related => " sh-related",
            Relation::Selected => " sh-related sh-selected",
        };
        let state = format!("{}{relation}", progress_class(chip.progress));
        let kind = if matches!(chip.item, ShuffleItem::Line { .. }) { " sh-line" } else { "" };
        let class = format!("sh-chip{kind} {} {state}", partition_class(chip.partition));
        self.svg.clickable(&class, &chip.item.to_string(), (x, x + width), y, HEIGHT);
        if tab > 0 {
            self.tab(chip.partition, chip.progress, x, y);
        }
        let label = Font::DATA.fit(&chip.label, width - tab - 2 * PADDING);
        self.svg.text(&format!("sh-data {state}"), x + tab + PADDING, y + 13, &label);
    }

    /// The slots of some of the chips, each with its x and its row. A chip that is alone between two
    /// counts is cut short, so that one row is always enough for it.
    fn pack<'a>(
        &self,
        chips: &'a Focused<Chip>,
        range: &Range<usize>,
        width: i32,
    ) -> Vec<(Slot<'a>, i32, i32, i32)> {
        let before = chips.rows.first + range.start as u64;
        let after = chips.rows.total - chips.rows.first - range.end as u64;
        let more = |count| (count > 0).then_some(Slot::More(count));
        let counts: i32 = [before, after]
            .into_iter()
            .filter_map(more)
            .map(|slot| self.slot_width(&slot) + GAP)
            .sum();
        let widest = if range.len() == 1 { width - counts } else { width };
        let shown = chips.rows.shown[range.clone()].iter().map(Slot::Chip);
        let (mut x, mut row) = (0, 0);
        let place = |slot| {
            let own = match slot {
                Slot::Chip(_) => self.slot_width(&slot).min(widest),
                Slot::More(_) => self.slot_width(&slot),
            };
            if x > 0 && x + own > width {
                (x, row) = (0, row + 1);
            }
            x += own + GAP;
            (slot, x - own - GAP, row, own)
        };
        more(before).into_iter().chain(shown).chain(more(after)).map(place).collect()
    }

    fn rows_of(&self, chips: &Focused<Chip>, range: &Range<usize>, width: i32) -> i32 {
        self.pack(chips, range, width).last().map_or(0, |&(_, _, row, _)| row + 1)
    }

    /// The rows that all of them would take.
    pub(super) fn rows_wanted(&self, chips: &Focused<Chip>, width: i32) -> i32 {
        self.rows_of(chips, &(0..chips.rows.shown.len()), width)
    }

    /// Fills rows with the chips around the focus, and counts the others. Gives the rest of the last row.
    pub(super) fn flow(&mut self, chips: &Focused<Chip>, area: Area) -> Area {
        let mut rest = Area { height: 0, width: 0, ..area };
        let (rows, all) = ((area.height + GAP) / ROW, 0..chips.rows.shown.len());
        if rows < 1 {
            return rest;
        }
        let fits = |range: &Range<usize>| self.rows_of(chips, range, area.width) <= rows;
        let range = if fits(&all) { all } else { layout::window(chips.focus, all.end, fits) };
        for (slot, x, row, width) in self.pack(chips, &range, area.width) {
            let (x, y) = (area.x + x, area.y + row * ROW);
            rest = Area {
                x: x + width + GAP,
                y,
                width: area.right() - x - width - GAP,
                height: HEIGHT,
            };
            match slot {
                Slot::Chip(chip) => self.chip(chip, x, y, width),
                Slot::More(count) => {
                    self.svg.text("sh-data sh-ahead", x + 1, y + 13, &format!("+{count}"))
                }
            }
        }
        rest
    }

    /// One chip on each row. The first and the last row count those that are left out beyond them.
    pub(super) fn list(&mut self, chips: &Focused<Chip>, area: Area) {
        let rows = ((area.height + GAP) / ROW).max(0) as usize;
        let range =
            layout::window(chips.focus, chips.rows.shown.len(), |range| range.len() <= rows);
        let before = chips.rows.first + range.start as u64;
        let after = chips.rows.total - chips.rows.first - range.end as u64;
        for (row, at) in range.clone().enumerate().take(rows) {
            let mut counts = Vec::new();
            counts.extend((at == range.start && before > 0).then(|| format!("↑{before}")));
            counts.extend((at + 1 == range.end && after > 0).then(|| format!("↓{after}")));
            let (counts, y) = (counts.join(" "), area.y + row as i32 * ROW);
            let mut room = area.width;
            if !counts.is_empty() {
                self.svg.text("sh-data sh-ahead sh-end", area.right(), y + 13, &counts);
                room -= Font::DATA.width(&counts) + GAP;
            }
            self.chip(&chips.rows.shown[at], area.x, y, room);
        }
    }
}

fn tab_width(partition: u32) -> i32 {
    Font::DATA.width(&partition.to_string()) + 4
}
