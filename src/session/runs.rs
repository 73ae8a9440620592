//! One run, or two that are compared, and how they move together.

use super::comparison::Contents;
use crate::i18n::Message;
use crate::timeline::TimelineError;
use crate::timeline::navigation::{Move, MoveProgress, StepSize};
use crate::timeline::position::{Place, Position};
use crate::view::viewer::{Bookmark, RunView, Target, Viewer};
use std::cell::RefCell;

#[derive(Default)]
pub struct Runs {
    pub viewers: Vec<Viewer>,
    overshoot: Option<Overshoot>,
    /// What each run has made in the jobs at which they stand, gathered once both have ended.
    contents: RefCell<Option<([usize; 2], Vec<Contents>)>>,
}

/// The steps that one run has missed, standing at its start or end while the other went on. It
/// sits out as many steps the other way, so that going back retraces the screens.
#[derive(Clone, Copy)]
struct Overshoot {
    run: usize,
    size: StepSize,
    /// Negative at the start.
    steps: i64,
}

impl Runs {
    pub fn new(viewers: Vec<Viewer>) -> Self {
        Self { viewers, ..Self::default() }
    }

    pub fn replace(&mut self, run: usize, viewer: Viewer) {
        self.viewers[run] = viewer;
        (self.overshoot, self.contents) = (None, RefCell::default());
    }

    pub fn get(&self, run: usize) -> Result<&Viewer, Message> {
        self.viewers.get(run).ok_or(message!("session.nothing-loaded"))
    }

    pub fn is_surveyed(&self) -> bool {
        self.viewers.iter().all(|viewer| viewer.timeline.survey.has_ended())
    }

    pub fn restore(&mut self, bookmarks: &[Bookmark]) -> Result<(), TimelineError> {
        let first = bookmarks.first().cloned().unwrap_or_default();
        for (run, viewer) in self.viewers.iter_mut().enumerate() {
            viewer.restore(bookmarks.get(run).unwrap_or(&first))?;
        }
        Ok(())
    }

    /// Each run's share of a move. It is continued with [`Self::advance`].
    pub fn start(&self, wanted: &Move) -> Vec<MoveProgress> {
        let sits_out = |run| match (wanted, self.overshoot) {
            (&Move::Step(size, count @ (1 | -1)), Some(missed)) => {
                (missed.run, missed.size) == (run, size) && missed.steps * count < 0
            }
            _ => false,
        };
        let start = |(run, viewer): (usize, &Viewer)| match sits_out(run) {
            true => MoveProgress::Arrived(viewer.position),
            false => MoveProgress::Midway(viewer.position, wanted.clone()),
        };
        self.viewers.iter().enumerate().map(start).collect()
    }

    /// Makes the next part of a move, and gives whether the runs have arrived.
    pub fn advance(
        &mut self,
        wanted: &Move,
        progress: &mut [MoveProgress],
    ) -> Result<bool, TimelineError> {
        let mut arrived = Vec::new();
        for (progress, viewer) in progress.iter_mut().zip(&self.viewers) {
            if let MoveProgress::Midway(from, rest) = progress {
                *progress = viewer.timeline.advance(*from, rest)?;
            }
            if let MoveProgress::Arrived(position) = progress {
                arrived.push(*position);
            }
        }
        let has_arrived = arrived.len() == self.viewers.len();
        if has_arrived {
            let overshoot = self.overshoot_after(wanted, &arrived);
            self.move_to(arrived);
            self.overshoot = overshoot;
        }
        Ok(has_arrived)
    }

    fn overshoot_after(&self, wanted: &Move, arrived: &[Position]) -> Option<Overshoot> {
        let stays = |&run: &usize| arrived[run] == self.viewers[run].position;
        let staying: Vec<usize> = (0..arrived.len()).filter(stays).collect();
        match (wanted, &staying[..]) {
            _ if staying.len() == arrived.len() => self.overshoot,
            (&Move::Step(size, count @ (1 | -1)), &[run]) => {
                let earlier = self.overshoot.filter(|it| (it.run, it.size) == (run, size));
                Some(Overshoot { run, size, steps: earlier.map_or(0, |it| it.steps) + count })
            }
            _ => None,
        }
    }

    pub fn go_to(&mut self, leader: usize, place: &Place) -> Result<(), TimelineError> {
        let find = |(run, viewer): (usize, &Viewer)| match run == leader {
            true => viewer.timeline.go(viewer.position, Move::To(place.clone())),
            false => viewer.nearest(place),
        };
        self.move_to(self.viewers.iter().enumerate().map(find).collect::<Result<_, _>>()?);
        Ok(())
    }

    pub fn play(&mut self, size: StepSize, breakpoints: &[String]) -> Result<(), TimelineError> {
        let step = |Viewer { timeline, position, .. }: &Viewer| {
            let goal = timeline.go(*position, Move::Step(size, 1))?;
            let search = Move::Continue { sites: breakpoints.to_vec(), forward: true };
            let mut from = *position;
            while size != StepSize::Into && !breakpoints.is_empty() && from < goal {
                match timeline.advance(from, &search)? {
                    MoveProgress::Arrived(hit) => return Ok(hit.min(goal)),
                    MoveProgress::Midway(reached, _) => from = reached,
                }
            }
            Ok(goal)
        };
        self.move_to(self.viewers.iter().map(step).collect::<Result<_, TimelineError>>()?);
        Ok(())
    }

    pub fn inspect(&mut self, leader: usize, target: &Target) -> Result<(), TimelineError> {
        let byte = self.get(leader)?.byte_of(target)?;
        let mut answers = Vec::new();
        for (run, viewer) in self.viewers.iter().enumerate() {
            answers.push(match viewer.inspect(&byte) {
                // Only one of the runs may decompress the file, and so have such a byte.
                Err(TimelineError::Refused(_)) if run != leader => None,
                answer => Some(answer?),
            });
        }
        for (viewer, answer) in self.viewers.iter_mut().zip(answers) {
            if let Some(answer) = answer {
                viewer.show_inspected(answer);
            }
        }
        self.overshoot = None;
        Ok(())
    }

    fn move_to(&mut self, positions: Vec<Position>) {
        for (viewer, position) in self.viewers.iter_mut().zip(positions) {
            viewer.move_to(position);
        }
        self.overshoot = None;
    }

    pub fn views(&self) -> Result<Vec<RunView>, TimelineError> {
        let mut views = self.viewers.iter().map(Viewer::view).collect::<Result<Vec<_>, _>>()?;
        if self.viewers.len() == 2 && self.is_surveyed() {
            let jobs = [0, 1].map(|run| self.viewers[run].position.job);
            let mut contents = self.contents.borrow_mut();
            contents.take_if(|(of, _)| *of != jobs);
            let gather = || (jobs, self.viewers.iter().map(|it| Contents::of(it.job())).collect());
            let (_, contents) = contents.get_or_insert_with(gather);
            for (run, view) in views.iter_mut().enumerate() {
                view.differences = contents[run].differences(&contents[1 - run], &view.step);
            }
        }
        Ok(views)
    }
}
