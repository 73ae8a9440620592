//! The sort buffer as a ring, turned so that its equator is at the top.

use super::chips::ROW;
use super::layout::{Area, Font};
use super::{Canvas, partition_class, progress_class};
use crate::hadoop::map::ring::{METASIZE, RingState};
use crate::i18n::size;
use crate::view::shuffle::{Focused, Relation, RingView};
use crate::view::step::Rows;
use std::f64::consts::TAU;

/// Room above the ring for the equator's name.
const TOP: i32 = 20;
/// The least part of a turn that can be seen.
const THINNEST: f64 = 0.006;

struct Circle {
    x: i32,
    y: i32,
    outer: i32,
    inner: i32,
}

impl Circle {
    /// The band between two fractions of a turn, clockwise from the top.
    fn band(&self, from: f64, to: f64) -> String {
        let point = |radius: i32, turn: f64| {
            let (sine, cosine) = (turn * TAU).sin_cos();
            let (x, y, radius) = (f64::from(self.x), f64::from(self.y), f64::from(radius));
            format!("{:.1} {:.1}", x + radius * sine, y - radius * cosine)
        };
        // Each edge is two arcs, so that neither is more than half a turn.
        let edge = |radius: i32, sweep: u8, end: f64| {
            let arc = |turn| format!("A{radius} {radius} 0 0 {sweep} {}", point(radius, turn));
            arc((from + to) / 2.0) + &arc(end)
        };
        let (start, across) = (point(self.outer, from), point(self.inner, to));
        format!("M{start}{}L{across}{}Z", edge(self.outer, 1, to), edge(self.inner, 0, from))
    }
}

impl Canvas<'_> {
    /// Gives the point at which pairs leave it.
    pub(super) fn ring(&mut self, ring: &RingView, area: Area) -> (i32, i32) {
        let rows =
            if self.view.has_pairs { ((area.height - TOP - 112) / ROW).clamp(1, 2) } else { 0 };
        let (above, below) = area.split_top(area.height - rows * ROW);
        let outer = ((above.height - TOP - 4).min(above.width - 8) / 2).min(84);
        let circle = Circle {
            x: above.x + above.width / 2,
            y: above.y + TOP + outer,
            outer,
            inner: outer - (outer / 4).max(11),
        };
        self.svg.path("sh-free", &circle.band(0.0, 1.0));
        self.index_entries(&circle, ring.state);
        self.ring_pairs(&circle, ring);
        self.ring_labels(&circle, ring.state, above);
        let Rows { first, shown, total } = &ring.pairs.rows;
        let shown = shown.iter().map(|(chip, ..)| chip.clone()).collect();
        let chips =
            Focused { rows: Rows { first: *first, shown, total: *total }, focus: ring.pairs.focus };
        let top = circle.y + outer + 5;
        self.flow(&chips, Area { y: top, height: below.bottom() - top + 2, ..below });
        (circle.x + outer + 3, circle.y)
    }

    fn index_entries(&mut self, circle: &Circle, state: RingState) {
        let entry = METASIZE as f64 / state.size as f64;
        // The first entry is aligned, so it may begin a little short of the equator.
        let start = 1.0 - (state.equator % METASIZE) as f64 / state.size as f64;
        let end = start - entry * state.pairs as f64;
        if entry >= 2.0 * THINNEST {
            for number in 0..state.pairs {
                let to = start - entry * number as f64;
                self.svg.path("sh-entry", &circle.band(to - entry, to));
            }
            if state.used >= state.data_bytes + METASIZE * (state.pairs as i64 + 1) {
                self.svg.path("sh-entry sh-ahead", &circle.band(end - entry, end));
            }
        } else if state.pairs > 0 {
            self.svg.path("sh-entry sh-thin", &circle.band(end.min(start - THINNEST), start));
        }
    }

    fn ring_pairs(&mut self, circle: &Circle, ring: &RingView) {
        let RingState { size, equator, pairs, data_bytes, .. } = ring.state;
        let turn = |bytes: i64| bytes as f64 / size as f64;
        let is_whole = ring.pairs.rows.shown.len() as u64 == pairs;
        if !is_whole || turn(data_bytes) < THINNEST * pairs as f64 {
            self.svg.path("sh-pairs", &circle.band(0.0, turn(data_bytes).max(THINNEST)));
            return;
        }
        for (chip, start, length) in &ring.pairs.rows.shown {
            let from = turn((start - equator).rem_euclid(size));
            let related = if chip.relation == Relation::None { "" } else { " sh-related" };
            let (colour, state) = (partition_class(chip.partition), progress_class(chip.progress));
            let (class, band) = (
                format!("sh-arc {colour} {state}{related}"),
                circle.band(from, from + turn(*length)),
            );
            self.svg.clickable_path(&class, &chip.item.to_string(), &band);
        }
    }

    fn ring_labels(&mut self, circle: &Circle, state: RingState, area: Area) {
        let top = circle.y - circle.outer;
        self.svg.line("sh-equator", (circle.x, top - 5), (circle.x, circle.y - circle.inner + 3));
        let names =
            [message!("shuffle.equator", at = state.equator), message!("shuffle.equator-short")];
        self.label("sh-note sh-middle", Font::NOTE, area.line(TOP - 8), &self.say_each(&names));
        // Beside the top of the ring, its corners are free.
        let corner = Area { width: area.width / 2 - 24, ..area }.line(TOP + 3);
        let beside = (corner.width - 52 - circle.outer / 3).max(0);
        let left = Area { x: corner.x + beside, width: (corner.width - beside).min(52), ..corner };
        let right = Area { x: area.right() - beside - left.width, ..left };
        let index = [self.say(&message!("shuffle.index")), "↺".to_owned()];
        let pairs = [self.say(&message!("shuffle.pairs")), "↻".to_owned()];
        let room = left.width;
        let skip = usize::from(Font::NOTE.width(&index[0]).max(Font::NOTE.width(&pairs[0])) > room);
        self.label("sh-note sh-end", Font::NOTE, left, &index[skip..]);
        self.label("sh-note", Font::NOTE, right, &pairs[skip..]);
        let hole =
            Area { x: circle.x - circle.inner, y: circle.y, width: 2 * circle.inner, height: 0 };
        let percent = match state.used * 100 / state.size {
            0 if state.used > 0 => "<1%".to_owned(),
            percent => format!("{percent}%"),
        };
        let (used, all) = (size(state.used as u64), size(state.size as u64));
        let of = self.say(&message!("shuffle.of", size = &all));
        if circle.inner >= 38 {
            self.label("sh-figure sh-middle", Font::FIGURE, hole.line(-6), &[percent]);
            self.label("sh-note sh-middle", Font::NOTE, hole.line(8), &[used]);
            self.label("sh-note sh-middle", Font::NOTE, hole.inset(5, 0).line(21), &[of, all]);
        } else {
            self.label("sh-figure sh-middle", Font::FIGURE, hole.line(2), &[percent]);
            self.label("sh-note sh-middle", Font::NOTE, hole.inset(3, 0).line(15), &[of, all]);
        }
    }
}
