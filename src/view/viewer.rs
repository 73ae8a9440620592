//! One run as a user sees it: a position, and a window on the bytes.

use super::bytes::{ByteView, Window};
use super::inspect::inspect;
use super::remarks;
use super::step::StepView;
use super::verdict::Verdict;
use crate::i18n::Message;
use crate::timeline::navigation::Move;
use crate::timeline::position::{Phase, Place, Position};
use crate::timeline::summary::{Outcome, RunSummary};
use crate::timeline::{Timeline, TimelineError};
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;

/// Everything that the page draws of one run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunView {
    pub summary: RunSummary,
    pub step: StepView,
    pub bytes: ByteView,
    pub overview: ByteView,
    /// At the end of a job that has succeeded.
    pub verdict: Option<Verdict>,
    pub remark: Option<Message>,
    /// The byte that the user asked about, and the answer.
    pub inspected: Option<(u64, Vec<Message>)>,
}

impl RunView {
    pub fn narration(&self) -> Vec<&Message> {
        let (view, summary) = (&self.step, &self.summary);
        match (&self.inspected, &summary.outcome) {
            (Some((_, answer)), _) => answer.iter().collect(),
            (None, Some(Outcome::Failed(exception))) if view.position.phase == Phase::End => {
                vec![&view.message, &exception.cause]
            }
            (None, Some(Outcome::Refused(refusal))) if view.position.phase == Phase::End => {
                vec![refusal]
            }
            _ => [&view.message]
                .into_iter()
                .chain(&self.remark)
                .chain(self.verdict.iter().map(|verdict| &verdict.sentences[0]))
                .collect(),
        }
    }

    pub fn location(&self) -> Message {
        let view = &self.step;
        let stage = match view.place.record {
            None => "start",
            Some(record) if record < view.delivered => "loop",
            Some(_) => "finish",
        };
        let record = view.place.record.unwrap_or_default();
        match view.position.phase {
            Phase::Submit => message!("ui.where-submit"),
            Phase::Map(task) => {
                message!("ui.where-map", task = task, stage = stage, record = record)
            }
            Phase::Reduce(task) => {
                message!("ui.where-reduce", task = task, stage = stage, record = record)
            }
            Phase::End => message!("ui.where-end"),
        }
    }
}

/// A change of the window. Fractions are of its width.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum WindowChange {
    /// Shows `factor` times as many bytes, and keeps the point at `anchor` in its place.
    Zoom {
        factor: f64,
        anchor: f64,
    },
    Pan(f64),
    /// Centres on this fraction of the whole tape.
    Centre(f64),
    /// Between the whole input and single bytes.
    Toggle,
}

/// A byte to ask about.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Target {
    Cell(u64),
    /// In the file in the middle of the window.
    Offset(u64),
    /// The first of the split with this number.
    Boundary(usize),
}

const FEWEST_CELLS: u64 = 12;

pub struct Viewer {
    pub timeline: Timeline,
    pub position: Position,
    /// How many bytes fit across the page at a size that reads well.
    pub columns: u64,
    from: u64,
    /// None while the user has not zoomed.
    cells: Option<u64>,
    inspected: Option<(u64, Vec<Message>)>,
    verdict: OnceCell<Option<Verdict>>,
}

impl Viewer {
    pub fn new(timeline: Timeline, columns: u64) -> Self {
        Self {
            timeline,
            position: Position::default(),
            columns,
            from: 0,
            cells: None,
            inspected: None,
            verdict: OnceCell::new(),
        }
    }

    /// After an edit, the user goes on looking at the same bytes.
    pub fn look_like(&mut self, earlier: &Self) {
        (self.from, self.cells) = (earlier.from, earlier.cells);
    }

    fn window(&self) -> Window {
        let layout = self.timeline.layout();
        // An input that nearly fits is squeezed, and a short one is spread.
        let fitted = if layout.total <= self.columns * 3 / 2 {
            layout.total.max(self.columns * 3 / 5)
        } else {
            self.columns
        };
        layout.clamp(Window {
            from: self.from,
            cells: self.cells.map_or(fitted, |cells| cells.min(layout.total.max(fitted))),
        })
    }

    pub fn arrive(&mut self, position: Position) -> Result<(), TimelineError> {
        self.from = self.timeline.follow(position, self.window())?.from;
        self.inspected.take_if(|_| position != self.position);
        self.position = position;
        let first_fault = self.verdict().and_then(Verdict::first_mark);
        if let Some(cell) =
            first_fault.filter(|cell| !(self.from..self.window().to()).contains(cell))
        {
            self.centre(cell);
        }
        Ok(())
    }

