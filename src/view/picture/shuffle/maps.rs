//! The map tasks: each with its ring, its spills and its merged file.

use super::chips::ROW;
use super::layout::{self, Area, Font, Need};
use super::{Canvas, FOOTER, HEADING, partition_class, progress_class};
use crate::i18n::size;
use crate::view::picture::{task_class, task_shape};
use crate::view::shuffle::{FileView, MapRow, Progress};

/// The line that names a file, and the margin round a task's files.
const TITLE: i32 = 17;
const MARGIN: i32 = 5;
const FILE_GAP: i32 = 4;
/// Between the pairs that a combiner gets and those that it writes.
const DIVIDE: i32 = 5;
const FILE_HEIGHT: i32 = TITLE + ROW + 1;
/// Room for a map's name, where no map has a ring.
const NAME_WIDTH: i32 = 84;
/// A map that shows its ring.
const RUNNING_HEIGHT: i32 = 172;

#[derive(Clone, Copy)]
pub struct Columns {
    pub ring: Area,
    pub spills: Area,
    pub merged: Area,
}

impl Columns {
    pub fn of(side: Area, is_reducing: bool) -> Self {
        let inside = side.inset(MARGIN + 1, 0);
        let gap = side.width / 30;
        let (ring, rest) = inside.split_left(if is_reducing {
            NAME_WIDTH
        } else {
            (side.width / 4).clamp(144, 280)
        });
        let rest = rest.split_left(gap / 2).1;
        let (spills, rest) = rest.split_left((rest.width - gap) * 57 / 100);
        Self { ring, spills, merged: rest.split_left(gap).1 }
    }
}

/// Where a map's output file is drawn.
pub struct Output<'a> {
    pub task: usize,
    pub file: &'a FileView,
    pub area: Area,
}

