//! The shuffle view as SVG: from the ring on the left to the part files on the right, or stacked on a
//! narrow screen. Its styles are in www/style/shuffle-picture.css.

mod chips;
mod layout;
mod maps;
mod reducers;
mod ring;

use super::svg::Svg;
use super::{Options, task_class};
use crate::i18n::Message;
use crate::view::shuffle::{Progress, ShuffleView};
use layout::{Area, Font};

pub const STYLE: &str = include_str!("../../../../www/style/shuffle-picture.css");

/// A narrower picture is stacked.
const SIDE_BY_SIDE: i32 = 720;
const HEIGHT: i32 = 300;
const STACKED_HEIGHT: i32 = 496;
const HEADING: i32 = 20;
/// The height of the line that counts the tasks that are left out.
const FOOTER: i32 = 14;

struct Canvas<'a> {
    svg: Svg,
    view: &'a ShuffleView,
    options: &'a Options,
}

/// The inside of an `<svg>`, and its height, which depends on the width alone.
pub fn draw(view: &ShuffleView, options: &Options) -> (String, i32) {
    let so_far = (!options.shows_ahead).then(|| view.without_ahead());
    let mut canvas = Canvas { svg: Svg::default(), view: so_far.as_ref().unwrap_or(view), options };
    let width = options.width as i32;
    let height = if width >= SIDE_BY_SIDE { HEIGHT } else { STACKED_HEIGHT };
    let whole = Area { x: 2, y: 0, width: width - 4, height: height - 2 };
    if width >= SIDE_BY_SIDE {
        canvas.side_by_side(whole)
    } else {
        canvas.stacked(whole)
    }
    (canvas.svg.into_text(), height)
}

impl Canvas<'_> {
    fn side_by_side(&mut self, whole: Area) {
        let (map_side, rest) =
            whole.split_left(whole.width * if self.is_reducing() { 57 } else { 66 } / 100);
        let (_, reduce_side) = rest.split_left(whole.width / 22);
        let columns = maps::Columns::of(map_side, self.is_reducing());
        self.map_headings(columns.ring, columns.spills);
        self.heading(
            columns.merged,
            &[message!("shuffle.merged"), message!("shuffle.merged-short")],
        );
        self.reduce_headings(reduce_side);
        let outputs = self.maps(map_side.split_top(HEADING).1, columns);
        self.svg.next_layer();
        let inputs = self.reducers(reduce_side.split_top(HEADING).1);
        self.svg.next_layer();
        self.crossings(&outputs, &inputs);
    }

    fn stacked(&mut self, whole: Area) {
        let (map_side, reduce_side) = whole.split_top(302);
        self.stacked_map(map_side);
        self.svg.next_layer();
        self.reduce_headings(reduce_side);
        self.reducers(reduce_side.split_top(HEADING).1);
    }

    /// Once the reducers run, the rings are gone, and their room goes to the groups.
    fn is_reducing(&self) -> bool {
        self.view.reducers.rows.shown.iter().any(|row| row.progress != Progress::Ahead)
    }

    fn map_headings(&mut self, ring: Area, spills: Area) {
        if !self.is_reducing() {
            self.heading(ring, &[message!("shuffle.buffer"), message!("shuffle.buffer-short")]);
        }
        let long = message!("shuffle.spills", combiner = self.view.settings.combiner);
        let middle = message!("shuffle.spills-middle", combiner = self.view.settings.combiner);
        self.heading(spills, &[long, middle, message!("shuffle.spills-short")]);
    }

    fn reduce_headings(&mut self, side: Area) {
        let (groups, output) = reducers::columns(side);
        self.heading(groups, &[message!("shuffle.groups"), message!("shuffle.groups-short")]);
        self.heading(output, &[message!("shuffle.output")]);
    }

    fn heading(&mut self, column: Area, choices: &[Message]) {
        let choices = self.say_each(choices);
        self.label("sh-heading", Font::HEADING, column.line(13), &choices);
    }

    /// The first of `choices` that fits, or else as much of the last as does. `line.y` is the baseline.
    /// Gives the width that it took.
    fn label(&mut self, class: &str, font: Font, line: Area, choices: &[String]) -> i32 {
        let text = font.choose(choices, line.width);
        let x = match () {
            _ if class.contains("sh-end") => line.right(),
            _ if class.contains("sh-middle") => line.x + line.width / 2,
            _ => line.x,
        };
        if !text.is_empty() {
            self.svg.text(class, x, line.y, &text);
        }
        font.width(&text)
    }

    /// A curve from the right edge of one box to the left edge of another.
    fn link(&mut self, class: &str, (x1, y1): (i32, i32), (x2, y2): (i32, i32)) {
        let middle = (x1 + x2) / 2;
        self.svg.path(class, &format!("M{x1} {y1}C{middle} {y1} {middle} {y2} {x2} {y2}"));
    }

    /// A note on the last line of an area.
    fn footer(&mut self, area: Area, choices: &[String]) {
        self.label("sh-note", Font::NOTE, area.line(area.height - 2), choices);
    }

    fn say(&self, message: &Message) -> String {
        self.options.lang.text(message)
    }

    fn say_each(&self, messages: &[Message]) -> Vec<String> {
        messages.iter().map(|message| self.say(message)).collect()
    }
}

/// Partitions begin with other colours than maps, so that the first few of each differ.
fn partition_class(partition: u32) -> &'static str {
    task_class(partition as usize + 2)
}

fn progress_class(progress: Progress) -> &'static str {
    match progress {
        Progress::Ahead => "sh-ahead",
        Progress::Current => "sh-current",
        Progress::Done => "sh-done",
    }
}
