//! What the worker does, without the browser: answers the page's requests in order, and surveys
//! the runs in between.

use crate::export;
use crate::hadoop::fs::file_system::Attachments;
use crate::i18n::Lang;
use crate::i18n::Message;
use crate::scenario::Scenario;
use crate::timeline::navigation::{Move, MoveProgress};
use crate::timeline::position::{Place, Position};
use crate::timeline::{Timeline, TimelineError};
use crate::view::report::report;
use crate::view::viewer::{RunView, Target, Viewer, WindowChange};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// `run` is 0, or 1 for the second of two that are compared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// Replaces the runs, unless a scenario is refused. It goes to `at` or as near as it can.
    Load {
        scenarios: Vec<Scenario>,
        at: Place,
        keeps_window: bool,
        /// As for [`Request::Columns`].
        columns: u64,
    },
    /// Moves every run.
    Go(Move),
    Window {
        run: usize,
        look: WindowChange,
    },
    Inspect {
        run: usize,
        target: Target,
    },
    Columns(u64),
    /// With false, drops what is waiting, and from then on surveys only as far as a request needs.
    Survey(bool),
    Report(Lang),
    /// The Java project of the run that has this scenario, as a zip.
    Export(Scenario, Lang),
    Part {
        run: usize,
        part: usize,
    },
    /// All the output files of a run, as a zip.
    Parts(usize),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    Shown(Vec<RunView>),
    Refused(Message),
    /// A later request has made this one pointless.
    Dropped,
    /// The report travels beside the reply, as a JavaScript object.
    Report(#[serde(skip)] Option<serde_json::Value>),
    Part(String, #[serde(with = "serde_bytes")] Vec<u8>),
}

/// The id of replies that nobody asked for: the survey has come further.
pub const UNASKED: u32 = 0;

enum PendingRequest {
    Open(Place),
    /// With how far each run has come.
    Go(Vec<MoveProgress>),
    Other(Request),
}

pub struct Session {
    scenarios: Vec<Scenario>,
    viewers: Vec<Viewer>,
    queue: VecDeque<(u32, PendingRequest)>,
    /// They wait for the end, and must not hold up stepping.
    reports: Vec<(u32, Request)>,
    surveys: bool,
    pub replies: Vec<(u32, Reply)>,
}

impl Default for Session {
    fn default() -> Self {
        Self {
            scenarios: Vec::new(),
            viewers: Vec::new(),
            queue: VecDeque::new(),
            reports: Vec::new(),
            surveys: true,
            replies: Vec::new(),
        }
    }
}

impl Session {
    pub fn receive(&mut self, id: u32, request: Request, attached: Attachments) {
        match request {
            Request::Load { scenarios, at, keeps_window, columns } => {
                match self.load(&scenarios, keeps_window, columns, attached) {
                    Ok(()) => {
                        self.scenarios = scenarios;
                        self.queue.push_back((id, PendingRequest::Open(at)));
                    }
                    Err(refusal) => self.replies.push((id, Reply::Refused(refusal))),
                }
            }
            Request::Report(_) | Request::Export(..) | Request::Parts(_) => {
                self.reports.push((id, request))
            }
            Request::Survey(surveys) => {
                if !surveys {
                    self.drop_waiting();
                }
                self.surveys = surveys;
                self.queue.push_back((id, PendingRequest::Other(request)));
            }
            _ => {
                // While a slider is dragged, only its latest place matters.
                if let (
                    Request::Go(Move::Scrub(_)),
                    Some((earlier, PendingRequest::Other(Request::Go(Move::Scrub(_))))),
                ) = (&request, self.queue.back())
                {
                    self.replies.push((*earlier, Reply::Dropped));
                    self.queue.pop_back();
                }
                self.queue.push_back((id, PendingRequest::Other(request)));
            }
        }
    }

    fn load(
        &mut self,
        scenarios: &[Scenario],
        keeps_window: bool,
        columns: u64,
        attached: Attachments,
    ) -> Result<(), Message> {
        let open = |scenario| Ok(Viewer::new(Timeline::new(scenario, attached)?, columns));
        let mut viewers = scenarios.iter().map(open).collect::<Result<Vec<_>, Message>>()?;
        if keeps_window {
            viewers
                .iter_mut()
                .zip(&self.viewers)
                .for_each(|(viewer, earlier)| viewer.look_like(earlier));
        }
        self.drop_waiting();
        (self.viewers, self.surveys) = (viewers, true);
        Ok(())
    }

    fn drop_waiting(&mut self) {
        let waiting =
            self.queue.drain(..).map(|(id, _)| id).chain(self.reports.drain(..).map(|(id, _)| id));
        self.replies.extend(waiting.map(|id| (id, Reply::Dropped)));
    }

    pub fn has_work(&self) -> bool {
        !self.queue.is_empty() || !self.reports.is_empty() || self.surveys && !self.has_ended()
    }

    pub fn has_ended(&self) -> bool {
        self.viewers.iter().all(|viewer| viewer.timeline.survey.has_ended())
    }

    /// Tries the first request, as far as the survey has come. Gives whether there is a reply.
    pub fn answer(&mut self) -> bool {
        let Some((id, mut pending)) = self.queue.pop_front() else { return false };
        let reply = match self.attempt(&mut pending) {
            Ok(Some(reply)) => reply,
            Err(TimelineError::Refused(refusal)) => Reply::Refused(refusal),
            Ok(None) | Err(TimelineError::NotYet) => {
                self.queue.push_front((id, pending));
                return false;
            }
        };
        self.replies.push((id, reply));
        true
    }

    /// Does a small piece of what is to be done.
    pub fn work(&mut self) {
        if self.answer() {
            return;
        }
        if !self.has_ended() {
            self.survey();
        } else if let Some((id, request)) = self.reports.pop() {
            self.replies.push((id, self.result(&request).unwrap_or_else(Reply::Refused)));
        }
    }

    /// For a request that has waited for the end.
    fn result(&self, request: &Request) -> Result<Reply, Message> {
        match request {
            Request::Report(lang) => {
                let viewer = self.viewers.first().ok_or(message!("session.nothing-loaded"))?;
                Ok(Reply::Report(Some(report(&viewer.timeline, *lang)?)))
            }
            Request::Export(scenario, lang) => {
                let run = self.scenarios.iter().position(|running| running == scenario);
                let viewer = &self.viewers[run.ok_or(message!("editor.not-running"))?];
                let files = export::project(scenario, &viewer.timeline, *lang)?;
                let name = scenario.job.name();
                Ok(Reply::Part(format!("{name}.zip"), export::zip(name, &files)?))
            }
            Request::Parts(run) => {
                let viewer = self.viewers.get(*run).ok_or(message!("session.nothing-loaded"))?;
                let files: Vec<_> = export::parts(&viewer.timeline, "").collect();
                Ok(Reply::Part("output.zip".into(), export::zip("output", &files)?))
            }
            _ => Ok(Reply::Dropped),
        }
    }

    fn survey(&mut self) {
        self.viewers.iter_mut().for_each(|viewer| viewer.timeline.survey.work());
        if self.has_ended() && self.queue.is_empty() {
            self.tell_progress();
        }
    }

    /// Redraws the page with what the survey has found since.
    pub fn tell_progress(&mut self) {
        if let Ok(shown) = self.shown() {
            self.replies.push((UNASKED, shown));
        }
    }

    fn shown(&self) -> Result<Reply, TimelineError> {
        self.viewers.iter().map(Viewer::view).collect::<Result<_, _>>().map(Reply::Shown)
    }

    /// None while a move is midway.
    fn attempt(&mut self, pending: &mut PendingRequest) -> Result<Option<Reply>, TimelineError> {
        match pending {
            PendingRequest::Open(place) => {
                self.settle();
                let found = self
                    .viewers
                    .iter()
                    .map(|viewer| viewer.nearest(place))
                    .collect::<Result<Vec<_>, _>>()?;
                self.arrive(found)?;
            }
            PendingRequest::Other(Request::Go(wanted)) => {
                let legs = self.viewers.iter().enumerate().map(|(run, viewer)| match &*wanted {
                    // The second run follows the first as well as it can.
                    Move::To(place) if run > 0 => viewer.nearest(place).map(MoveProgress::Arrived),
                    _ => viewer.timeline.advance(viewer.position, wanted),
                });
                *pending = PendingRequest::Go(legs.collect::<Result<_, _>>()?);
                return self.attempt(pending);
            }
            PendingRequest::Go(legs) => {
                for (leg, viewer) in legs.iter_mut().zip(&self.viewers) {
                    if let MoveProgress::Midway(from, rest) = leg {
                        *leg = viewer.timeline.advance(*from, rest)?;
                    }
                }
                let arrived = legs.iter().map(|leg| {
                    if let MoveProgress::Arrived(position) = leg { Some(*position) } else { None }
                });
                let Some(positions) = arrived.collect() else { return Ok(None) };
                self.arrive(positions)?;
            }
            PendingRequest::Other(Request::Window { run, look }) => self.viewer(*run)?.look(*look),
            PendingRequest::Other(Request::Inspect { run, target }) => {
                self.viewer(*run)?.inspect(*target)?
            }
            PendingRequest::Other(Request::Columns(columns)) => {
                for viewer in &mut self.viewers {
                    viewer.columns = *columns;
                    viewer.arrive(viewer.position)?;
                }
            }
            PendingRequest::Other(Request::Part { run, part }) => {
                let survey = &self.viewer(*run)?.timeline.survey;
                let part = survey.runner.parts.get(*part).filter(|_| survey.has_ended());
                let missing = if survey.has_ended() {
                    message!("refusal.no-such-task").into()
                } else {
                    TimelineError::NotYet
                };
                return part
                    .map(|part| Some(Reply::Part(part.name.clone(), part.bytes().clone())))
                    .ok_or(missing);
            }
            PendingRequest::Other(_) => {}
        }
        self.shown().map(Some)
    }

    /// A small job is surveyed whole before it is first shown, so that the page draws only once.
    fn settle(&mut self) {
        const SLICES: u64 = 64;
        const SMALL_BYTES: u64 = 1 << 20;
        for Viewer { timeline, .. } in &mut self.viewers {
            let is_small = timeline.survey.slices == 0 && timeline.summary().bytes <= SMALL_BYTES;
            while is_small && timeline.survey.slices < SLICES && !timeline.survey.has_ended() {
                timeline.survey.work();
            }
        }
    }

    fn arrive(&mut self, positions: Vec<Position>) -> Result<(), TimelineError> {
        self.viewers
            .iter_mut()
            .zip(positions)
            .try_for_each(|(viewer, position)| viewer.arrive(position))
    }

    fn viewer(&mut self, run: usize) -> Result<&mut Viewer, Message> {
        self.viewers.get_mut(run).ok_or(message!("session.nothing-loaded"))
    }
}
