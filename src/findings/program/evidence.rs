//! What a check has to go by: the program's own run, and the further runs that have ended.

use super::output::{self, JobOutput};
use super::spot::Spot;
use super::trial::Observed;
use super::{Judged, Mistake};
use crate::findings::{Depth, Finding, Id};
use crate::hadoop::program::Launch;
use crate::hadoop::program::probe::Plan;
use crate::i18n::Message;
use crate::java::Program;
use crate::timeline::Timeline;
use crate::timeline::navigation::Move;
use crate::timeline::position::{Phase, Place, Position};

pub struct Evidence<'a> {
    pub timeline: &'a Timeline,
    pub launch: &'a Launch,
    pub program: &'a Program,
    pub depth: Depth,
    observed: &'a [(Plan, Observed)],
    found: &'a [Finding],
}

impl<'a> Evidence<'a> {
    pub fn new(
        timeline: &'a Timeline,
        observed: &'a [(Plan, Observed)],
        found: &'a [Finding],
        depth: Depth,
    ) -> Self {
        let launch = timeline.job().launch.as_ref().expect("only a program is checked");
        let program = launch.program().expect("only a program that compiles is checked");
        Self { timeline, launch, program, depth, observed, found }
    }

    pub fn run(&self, plan: Plan) -> Judged<&'a Observed> {
        let ended = self.observed.iter().find(|(known, _)| *known == plan);
        ended.map(|(_, observed)| observed).ok_or_else(|| plan.into())
    }

    /// The run that changes nothing, and that the others are compared with.
    pub fn watched(&self) -> Judged<&'a Observed> {
        self.run(Plan { watches: true, ..Plan::default() })
    }

    /// Whether a job's output owes nothing to the clock or to chance, so that two runs can be compared.
    pub fn is_repeatable(&self, job: usize) -> Judged<bool> {
        let again = self.run(Plan { perturbs: true, ..Plan::default() })?;
        Ok(again.jobs.get(job).zip(self.watched()?.jobs.get(job)).is_some_and(|(a, b)| a == b))
    }

    /// The first job whose output this plan changes: its number, and the output before and after.
    pub fn changed_by(&self, plan: Plan) -> Judged<Option<(usize, [&'a JobOutput; 2])>> {
        let mut jobs = self.watched()?.jobs.iter().zip(&self.run(plan)?.jobs).enumerate();
        match jobs.find(|(_, (usual, changed))| !output::is_same(usual, changed)) {
            Some((job, (usual, changed))) if self.is_repeatable(job)? => {
                Ok(Some((job, [usual, changed])))
            }
            _ => Ok(None),
        }
    }

    pub fn has_found(&self, mistake: Mistake) -> bool {
        self.found.iter().any(|finding| finding.id == Id::Program(mistake))
    }

    /// The first of these places that the program's own run has.
    pub fn find(&self, places: impl IntoIterator<Item = Place>) -> Option<Position> {
        let go = |place| self.timeline.go(Position::default(), Move::To(place)).ok();
        places.into_iter().find_map(go)
    }

    /// A finding at a line that a further run has seen.
    pub fn finding_at(&self, mistake: Mistake, message: Message, spot: &Spot) -> Finding {
        let finding = self.finding(Id::Program(mistake), message, self.find(spot.places()));
        Finding { at: Some(spot.at()), ..finding }
    }

    /// A finding at a step, or else at the end. Its title and its cure go by the message's id.
    pub fn finding(&self, id: Id, message: Message, step: Option<Position>) -> Finding {
        let part =
            |name| Message { id: format!("{}.{name}", message.id).into(), ..message.clone() };
        let end =
            Place { job: self.timeline.survey.newest().job, phase: Phase::End, ..Place::default() };
        let line = step.and_then(|at| {
            let steps = self.timeline.steps_at(at).ok()?;
            steps[at.step].stack.iter().rev().find_map(|frame| frame.own)
        });
        Finding {
            id,
            title: Some(part("title")),
            cure: Some(part("cure")),
            at: line.map(|own| format!("{}:{}", own.file, own.line)),
            place: step.and_then(|at| self.timeline.place(at).ok()).unwrap_or(end),
            evidence: Vec::new(),
            comparison: None,
            message,
        }
    }

    /// The first step with this name in each task of a job, as far as tasks are searched.
    pub fn in_tasks(&self, job: usize, site: &str) -> Vec<Place> {
        const TASKS: usize = 8;
        let logs = self.timeline.jobs().nth(job).map_or(&[][..], |it| &it.survey.logs);
        let of_kind = |is_map| {
            let tasks = logs.iter().map(|log| log.phase).filter(move |phase| match phase {
                Phase::Map(_) => is_map,
                Phase::Reduce(_) => !is_map,
                _ => false,
            });
            tasks.take(TASKS)
        };
        let place = |phase| Place { job, phase, site: Some(site.into()), ..Place::default() };
        of_kind(true).chain(of_kind(false)).map(place).collect()
    }
}
