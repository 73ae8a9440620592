//! One run as a user sees it: a position, and a window on the bytes.

mod bookmark;
mod run_view;
mod window;

pub use bookmark::{Bookmark, Byte, WindowState};
pub use run_view::{Differences, Picture, RunView};
pub use window::WindowChange;

use super::inspect::inspect;
use super::program::{Failure, Opened, ProgramView};
use super::remarks;
use super::shuffle::ShuffleItem;
use super::verdict::Verdict;
use crate::findings::{Checks, Depth};
use crate::i18n::Message;
use crate::timeline::navigation::Move;
use crate::timeline::position::{Phase, Place, Position};
use crate::timeline::{Timeline, TimelineError};
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;

const TRAIL: usize = 200;

/// A byte to ask about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Target {
    Byte(Byte),
    /// The first byte of the split with this number.
    Boundary(usize),
}

/// Who reads a byte, and the step at which they do.
pub struct Inspected {
    byte: Byte,
    sentences: Vec<Message>,
    position: Option<Position>,
}

pub struct Viewer {
    pub timeline: Timeline,
    pub position: Position,
    /// How many bytes fit across the page at a size that reads well.
    pub columns: u64,
    /// What the user has clicked in the shuffle. It stays marked from step to step.
    pub selected: Option<ShuffleItem>,
    /// The rows of a program's variables that the user has opened or closed.
    pub opened: Opened,
    /// The first line of the console, if the user has scrolled it since the last move.
    pub console_from: Option<u64>,
    window: WindowState,
    /// The latest positions with their windows, so that going back shows the same bytes again.
    trail: Vec<(Position, Option<Byte>)>,
    inspected: Option<Inspected>,
    verdict: OnceCell<Option<Verdict>>,
    checks: Checks,
    failure: OnceCell<Option<Failure>>,
}

impl Viewer {
    pub fn new(timeline: Timeline, columns: u64) -> Self {
        Self {
            timeline,
            position: Position::default(),
            columns,
            selected: None,
            window: WindowState::default(),
            trail: Vec::new(),
            inspected: None,
            verdict: OnceCell::new(),
            checks: Checks::new(Depth::Quick),
            failure: OnceCell::new(),
            opened: Opened::new(),
            console_from: None,
        }
    }

    /// The timeline of the job that the position is in.
    pub fn job(&self) -> &Timeline {
        self.timeline.of(self.position.job)
    }

    pub fn move_to(&mut self, position: Position) {
        if position == self.position {
            return;
        }
        let from = self.left_edge(self.window().from);
        match self.trail.pop_if(|(earlier, _)| *earlier == position) {
            Some((_, earlier_from)) => self.window.from = earlier_from,
            None => {
                self.trail.push((self.position, from.clone()));
                self.trail.drain(..self.trail.len().saturating_sub(TRAIL));
                self.window.from = from;
            }
        }
        self.window.is_panned = false;
        (self.inspected, self.console_from) = (None, None);
        // Each job has its own files and its own pairs.
        if position.job != self.position.job {
            (self.window.from, self.selected) = (None, None);
        }
        self.position = position;
    }

    /// Goes to the bookmark, or as near to it as this run allows.
    pub fn restore(&mut self, bookmark: &Bookmark) -> Result<(), TimelineError> {
        self.position = self.nearest(&Place { job: bookmark.place.job, ..Place::default() })?;
        let inspected = match bookmark.byte.as_ref().map(|byte| self.inspect(byte)) {
            Some(Err(TimelineError::NotYet)) => return Err(TimelineError::NotYet),
            // An edit may have taken the byte away.
            found => found.and_then(Result::ok),
        };
        self.position = match inspected.as_ref().and_then(|inspected| inspected.position) {
            Some(position) => position,
            None => self.nearest(&bookmark.place)?,
        };
        self.inspected = inspected;
        self.selected = bookmark.item;
        self.window = bookmark.window.clone();
        Ok(())
    }

    /// The place itself, or else the nearest of its line, its method, its record, the task's last
    /// record, the task, and the end of its job or of the last job.
    pub fn nearest(&self, place: &Place) -> Result<Position, TimelineError> {
        let job = place.job.min(self.timeline.survey.newest().job);
        let task = Place { job: place.job, phase: place.phase, ..Place::default() };
        let record = Place { record: place.record, ..task.clone() };
        let records = self.timeline.of(job).log(place.phase).map_or(0, |log| log.delivered);
        let is_under_way = place.phase > Phase::Submit || job < place.job;
        let last_resort = if is_under_way { Phase::End } else { Phase::Submit };
        // An edit may have taken away turns of a loop, or the line itself.
        let method = place.site.as_ref().and_then(|site| Some(site.split_once(":line")?.0));
        let in_method = method.into_iter().flat_map(|method| {
            let call = Place { site: Some(format!("{method}:call")), ..record.clone() };
            [Place { site: place.site.clone(), ..record.clone() }, call]
        });
        let candidates = [place.clone()].into_iter().chain(in_method).chain([
            record.clone(),
            Place { record: records.checked_sub(1), ..task.clone() },
            task,
            Place { job, phase: last_resort, ..Place::default() },
        ]);
        let mut found = Err(TimelineError::NotYet);
        for candidate in candidates {
            found = self.timeline.go(self.position, Move::To(candidate));
            if !matches!(found, Err(TimelineError::Refused(_))) {
                break;
            }
        }
        found
    }

