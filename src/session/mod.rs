//! What the worker does, without the browser: it answers the page's requests in order, and surveys
//! the runs in between.

mod comparison;
mod protocol;
mod runs;
pub mod screen;

pub use protocol::{Load, Reply, Request, ResultRequest, UNASKED};

use crate::export;
use crate::hadoop::fs::file_system::Attachments;
use crate::i18n::Message;
use crate::scenario::Scenario;
use crate::timeline::navigation::{Move, MoveProgress};
use crate::timeline::position::Place;
use crate::timeline::survey::{Retention, Survey};
use crate::timeline::{Timeline, TimelineError};
use crate::view::report::Report;
use crate::view::viewer::Viewer;
use runs::Runs;
use std::collections::VecDeque;

struct PendingRequest {
    id: u32,
    request: Request,
    /// How far each run has come, once a long move has begun.
    progress: Option<Vec<MoveProgress>>,
}

#[derive(Default)]
pub struct Session {
    scenarios: Vec<Scenario>,
    runs: Runs,
    queue: VecDeque<PendingRequest>,
    results: VecDeque<(u32, ResultRequest)>,
    is_cancelled: bool,
    pub replies: Vec<(u32, Reply)>,
}

impl Session {
    pub fn receive(&mut self, id: u32, mut request: Request, attached: Attachments) {
        match &mut request {
            Request::Load(load) => {
                if let Err(refusal) = self.load(load, attached) {
                    return self.replies.push((id, Reply::Refused(refusal)));
                }
            }
            Request::Result(result) => return self.results.push_back((id, result.clone())),
            Request::Complete { sources, source, dot } => {
                let members = crate::editor::code::members_at(sources, *source, *dot);
                return self.replies.push((id, Reply::Completions(members)));
            }
            Request::Survey(surveys) => {
                self.is_cancelled = !*surveys;
                if self.is_cancelled {
                    self.drop_waiting();
                }
            }
            // While the scrubber is dragged, only its latest place matters.
            Request::Go(Move::Scrub(_)) => {
                if let Some(PendingRequest { id, request: Request::Go(Move::Scrub(_)), .. }) =
                    self.queue.back()
                {
                    self.replies.push((*id, Reply::Dropped));
                    self.queue.pop_back();
                }
            }
            _ => {}
        }
        self.queue.push_back(PendingRequest { id, request, progress: None });
    }

    fn load(&mut self, load: &mut Load, attached: Attachments) -> Result<(), Message> {
        let open = |scenario| Ok(Viewer::new(Timeline::new(scenario, attached)?, load.columns));
        let mut viewers: Vec<Viewer> =
            load.scenarios.iter().map(open).collect::<Result<_, Message>>()?;
        let launches = viewers.iter().filter_map(|viewer| viewer.timeline.job().launch.as_ref());
        if let Some(error) = launches.filter(|_| load.is_edit).find_map(|it| it.compile_error()) {
            return Err(error.cause.clone());
        }
        for (new, old) in viewers.iter_mut().zip(&self.runs.viewers) {
            new.opened = old.opened.clone();
        }
        self.drop_waiting();
        self.scenarios = std::mem::take(&mut load.scenarios);
        self.runs = Runs::new(viewers);
        self.is_cancelled = false;
        Ok(())
    }

    fn drop_waiting(&mut self) {
        let queued = self.queue.drain(..).map(|pending| pending.id);
        let waiting = queued.chain(self.results.drain(..).map(|(id, _)| id));
        self.replies.extend(waiting.map(|id| (id, Reply::Dropped)));
    }

    pub fn has_work(&self) -> bool {
        let surveys = !self.is_cancelled && !self.runs.is_surveyed();
        surveys || self.has_checks_left() || !self.queue.is_empty() || !self.results.is_empty()
    }

    fn has_checks_left(&self) -> bool {
        !self.is_cancelled && self.runs.viewers.iter().any(Viewer::has_checks_left)
    }

    /// Does a small piece of what is to be done.
    pub fn work(&mut self) {
        if self.answer() {
            return;
        }
        if !self.runs.is_surveyed() {
            self.runs.viewers.iter_mut().for_each(|viewer| viewer.timeline.survey.work());
            if self.runs.is_surveyed() && self.queue.is_empty() {
                self.tell_progress();
            }
        } else if let Some((id, request)) = self.results.pop_front() {
            self.replies.push((id, self.result(request).unwrap_or_else(Reply::Refused)));
        } else if self.queue.is_empty()
            && let Some(viewer) = self.runs.viewers.iter_mut().find(|it| it.has_checks_left())
            && viewer.check()
        {
            self.tell_progress();
        }
    }

    /// Tries the first request, as far as the survey has come. Gives whether there is a reply.
    pub fn answer(&mut self) -> bool {
        let Some(mut pending) = self.queue.pop_front() else { return false };
        let reply = match self.attempt(&mut pending) {
            Ok(Some(reply)) => reply,
            Err(TimelineError::Refused(refusal)) => Reply::Refused(refusal),
            Ok(None) | Err(TimelineError::NotYet) => {
                self.queue.push_front(pending);
                return false;
            }
        };
        self.replies.push((pending.id, reply));
        if let Request::Load(Load { reports_missing_place: true, bookmarks, .. }) = pending.request
            && let (Some(bookmark), Ok(viewer)) = (bookmarks.into_iter().next(), self.runs.get(0))
            && let Err(TimelineError::Refused(refusal)) =
                viewer.timeline.go(viewer.position, Move::To(bookmark.place))
        {
            self.replies.push((UNASKED, Reply::Refused(refusal)));
        }
        true
    }

