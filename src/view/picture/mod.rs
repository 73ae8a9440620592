//! The byte view as SVG: the page shows it, and the same text is exported.
//!
//! Colours come from classes (www/style/picture.css), so that one picture serves both themes.

mod cells;
mod cursors;
pub mod figure;
mod lanes;
pub mod shuffle;
mod splits;
pub mod svg;

use super::bytes::{ByteView, Cells, Reading, Window};
use super::viewer::RunView;
use crate::hadoop::input::split::FileSplit;
use crate::i18n::Lang;
pub use figure::figure;
use svg::Svg;

pub const STYLE: &str = include_str!("../../../www/style/picture.css");

/// Shapes that tell tasks apart where colour does not.
const SHAPES: [&str; 6] = ["●", "◆", "■", "▲", "★", "✚"];

pub fn task_shape(task: usize) -> &'static str {
    SHAPES[task % SHAPES.len()]
}

pub fn task_class(task: usize) -> &'static str {
    ["t0", "t1", "t2", "t3", "t4", "t5"][task % SHAPES.len()]
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// In the picture's own units, in which ordinary text is 12 high.
    pub width: u32,
    pub lang: Lang,
    /// Outlines the splits that `getSplits` has yet to cut. A lesson that asks for them does not.
    pub shows_uncut: bool,
    /// Outlines the spills, groups and output that are still to come. An open question does not.
    pub shows_ahead: bool,
    pub flags: Vec<Flag>,
}

/// A lesson's frame round some bytes, such as a student's answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Flag {
    pub bytes: FileSplit,
    pub label: Option<String>,
    /// `subject`, `right` or `wrong`.
    pub class: &'static str,
}

const SIDE: f64 = 5.0;

/// The cell at a fraction of the picture's width.
pub fn cell_at(window: Window, width: u32, fraction: f64) -> u64 {
    let within = (fraction * f64::from(width) - SIDE) / (f64::from(width) - 2.0 * SIDE);
    window.from + ((within.max(0.0) * window.cells as f64) as u64).min(window.cells - 1)
}

/// How many bytes fit across a picture at a size that reads well.
pub fn columns(width: u32) -> u64 {
    u64::from(width / 15).max(12)
}

/// The top of each row.
#[derive(Clone, Copy)]
struct Rows {
    blocks: i32,
    bands: i32,
    /// Only where a file is compressed.
    stored: i32,
    ruler: i32,
    cells: i32,
    cursors: i32,
    lanes: i32,
    bottom: i32,
}

const CELL_HEIGHT: i32 = 32;

struct Canvas<'a> {
    svg: Svg,
    run_view: &'a RunView,
    byte_view: &'a ByteView,
    options: &'a Options,
    rows: Rows,
    /// Units a cell.
    scale: f64,
}

impl<'a> Canvas<'a> {
    fn new(run_view: &'a RunView, byte_view: &'a ByteView, options: &'a Options) -> Self {
        // The overview decides, so that the height stays the same all through a run.
        let more = if run_view.overview.files.iter().any(|file| file.compressed.is_some()) {
            34
        } else {
            0
        };
        let rows = Rows {
            blocks: 0,
            bands: 19,
            stored: 43,
            ruler: 43 + more,
            cells: 58 + more,
            cursors: 94 + more,
            lanes: 114 + more,
            bottom: 168 + more,
        };
        let scale = (f64::from(options.width) - 2.0 * SIDE) / byte_view.window.cells as f64;
        Self { svg: Svg::default(), run_view, byte_view, options, rows, scale }
    }

    /// Far outside the picture, it stops a little way out.
    fn x(&self, cell: f64) -> i32 {
        let x = SIDE + (cell - self.byte_view.window.from as f64) * self.scale + 0.5;
        (x as i32).clamp(-20, self.options.width as i32 + 20)
    }

    fn span(&self, cells: Cells) -> (i32, i32) {
        (self.x(cells.from), self.x(cells.to).max(self.x(cells.from) + 1))
    }

    /// What has been delivered. Of many tasks that read the same bytes, more would blacken them.
    fn tinted(&self) -> impl Iterator<Item = &'a Reading> + use<'a> {
        let alike = self.byte_view.readings.chunk_by(|one, next| one.cells.from == next.cells.from);
        alike.flat_map(|alike| {
            alike.iter().filter(|reading| reading.span.kind.is_delivered()).take(3)
        })
    }

    fn is_in_sight(&self, x: i32) -> bool {
        (0..=self.options.width as i32).contains(&x)
    }

    /// The first of `labels` that fits in the visible part of a box.
    fn label(&mut self, class: &str, (left, right): (i32, i32), baseline: i32, labels: &[String]) {
        let (left, right) = (left.max(0), right.min(self.options.width as i32));
        if let Some(label) = labels.iter().find(|label| svg::text_width(label) + 10 <= right - left)
        {
            self.svg.text(class, left + 6, baseline, label);
        }
    }

    fn say(&self, message: &crate::i18n::Message) -> String {
        self.options.lang.text(message)
    }
}

/// The inside of an `<svg>`, and its height.
pub fn bytes(run_view: &RunView, options: &Options) -> (String, i32) {
    let mut canvas = Canvas::new(run_view, &run_view.bytes, options);
    canvas.svg.hatching();
    canvas.draw_blocks();
    canvas.draw_bands();
    canvas.draw_stored();
    canvas.svg.next_layer();
    canvas.draw_cells();
    canvas.svg.next_layer();
    canvas.draw_boundaries();
    canvas.draw_lanes();
    canvas.svg.next_layer();
    canvas.draw_cursors();
    canvas.draw_flags();
    (canvas.svg.into_text(), canvas.rows.bottom)
}

/// All files in a thin strip, with a frame round the part that the byte view shows.
pub fn overview(run_view: &RunView, options: &Options) -> (String, i32) {
    let mut canvas = Canvas::new(run_view, &run_view.overview, options);
    canvas.draw_overview();
    (canvas.svg.into_text(), 18)
}