    /// The place itself, or else what is nearest to it in this run.
    pub fn nearest(&self, place: &Place) -> Result<Position, TimelineError> {
        let start = Place { phase: place.phase, ..Place::default() };
        let last_resort = Place {
            phase: if place.phase > Phase::Submit { Phase::End } else { Phase::Submit },
            ..Place::default()
        };
        let mut found = Err(TimelineError::NotYet);
        for place in [place.clone(), Place { site: None, ..place.clone() }, start, last_resort] {
            found = self.timeline.go(self.position, Move::To(place));
            if !matches!(found, Err(TimelineError::Refused(_))) {
                break;
            }
        }
        found
    }

    pub fn look(&mut self, look: WindowChange) {
        let (window, total) = (self.window(), self.timeline.layout().total);
        let (from, cells) = (window.from as f64, window.cells as f64);
        match look {
            WindowChange::Zoom { factor, anchor } => {
                let zoomed = ((cells * factor) as u64 + u64::from(factor > 1.0))
                    .min(total.max(window.cells))
                    .max(FEWEST_CELLS);
                (self.from, self.cells) =
                    ((from + (cells - zoomed as f64) * anchor + 0.5) as u64, Some(zoomed));
            }
            WindowChange::Pan(fraction) => {
                self.from = (from + cells * fraction + fraction.signum() * 0.5 + 0.5) as u64
            }
            WindowChange::Centre(fraction) => self.centre((total as f64 * fraction) as u64),
            WindowChange::Toggle if window.cells < total => self.cells = Some(total),
            WindowChange::Toggle => {
                self.cells = None;
                self.from = self
                    .timeline
                    .follow(self.position, self.window())
                    .map_or(0, |window| window.from);
            }
        }
    }

    fn centre(&mut self, cell: u64) {
        self.from = cell.saturating_sub(self.window().cells / 2);
    }

    /// Says who reads a byte, and goes there.
    pub fn inspect(&mut self, target: Target) -> Result<(), TimelineError> {
        let cell = self.cell_of(target)?;
        let inspection = inspect(&self.timeline, cell)?;
        if let Some(way) = inspection.way {
            self.position = self.timeline.go(self.position, way)?;
        }
        if !matches!(target, Target::Cell(_)) || self.window().cells > self.columns * 4 {
            self.cells = None;
            self.centre(cell);
        }
        self.inspected = Some((cell, inspection.sentences));
        Ok(())
    }

    fn cell_of(&self, target: Target) -> Result<u64, Message> {
        let (layout, window) = (self.timeline.layout(), self.window());
        match target {
            Target::Cell(cell) => Ok(cell),
            Target::Offset(offset) => {
                let (file, _) = layout
                    .locate(window.from + window.cells.min(layout.total) / 2)
                    .ok_or(message!("inspect.no-files"))?;
                let (file_layout, path) =
                    (&layout.files[file], &self.timeline.job().fs.entries[file].path);
                let missing =
                    message!("inspect.no-such-byte", path = path, length = file_layout.length);
                (offset < file_layout.length).then(|| file_layout.at + offset).ok_or(missing)
            }
            Target::Boundary(number) => {
                let splits = &self.timeline.survey.runner.splits;
                let missing = message!("inspect.no-such-split", splits = splits.len());
                let chunk =
                    splits.iter().find(|split| split.number == number).ok_or(missing)?.chunks[0];
                Ok(layout.files[chunk.file].stored_cell(chunk.start) as u64)
            }
        }
    }

    fn verdict(&self) -> Option<&Verdict> {
        let judge = || Verdict::of(&self.timeline);
        (self.position.phase == Phase::End)
            .then(|| self.verdict.get_or_init(judge).as_ref())
            .flatten()
    }

    pub fn view(&self) -> Result<RunView, TimelineError> {
        let view = self.timeline.view(self.position)?;
        let byte_view = self.timeline.byte_view(self.position, self.window())?;
        Ok(RunView {
            remark: remarks::on_record(&self.timeline, &view, &byte_view),
            step: view,
            bytes: byte_view,
            overview: self.timeline.overview(self.position)?,
            summary: self.timeline.summary(),
            verdict: self.verdict().cloned(),
            inspected: self.inspected.clone(),
        })
    }
}