    /// Lets the page draw what the survey has found since the last reply.
    pub fn tell_progress(&mut self) {
        if let Ok(views) = self.runs.views() {
            self.replies.push((UNASKED, Reply::Shown(views)));
        }
    }

    /// Gives None while a move is midway.
    fn attempt(&mut self, pending: &mut PendingRequest) -> Result<Option<Reply>, TimelineError> {
        self.runs.get(0)?;
        match &pending.request {
            Request::Load(load) => {
                self.survey_small_runs();
                self.runs.restore(&load.bookmarks)?;
            }
            Request::Go(Move::To(place)) => self.runs.go_to(0, place)?,
            Request::Go(wanted) => {
                let progress = pending.progress.get_or_insert_with(|| self.runs.start(wanted));
                if !self.runs.advance(wanted, progress)? {
                    return Ok(None);
                }
            }
            Request::GoTo { run, place } => self.runs.go_to(*run, place)?,
            Request::Play { size, breakpoints } => self.runs.play(*size, breakpoints)?,
            Request::Inspect { run, target } => self.runs.inspect(*run, target)?,
            Request::Window { run, change } => {
                if let Some(viewer) = self.runs.viewers.get_mut(*run) {
                    viewer.change_window(*change);
                }
            }
            Request::Select { run, item } => {
                if let Some(viewer) = self.runs.viewers.get_mut(*run) {
                    viewer.selected = *item;
                }
            }
            Request::Columns(columns) => {
                self.runs.viewers.iter_mut().for_each(|viewer| viewer.columns = *columns);
            }
            Request::Open { run, path, is_open } => {
                if let Some(viewer) = self.runs.viewers.get_mut(*run) {
                    viewer.opened.insert(path.clone(), *is_open);
                }
            }
            Request::Console { run, first } => {
                if let Some(viewer) = self.runs.viewers.get_mut(*run) {
                    viewer.console_from = Some(*first);
                }
            }
            Request::GoOn { run } => {
                let place = self.run_again(*run)?;
                pending.request = Request::GoTo { run: *run, place };
                return Ok(None);
            }
            Request::Survey(_) | Request::Result(_) | Request::Complete { .. } => {}
        }
        Ok(Some(Reply::Shown(self.runs.views()?)))
    }

    /// Starts a run anew with more time for its code, and returns the place at which it stood.
    fn run_again(&mut self, run: usize) -> Result<Place, TimelineError> {
        const MORE_PATIENCE: i64 = 4;
        const MOST_PATIENCE: i64 = 1 << 20;
        let Viewer { timeline, position, columns, opened, .. } = self.runs.get(run)?;
        let place = match timeline.is_last(*position) {
            true => Place::end(),
            false => timeline.place(*position)?,
        };
        let job = timeline.job().again(&self.scenarios[run])?;
        if let (Some(old), Some(new)) = (&timeline.job().launch, &job.launch) {
            new.patience.set((old.patience.get() * MORE_PATIENCE).min(MOST_PATIENCE));
        }
        let mut viewer =
            Viewer::new(Timeline::over(Survey::new(job, Retention::default())), *columns);
        viewer.opened = opened.clone();
        self.runs.replace(run, viewer);
        self.is_cancelled = false;
        Ok(place)
    }

    /// A small job is surveyed whole before it is first shown, so that the page draws only once.
    fn survey_small_runs(&mut self) {
        const SLICES: u64 = 64;
        const SMALL_BYTES: u64 = 1 << 20;
        for Viewer { timeline, .. } in &mut self.runs.viewers {
            let is_small = timeline.survey.slices == 0 && timeline.summary().bytes <= SMALL_BYTES;
            for _ in (0..SLICES).take_while(|_| is_small) {
                timeline.survey.work();
            }
        }
    }

    fn result(&self, request: ResultRequest) -> Result<Reply, Message> {
        let timeline = |run| self.runs.get(run).map(|viewer| &viewer.timeline);
        let zip = |name: &str, files: &[_]| {
            Ok(Reply::File { name: format!("{name}.zip"), bytes: export::zip(name, files)? })
        };
        match request {
            ResultRequest::Report(lang) => Ok(Reply::Report(Report::of(timeline(0)?, lang)?)),
            ResultRequest::Project { run, lang } => {
                let (timeline, scenario) = (timeline(run)?, &self.scenarios[run]);
                zip(
                    scenario.program.as_ref().map_or(scenario.job.name(), |_| "program"),
                    &export::project(scenario, timeline, lang)?,
                )
            }
            ResultRequest::Parts { run } => {
                zip("output", &export::parts(self.runs.get(run)?.job(), "").collect::<Vec<_>>())
            }
            ResultRequest::Part { run, part } => {
                let part = self.runs.get(run)?.job().survey.runner.parts.get(part);
                let part = part.ok_or(message!("refusal.no-such-task"))?;
                Ok(Reply::File { name: part.name.clone(), bytes: part.to_vec() })
            }
        }
    }
}
