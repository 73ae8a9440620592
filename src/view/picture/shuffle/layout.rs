//! Measures text, and divides room among boxes.

use std::ops::Range;

#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Area {
    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn middle(self) -> i32 {
        self.y + self.height / 2
    }

    pub fn split_left(self, width: i32) -> (Self, Self) {
        (Self { width, ..self }, Self { x: self.x + width, width: self.width - width, ..self })
    }

    pub fn split_top(self, height: i32) -> (Self, Self) {
        (Self { height, ..self }, Self { y: self.y + height, height: self.height - height, ..self })
    }

    pub fn inset(self, x: i32, y: i32) -> Self {
        Self {
            x: self.x + x,
            y: self.y + y,
            width: self.width - 2 * x,
            height: self.height - 2 * y,
        }
    }

    /// This column, at the height of `row`.
    pub fn beside(self, row: Self) -> Self {
        Self { y: row.y, height: row.height, ..self }
    }

    /// A line of text across it, whose baseline is so far down.
    pub fn line(self, baseline: i32) -> Self {
        Self { y: self.y + baseline, height: 0, ..self }
    }
}

/// Must agree with the style sheet. Widths are those of the widest usual fonts.
#[derive(Clone, Copy)]
pub struct Font {
    size: i32,
    /// The width of a Latin letter, in hundredths of the size.
    letter: i32,
    is_monospaced: bool,
}

impl Font {
    pub const HEADING: Self = Self { size: 12, letter: 69, is_monospaced: false };
    pub const NOTE: Self = Self { size: 11, letter: 63, is_monospaced: false };
    pub const FIGURE: Self = Self { size: 18, letter: 78, is_monospaced: false };
    pub const DATA: Self = Self { size: 11, letter: 61, is_monospaced: true };

    pub fn width(self, text: &str) -> i32 {
        let width = |character| match character {
            '→' | '…' if self.is_monospaced => self.letter + 15,
            '\u{1f000}'.. => 130,
            '\u{1100}'.. => 102,
            _ if self.is_monospaced => self.letter,
            ' ' | ',' | '.' | ':' | 'i' | 'l' | 'f' | 't' | 'r' | '·' => self.letter * 2 / 3,
            'm' | 'w' | 'M' | '%' => self.letter * 3 / 2,
            _ => self.letter,
        };
        (text.chars().map(width).sum::<i32>() * self.size + 99) / 100
    }

    /// Cut to fit, with an ellipsis.
    pub fn fit(self, text: &str, room: i32) -> String {
        if self.width(text) <= room {
            return text.to_owned();
        }
        let cuts = text.char_indices().rev().map(|(at, _)| format!("{}…", text[..at].trim_end()));
        cuts.into_iter().find(|cut| self.width(cut) <= room).unwrap_or_default()
    }

    /// The first that fits, or else the last, cut to fit.
    pub fn choose(self, choices: &[String], room: i32) -> String {
        let chosen = choices.iter().find(|choice| self.width(choice) <= room).or(choices.last());
        chosen.map(|chosen| self.fit(chosen, room)).unwrap_or_default()
    }
}

/// The height that a box must have, and the height at which it shows everything.
#[derive(Clone, Copy)]
pub struct Need {
    pub least: i32,
    pub wanted: i32,
}

/// Grows a range around `focus` for as long as it `fits`, forwards first.
pub fn window(focus: usize, total: usize, fits: impl Fn(&Range<usize>) -> bool) -> Range<usize> {
    let mut range = focus.min(total)..(focus + 1).min(total);
    loop {
        let (later, earlier) = (range.start..range.end + 1, range.start.wrapping_sub(1)..range.end);
        let later = (later.end <= total && fits(&later)).then_some(later);
        let earlier = (range.start > 0 && fits(&earlier)).then_some(earlier);
        let is_behind = range.end - focus <= focus - range.start + 1;
        match if is_behind { later.or(earlier) } else { earlier.or(later) } {
            Some(larger) => range = larger,
            None => return range,
        }
    }
}

/// Stacks as many boxes around `focus` as have room. The focus is the first to get what it wants.
/// With `fills`, room that nobody wants is shared out too.
pub fn stack(
    area: Area,
    gap: i32,
    needs: &[Need],
    focus: usize,
    fills: bool,
) -> Vec<(usize, Area)> {
    let least = |range: &Range<usize>| {
        needs[range.clone()].iter().map(|need| need.least + gap).sum::<i32>() - gap
    };
    let shown = window(focus, needs.len(), |range| least(range) <= area.height);
    let mut heights: Vec<i32> = needs.iter().map(|need| need.least.min(area.height)).collect();
    let mut spare = (area.height - least(&shown)).max(0);
    for at in shown.clone().filter(|&at| at == focus).chain(shown.clone()) {
        let more = (needs[at].wanted - heights[at]).clamp(0, spare);
        heights[at] += more;
        spare -= more;
    }
    let extra = if fills { spare / shown.len().max(1) as i32 } else { 0 };
    let mut y = area.y;
    let place = |at: usize| {
        let placed = Area { y, height: heights[at] + extra, ..area };
        y = placed.bottom() + gap;
        (at, placed)
    };
    shown.map(place).collect()
}
