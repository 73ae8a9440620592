//! The reduce tasks, and the partitions that cross to them.

use super::chips::ROW;
use super::layout::{self, Area, Font, Need};
use super::maps::Output;
use super::{Canvas, FOOTER, partition_class, progress_class};
use crate::hadoop::counters::Counter;
use crate::i18n::size;
use crate::view::shuffle::{Progress, ReducerRow};

const TITLE: i32 = 25;
const GAP: i32 = 5;

/// The column of the groups, and that of the output.
pub fn columns(side: Area) -> (Area, Area) {
    let inside = side.inset(6, 0);
    let (groups, output) = inside.split_left(inside.width - (inside.width * 2 / 5).max(92));
    (groups.split_left(groups.width - 8).0, output)
}

impl<'a> Canvas<'a> {
    /// Gives the reducers that it had room for, and where they are.
    pub(super) fn reducers(&mut self, area: Area) -> Vec<(&'a ReducerRow, Area)> {
        let reducers = &self.view.reducers;
        let width = columns(area).0.width;
        let needs: Vec<Need> =
            reducers.rows.shown.iter().map(|row| self.reducer_need(row, width)).collect();
        let skew = self.view.skew.filter(|_| !self.view.has_pairs);
        // The skew has its line all through a large job, so that nothing moves when it is known.
        let has_skew_line = !self.view.has_pairs && reducers.rows.total > 1;
        let stack = |notes| {
            layout::stack(area.split_top(area.height - notes).0, GAP, &needs, reducers.focus, true)
        };
        let mut notes = if has_skew_line { FOOTER } else { 0 };
        let is_whole = stack(notes).len() as u64 == reducers.rows.total;
        notes += if is_whole { 0 } else { FOOTER };
        let placed = stack(notes);
        if let Some(skew) = skew {
            let times = (skew.most * reducers.rows.total) as f64 / skew.total as f64;
            let choices =
                [message!("shuffle.skew", skewed = times >= 1.5), message!("shuffle.skew-short")]
                    .map(|text| {
                        text.with("reducer", skew.busiest).with("times", format!("{times:.1}"))
                    });
            self.footer(area, &self.say_each(&choices));
        }
        if !is_whole {
            let left_out = reducers.rows.total - placed.len() as u64;
            let note = self.say(&message!("shuffle.more-reducers", reducers = left_out));
            self.footer(area.split_top(area.height - notes + FOOTER).0, &[note]);
        }
        let placed =
            Vec::from_iter(placed.into_iter().map(|(at, area)| (&reducers.rows.shown[at], area)));
        for &(row, frame) in &placed {
            self.reducer(row, frame);
        }
        placed
    }

    fn reducer_need(&self, row: &ReducerRow, width: i32) -> Need {
        let least = TITLE + ROW + 1;
        let lists = row.groups.rows.total.max(row.lines.rows.total).min(13) as i32;
        let rows = lists.max(self.rows_wanted(&row.fetched, width)).max(1);
        let wanted = if self.view.has_pairs { TITLE + rows * ROW + 1 } else { least + 16 };
        Need {
            least: if row.progress == Progress::Current {
                wanted.min(least + 2 * ROW)
            } else {
                least
            },
            wanted,
        }
    }

    fn reducer(&mut self, row: &ReducerRow, frame: Area) {
        let (colour, state) = (partition_class(row.partition), progress_class(row.progress));
        self.svg.rounded(
            &format!("sh-task {colour} {state}"),
            (frame.x, frame.right()),
            frame.y,
            frame.height,
        );
        let (groups, output) = columns(frame);
        let mut title = groups;
        if self.view.settings.reducers > 1 {
            let tab = self.tab(row.partition, Progress::Done, groups.x, groups.y + 4);
            title = groups.split_left(tab + 5).1;
        }
        let name = self.say(&message!("shuffle.reducer", task = row.partition));
        self.label(&format!("sh-heading sh-name {colour}"), Font::HEADING, title.line(17), &[name]);
        self.label(
            "sh-data sh-ahead",
            Font::DATA,
            output.line(17),
            std::slice::from_ref(&row.part),
        );
        let body = |column: Area| column.split_top(TITLE).1.split_top(frame.height - TITLE - 4).0;
        let (groups, output) = (body(groups), body(output));
        if !self.view.has_pairs {
            self.sizes(row, groups, output);
            return;
        }
        if row.fetched.rows.total > 0 {
            self.flow(&row.fetched, groups);
        } else {
            self.list(&row.groups, groups);
        }
        self.list(&row.lines, output);
    }

    /// A bar as long as the reducer's share of the pairs, filled as far as it has reduced them.
    fn sizes(&mut self, row: &ReducerRow, groups: Area, output: Area) {
        let (counters, colour) = (row.counters, partition_class(row.partition));
        let most = self.view.skew.map_or(row.pairs, |skew| skew.most).max(1);
        let x = |pairs: u64| groups.x + (pairs * groups.width as u64 / most) as i32;
        if row.pairs > 0 {
            let state =
                progress_class(if row.is_merged { Progress::Done } else { Progress::Ahead });
            self.svg.rect(
                &format!("sh-share {colour} {state}"),
                (groups.x, x(row.pairs)),
                groups.y,
                ROW - 4,
            );
            let reduced = counters[Counter::ReduceInputRecords];
            if reduced > 0 {
                self.svg.rect(
                    &format!("sh-tab {colour}"),
                    (groups.x, x(reduced)),
                    groups.y + ROW - 7,
                    3,
                );
            }
        }
        if row.pairs > 0 || row.is_merged || self.view.skew.is_some() {
            let count = self.say(&message!("shuffle.count", before = row.pairs, pairs = row.pairs));
            self.label("sh-note sh-title", Font::NOTE, groups.inset(3, 0).line(11), &[count]);
        }
        if !row.is_merged {
            return;
        }
        self.label(
            "sh-note sh-title",
            Font::NOTE,
            output.line(11),
            &[size(counters[Counter::BytesWritten])],
        );
        if groups.height >= ROW + 12 {
            let keys =
                message!("shuffle.group-count", groups = counters[Counter::ReduceInputGroups]);
            let lines =
                message!("shuffle.line-count", lines = counters[Counter::ReduceOutputRecords]);
            self.label("sh-note", Font::NOTE, groups.line(ROW + 10), &[self.say(&keys)]);
            self.label("sh-note", Font::NOTE, output.line(ROW + 10), &[self.say(&lines)]);
        }
    }

    /// A curve from each map's file to each reducer that it has pairs for.
    pub(super) fn crossings(&mut self, outputs: &[Output], inputs: &[(&ReducerRow, Area)]) {
        for Output { task, file, area } in outputs {
            for (number, (row, frame)) in (1..).zip(inputs) {
                let mut shares = file.shares.iter();
                let Some(share) = shares.find(|it| (it.first..=it.last).contains(&row.partition))
                else {
                    continue;
                };
                let progress = match () {
                    _ if row.is_fetching && task + 1 == row.maps_fetched => Progress::Current,
                    _ if *task < row.maps_fetched => Progress::Done,
                    _ => Progress::Ahead,
                };
                let related = if share.is_related { " sh-related" } else { "" };
                let class = format!(
                    "sh-link sh-crossing {} {}{related}",
                    partition_class(row.partition),
                    progress_class(progress)
                );
                let y = area.y + area.height * number / (inputs.len() as i32 + 1);
                self.link(&class, (area.right(), y), (frame.x, frame.middle()));
            }
        }
    }
}