    pub fn byte_of(&self, target: &Target) -> Result<Byte, Message> {
        match target {
            Target::Byte(byte) => Ok(byte.clone()),
            Target::Boundary(number) => {
                let splits = &self.job().survey.runner.splits;
                let missing = message!("inspect.no-such-split", splits = splits.len());
                let split = splits.iter().find(|split| split.number == *number);
                let chunk = split.and_then(|split| split.chunks.first()).ok_or(missing)?;
                let file = &self.job().layout().files[chunk.file];
                let offset = file.stored_cell(chunk.start) as u64 - file.at;
                Ok(Byte {
                    path: self.job().job().fs.entries[chunk.file].path.clone(),
                    offset: offset.min(file.length.saturating_sub(1)),
                })
            }
        }
    }

    /// Finds who reads a byte. [`Self::show_inspected`] goes there.
    pub fn inspect(&self, byte: &Byte) -> Result<Inspected, TimelineError> {
        let index = byte.file(self.job()).ok_or(message!("inspect.no-files"))?;
        let file = &self.job().layout().files[index];
        if byte.offset >= file.length.max(1) {
            let may_grow = file.compressed.is_some() && !self.timeline.survey.has_ended();
            let missing = message!("inspect.no-such-byte", path = &byte.path, length = file.length);
            return Err(if may_grow { TimelineError::NotYet } else { missing.into() });
        }
        let inspection = inspect(self.job(), file.at + byte.offset)?;
        let position =
            inspection.way.map(|way| self.timeline.go(self.position, way)).transpose()?;
        Ok(Inspected { byte: byte.clone(), sentences: inspection.sentences, position })
    }

    pub fn show_inspected(&mut self, inspected: Inspected) {
        let window = self.window();
        self.position = inspected.position.unwrap_or(self.position);
        self.inspected = Some(inspected);
        self.window.from = self.left_edge(window.from);
        self.window.is_panned = false;
        // From far out, the user could not tell the byte from its neighbours.
        if let Some(cell) = self.inspected_cell().filter(|_| window.cells > self.columns * 4) {
            self.window.cells = None;
            self.centre(cell);
        }
    }

    fn inspected_cell(&self) -> Option<u64> {
        self.inspected.as_ref()?.byte.cell(self.job())
    }

    pub fn has_checks_left(&self) -> bool {
        !self.checks.have_ended() && Checks::apply_to(&self.timeline)
    }

    /// Does a slice of a program's checks. Returns whether the verdict has changed.
    pub fn check(&mut self) -> bool {
        self.checks.work(&self.timeline);
        let verdict = Some(Verdict::of_program(&self.timeline, &self.checks));
        let has_changed = self.verdict() != verdict.as_ref();
        self.verdict = verdict.into();
        has_changed
    }

    /// A program's verdict stands at every step, and a built-in job's at its end.
    fn verdict(&self) -> Option<&Verdict> {
        if Checks::apply_to(&self.timeline) {
            let so_far = || Some(Verdict::of_program(&self.timeline, &self.checks));
            return self.verdict.get_or_init(so_far).as_ref();
        }
        if self.position.phase != Phase::End || self.timeline.job().is_program() {
            return None;
        }
        self.verdict.get_or_init(|| Verdict::of(&self.timeline)).as_ref()
    }

    fn program(&self) -> Result<Option<ProgramView>, TimelineError> {
        let Some(program) = self.timeline.program() else { return Ok(None) };
        if self.failure.get().is_none() && self.timeline.survey.has_ended() {
            let failure = self.timeline.failure()?;
            self.failure.get_or_init(|| failure);
        }
        Ok(Some(ProgramView {
            console: self.timeline.console_rows(self.position, self.console_from)?,
            failure: self.failure.get().cloned().flatten(),
            is_endless: program.is_endless(),
        }))
    }

    pub fn view(&self) -> Result<RunView, TimelineError> {
        let (mut step, window) = (self.timeline.view(self.position)?, self.window());
        self.timeline.add_variables(&mut step, &self.opened)?;
        let bytes = self.job().byte_view(self.position, window)?;
        let shuffle = self.job().shuffle_view(self.position, self.selected)?;
        let sources = shuffle.iter().flat_map(|it| &it.selection).flat_map(|it| &it.records);
        let path_of = |file: usize| self.job().job().fs.entries[file].path.clone();
        let inspected = self.inspected.as_ref();
        Ok(RunView {
            summary: self.timeline.summary_at(self.position.job),
            overview: self.job().overview(self.position)?,
            source_paths: sources.map(|it| (it.bytes.file, path_of(it.bytes.file))).collect(),
            shuffle,
            program: self.program()?,
            verdict: self.verdict().cloned(),
            remark: remarks::on_record(self.job(), &step, &bytes),
            inspected: self.inspected_cell().zip(inspected.map(|it| it.sentences.clone())),
            bookmark: Bookmark {
                place: if step.is_last && self.timeline.job().is_program() {
                    Place::end()
                } else {
                    step.place.clone()
                },
                byte: inspected.map(|it| it.byte.clone()),
                item: self.selected,
                window: WindowState { from: self.left_edge(window.from), ..self.window.clone() },
            },
            differences: Differences::default(),
            step,
            bytes,
        })
    }
}