impl<'a> Canvas<'a> {
    pub(super) fn maps(&mut self, area: Area, columns: Columns) -> Vec<Output<'a>> {
        let maps = &self.view.maps;
        let needs: Vec<Need> =
            maps.rows.shown.iter().map(|map| self.map_need(map, columns)).collect();
        let mut placed = layout::stack(area, 6, &needs, maps.focus, true);
        if (placed.len() as u64) < maps.rows.total {
            placed =
                layout::stack(area.split_top(area.height - FOOTER).0, 6, &needs, maps.focus, true);
            let left_out = maps.rows.total - placed.len() as u64;
            self.footer(area, &[self.say(&message!("shuffle.more-maps", maps = left_out))]);
        }
        let mut outputs = Vec::new();
        for (at, frame) in placed {
            let (map, inside) = (&maps.rows.shown[at], frame.inset(0, MARGIN));
            let merged = columns.merged.beside(inside);
            let ends =
                self.map(map, frame, columns.ring.beside(inside), columns.spills.beside(inside));
            let Some(file) = &map.merged else { continue };
            let area =
                merged.split_top(self.file_need(file, merged.width).wanted.min(merged.height)).0;
            for (progress, end) in ends {
                let class = format!("sh-link {}", progress_class(progress.min(file.progress)));
                self.link(&class, end, (area.x, area.middle()));
            }
            self.file(file, &message!("shuffle.file-out"), area);
            outputs.push(Output { task: map.task, file, area });
        }
        outputs
    }

    /// Only the map in focus has room: its ring beside its spills, and its merged file below.
    pub(super) fn stacked_map(&mut self, side: Area) {
        let frame = side.split_top(HEADING).1.split_top(side.height - HEADING - FOOTER - 4).0;
        let (upper, lower) = frame.inset(MARGIN + 1, MARGIN).split_top(frame.height - 78);
        let (ring, spills) = upper.split_left(if self.is_reducing() {
            NAME_WIDTH
        } else {
            (side.width * 2 / 5).min(220)
        });
        let spills = spills.split_left(8).1;
        self.map_headings(ring.beside(side), spills.beside(side));
        let maps = &self.view.maps;
        let Some(map) = maps.rows.shown.get(maps.focus) else { return };
        self.map(map, frame, ring, spills);
        if let Some(file) = &map.merged {
            self.file(file, &message!("shuffle.file-out-merged"), lower.split_top(6).1);
        }
        if maps.rows.total > 1 {
            let note = self.say(&message!("shuffle.more-maps", maps = maps.rows.total - 1));
            self.footer(side.split_top(side.height - 4).0, &[note]);
        }
    }

    fn map_need(&self, map: &MapRow, columns: Columns) -> Need {
        let spills = map.spills.rows.shown.iter();
        let spills: i32 =
            spills.map(|file| self.file_need(file, columns.spills.width).wanted + FILE_GAP).sum();
        let merged =
            map.merged.as_ref().map_or(0, |file| self.file_need(file, columns.merged.width).wanted);
        let is_running = map.progress == Progress::Current;
        let least = if is_running { RUNNING_HEIGHT } else { FILE_HEIGHT + 2 * MARGIN };
        let content = (spills - FILE_GAP).max(merged) + 2 * MARGIN;
        Need { least, wanted: content.max(if is_running { 220 } else { least }) }
    }

    /// Draws all of a map but its merged file. Gives the right edge of each spill.
    fn map(
        &mut self,
        map: &MapRow,
        frame: Area,
        ring: Area,
        spills: Area,
    ) -> Vec<(Progress, (i32, i32))> {
        let (colour, state) = (task_class(map.task), progress_class(map.progress));
        self.svg.rounded(
            &format!("sh-task {colour} {state}"),
            (frame.x, frame.right()),
            frame.y,
            frame.height,
        );
        let name = self.say(&message!("shuffle.map", task = map.task));
        let name = format!("{} {name}", task_shape(map.task));
        self.label(&format!("sh-heading sh-name {colour}"), Font::HEADING, ring.line(11), &[name]);
        let below_name = ring.split_top(14).1;
        let outlet = map.ring.as_ref().map(|view| self.ring(view, below_name));
        let rows = &map.spills.rows;
        if outlet.is_none()
            && map.progress != Progress::Current
            && (rows.total > 0 || map.merged.is_some())
        {
            let note = self.say(&message!("shuffle.spill-count", spills = rows.total));
            self.label("sh-note", Font::NOTE, below_name.line(14), &[note]);
        }
        let needs: Vec<Need> =
            rows.shown.iter().map(|file| self.file_need(file, spills.width)).collect();
        let mut placed = layout::stack(spills, FILE_GAP, &needs, map.spills.focus, false);
        // A map without a ring has room to give the number of its spills beside them.
        if (placed.len() as u64) < rows.total && outlet.is_some() {
            let above = spills.split_top(spills.height - FOOTER).0;
            placed = layout::stack(above, FILE_GAP, &needs, map.spills.focus, false);
            let left_out = rows.total - placed.len() as u64;
            self.footer(spills, &[self.say(&message!("shuffle.more-spills", spills = left_out))]);
        }
        let mut ends = Vec::new();
        for (at, area) in placed {
            let file = &rows.shown[at];
            if let (Some(outlet), Progress::Current) = (outlet, file.progress) {
                self.link("sh-link sh-current", outlet, (area.x, area.middle()));
            }
            self.file(file, &message!("shuffle.spill", number = file.number), area);
            ends.push((file.progress, (area.right(), area.middle())));
        }
        ends
    }

    fn file_need(&self, file: &FileView, width: i32) -> Need {
        let [input, content] =
            [&file.input, &file.content].map(|chips| self.rows_wanted(chips, width - 10));
        // While a combiner works, what it reads and what it writes are both in sight.
        let divided = if input > 0 { ROW + DIVIDE } else { 0 };
        let least = FILE_HEIGHT + if file.progress == Progress::Current { divided } else { 0 };
        Need {
            least,
            wanted: FILE_HEIGHT + divided + ROW * ((input - 1).max(0) + (content - 1).max(0)),
        }
    }

    fn file(&mut self, file: &FileView, name: &crate::i18n::Message, area: Area) {
        let state = progress_class(file.progress);
        self.svg.rounded(&format!("sh-file {state}"), (area.x, area.right()), area.y, area.height);
        let (title, body) = area.inset(5, 0).split_top(TITLE);
        let is_known = self.options.shows_ahead || file.progress == Progress::Done;
        let pairs = if is_known { file.pairs } else { file.pairs_in };
        let count = self.say(&message!("shuffle.count", before = file.pairs_in, pairs = pairs));
        let plain = self.say(&message!("shuffle.count", before = pairs, pairs = pairs));
        let sized = is_known.then(|| format!("{count} · {}", size(file.bytes)));
        let details = Vec::from_iter(sized.into_iter().chain([count, plain, String::new()]));
        let taken = self.label(
            &format!("sh-note sh-title {state}"),
            Font::NOTE,
            title.line(12),
            &[self.say(name)],
        );
        self.label("sh-note sh-end", Font::NOTE, title.split_left(taken + 12).1.line(12), &details);
        if !self.view.has_pairs {
            self.shares(file, body.split_top(ROW - 4).0);
            return;
        }
        let rows = (body.height - DIVIDE) / ROW;
        let [input, content] =
            [&file.input, &file.content].map(|chips| self.rows_wanted(chips, body.width));
        if input == 0 || rows < 2 {
            self.flow(&file.content, body.split_top(body.height - 4).0);
            return;
        }
        let upper = input.min((rows - content.max(1)).max(rows / 2));
        let (upper, lower) = body.split_top(upper * ROW);
        self.flow(&file.input, upper);
        self.svg.line("sh-divide", (lower.x, lower.y + 1), (lower.right(), lower.y + 1));
        let rest = self
            .flow(&file.content, lower.split_top(DIVIDE).1.split_top(lower.height - DIVIDE - 4).0);
        let choices = [self.say(&message!("shuffle.combined")), String::new()];
        self.label("sh-note sh-end", Font::NOTE, rest.line(13), &choices);
    }

    /// A bar with a section for each partition, as wide as its share of the pairs.
    fn shares(&mut self, file: &FileView, bar: Area) {
        let (state, mut before) = (progress_class(file.progress), 0);
        let x = |pairs: u64| bar.x + (pairs * bar.width as u64 / file.pairs.max(1)) as i32;
        for share in &file.shares {
            let section = Area { x: x(before), width: x(before + share.pairs) - x(before), ..bar };
            before += share.pairs;
            let class = format!(
                "sh-share {} {state}",
                partition_class(share.first / (share.last - share.first + 1))
            );
            self.svg.rect(&class, (section.x, section.right()), section.y, section.height);
            let name = match share.first == share.last {
                true => share.first.to_string(),
                false => format!("{}–{}", share.first, share.last),
            };
            let choices = [
                format!("{name}: {}%", share.pairs * 100 / file.pairs.max(1)),
                name,
                String::new(),
            ];
            self.label(
                &format!("sh-data sh-middle {state}"),
                Font::DATA,
                section.inset(2, 0).line(13),
                &choices,
            );
        }
    }
}
