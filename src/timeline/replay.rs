//! Runs a part of a phase again, from the checkpoint before it.

use super::goal::Goal;
use super::position::{Leg, Phase, Position};
use super::recorder::{Event, Recorder, Search, Sightings, Step, TaskState};
use super::survey::{Checkpoint, PhaseLog};
use super::surveyor::{Key, Record, Stretch, Surveyor};
use super::{Timeline, TimelineError};
use crate::hadoop::exception::Halt;
use crate::hadoop::local_job_runner::Task;
use crate::hadoop::tracer::{Span, Tracer};
use crate::i18n::Excerpt;
use std::ops::Range;
use std::rc::Rc;

pub type Steps = Rc<Vec<Step>>;

#[derive(Default)]
pub struct Cache {
    /// The legs last looked at, most recent last.
    legs: Vec<(Position, Steps)>,
    /// Left by the last long replays, since the next will go to a leg close by.
    bookmarks: Vec<(Phase, Checkpoint)>,
    /// The state at the first pause within the long round that was last resumed.
    round_head: Option<(Position, Rc<TaskState>)>,
    sightings: Option<(Position, Rc<Sightings>)>,
}

const LEGS_CACHED: usize = 4;
/// Within a long round, one is for the step and one for the list of the records before it.
const BOOKMARKS: usize = 2;
/// How many rounds before its goal a replay leaves a bookmark: more than a list has rows.
const BEHIND: u64 = 64;
/// The same in legs, within a long round.
const LEGS_BEHIND: u32 = 16;

impl Timeline {
    pub fn log(&self, phase: Phase) -> Result<&PhaseLog, TimelineError> {
        match self.survey.index_of(phase) {
            Some(index) => Ok(&self.survey.logs[index]),
            None if self.survey.logs.last().is_some_and(|last| last.phase < phase) => {
                Err(TimelineError::NotYet)
            }
            None => Err(message!("refusal.no-such-task").into()),
        }
    }

    pub fn log_at(&self, at: Position) -> Result<&PhaseLog, TimelineError> {
        self.of(at.job).log(at.phase)
    }

    /// The steps of a round of this job, or of its first leg: at least one.
    pub fn steps(&self, phase: Phase, round: u64) -> Result<Steps, TimelineError> {
        self.steps_at(self.log(phase)?.position(Leg::first_of(round)))
    }

    /// The steps of the leg that a position is in.
    pub fn steps_at(&self, at: Position) -> Result<Steps, TimelineError> {
        let (job, log, at) = (self.of(at.job), self.log_at(at)?, at.leg_start());
        if at.round >= log.rounds || at.in_task() > log.long_rounds.last_leg(at.round) {
            let past_end = || message!("refusal.no-such-record", records = log.delivered).into();
            return Err(if log.has_finished(at.round) {
                past_end()
            } else {
                TimelineError::NotYet
            });
        }
        let cached = {
            let cache = &mut job.replays.borrow_mut().legs;
            cache.iter().position(|cached| cached.0 == at).map(|found| cache.remove(found).1)
        };
        let steps = match cached {
            Some(steps) => steps,
            None => job.record(log, at.in_task())?.into(),
        };
        let cache = &mut job.replays.borrow_mut().legs;
        if cache.len() == LEGS_CACHED {
            cache.remove(0);
        }
        cache.push((at, steps.clone()));
        Ok(steps)
    }

    fn record(&self, log: &PhaseLog, leg: Leg) -> Result<Vec<Step>, TimelineError> {
        let mut steps = Vec::new();
        self.replay(log, (leg, leg), &mut |step| steps.push(step))?;
        Ok(steps)
    }

    /// Watches some legs, and returns the state at the end of the last.
    fn replay(
        &self,
        log: &PhaseLog,
        (first, last): (Leg, Leg),
        sink: &mut dyn FnMut(Step),
    ) -> Result<Rc<TaskState>, TimelineError> {
        let from = log.long_rounds.pause_before(first.min(last));
        let mut state = TaskState::default();
        if from.number > 0 {
            let head = self.round_head(log, from.round)?;
            (state.record, state.passed) = (head.record.clone(), head.passed.clone());
        }
        if from > Leg::default() && matches!(log.phase, Phase::Map(_)) {
            state.built = self.survey.built.clone();
        }
        let mut task = self.restore(log, from)?;
        let mut t = Recorder::new(from, (first, last), sink);
        t.state = TaskState { counters: task.counters(), ..state }.into();
        task.recap(&mut t);
        rerun(log, &mut task, &mut t)?;
        t.end_leg();
        Ok(t.state)
    }

    /// A task that is resumed within a round does not tell again which record it has read.
    fn round_head(&self, log: &PhaseLog, round: u64) -> Result<Rc<TaskState>, TimelineError> {
        let start = log.position(Leg::first_of(round));
        if let Some((_, head)) =
            self.replays.borrow().round_head.as_ref().filter(|it| it.0 == start)
        {
            return Ok(head.clone());
        }
        let pauses = &log.long_rounds.pauses;
        let first_pause = pauses[pauses.partition_point(|pause| pause.round < round)];
        let head = self.replay(log, (Leg::END, first_pause.before()), &mut drop)?;
        self.replays.borrow_mut().round_head = Some((start, head.clone()));
        Ok(head)
    }

    /// The program's JVM at a step, and before what the step has done.
    pub fn sightings(&self, at: Position) -> Result<Rc<Sightings>, TimelineError> {
        if let Some((_, seen)) = self.replays.borrow().sightings.as_ref().filter(|it| it.0 == at) {
            return Ok(seen.clone());
        }
        let (log, steps, leg) = (self.log(at.phase)?, self.steps_at(at)?, at.in_task());
        let step = &steps[at.step];
        // What a line has changed includes what its calls have.
        let ends_line = step.frame().own.is_some() && step.event != Event::Call;
        let before =
            steps[..at.step].iter().rposition(|it| !ends_line || it.depth() <= step.depth());
        let from = log.long_rounds.pause_before(leg);
        let (mut task, mut ignore) = (self.restore(log, from)?, drop);
        let mut t = Recorder::new(from, (leg, leg), &mut ignore);
        t.sightings = Some(Sightings { wanted: (at.step, before), ..Sightings::default() });
        rerun(log, &mut task, &mut t)?;
        let seen = Rc::new(t.sightings.unwrap_or_default());
        self.replays.borrow_mut().sightings = Some((at, seen.clone()));
        Ok(seen)
    }

    /// The last checkpoint that `is_early` holds for, as its leg and its task.
    fn latest(
        &self,
        log: &PhaseLog,
        is_early: &dyn Fn(&Checkpoint) -> bool,
    ) -> Option<(Leg, Task)> {
        let replays = self.replays.borrow();
        let bookmarks = replays.bookmarks.iter().filter(|(phase, _)| *phase == log.phase);
        let kept = log.checkpoints.iter().rfind(|checkpoint| is_early(checkpoint));
        let found = bookmarks.map(|(_, mark)| mark).filter(|mark| is_early(mark)).chain(kept);
        found.max_by_key(|found| found.leg).map(|found| (found.leg, found.task.clone()))
    }

    /// The task as it stood before a leg at which it can pause.
    fn restore(&self, log: &PhaseLog, leg: Leg) -> Result<Task, TimelineError> {
        let (mut from, mut task) = self
            .latest(log, &|checkpoint| checkpoint.leg <= leg)
            .unwrap_or_else(|| (Leg::default(), self.survey.runner.task(log.phase)));
        let near = log
            .long_rounds
            .pause_before(Leg { number: leg.number.saturating_sub(LEGS_BEHIND), ..leg });
        let is_after_long_round = log
            .long_rounds
            .ends
            .iter()
            .rev()
            .find(|end| end.round < leg.round)
            .is_some_and(|end| end.round >= from.round && end.number > LEGS_BEHIND);
        let marks = [
            (leg.round - from.round > 2 * BEHIND).then(|| Leg::first_of(leg.round - BEHIND)),
            (near > from && (near.number > 0 || is_after_long_round)).then_some(near),
        ];
        for mark in marks.into_iter().flatten() {
            let mut t = Surveyor::new(from, mark.before());
            rerun(log, &mut task, &mut t)?;
            from = mark;
            let bookmarks = &mut self.replays.borrow_mut().bookmarks;
            // A step within a long round replaces the bookmark of the step before it.
            bookmarks.retain(|(_, old)| mark.number == 0 || old.leg.number == 0);
            bookmarks.drain(..bookmarks.len().saturating_sub(BOOKMARKS - 1));
            bookmarks.push((log.phase, Checkpoint::after(&t, &task)));
        }
        if from < leg {
            rerun(log, &mut task, &mut Surveyor::new(from, leg.before()))?;
        }
        Ok(task)
    }

    /// Looks for a goal in the legs `first` to `last`, as far as the budget goes. Returns the first
    /// or the last leg in which it is met, and the last leg that was searched.
    pub(super) fn search(
        &self,
        log: &PhaseLog,
        (first, last): (Leg, Leg),
        goal: &Goal,
        (wants_first, budget): (bool, u64),
    ) -> Result<(Option<Leg>, Leg), TimelineError> {
        let job = self.of(log.job);
        let rounds = job.rounds_that_may_reach(log, first.round..last.round + 1, goal);
        if rounds.is_empty() {
            return Ok((None, last));
        }
        let first = first.max(Leg::first_of(rounds.start));
        let last = last.min(Leg::last_of(rounds.end - 1));
        let from = log.long_rounds.pause_before(first);
        let (mut task, mut ignore) = (job.restore(log, from)?, drop);
        let mut t = Recorder::new(from, (first, last), &mut ignore);
        t.search = Some(Search { goal, wants_first, budget, hit: None });
        rerun(log, &mut task, &mut t)?;
        t.end_leg();
        Ok((t.search.and_then(|search| search.hit), t.leg))
    }

    /// These records of a map task, counted from 0.
    pub fn records(
        &self,
        log: &PhaseLog,
        wanted: Range<u64>,
    ) -> Result<Vec<Record>, TimelineError> {
        if wanted.is_empty() {
            return Ok(Vec::new());
        }
        if wanted.end <= log.records.len() as u64 {
            return Ok(log.records[wanted.start as usize..wanted.end as usize].to_vec());
        }
        Ok(self.probe(log, wanted.start + 1, wanted.end, None)?.records)
    }

    /// The bytes that were delivered as this record of a map task, if there were any.
    pub fn record_span(&self, log: &PhaseLog, record: u64) -> Result<Option<Span>, TimelineError> {
        let stretches = self.probe(log, record + 1, record + 1, None)?.stretches;
        Ok(stretches.iter().map(|stretch| stretch.span).rfind(|span| span.kind.is_delivered()))
    }

    /// The single spans of `stretch` that overlap `from..to`, each with its key if it is a record.
    pub(super) fn spans(
        &self,
        log: &PhaseLog,
        stretch: &Stretch,
        from: u64,
        to: u64,
    ) -> Result<Vec<(Stretch, Option<Key>)>, TimelineError> {
        let kept =
            log.records.get(stretch.first_round.wrapping_sub(1).min(u32::MAX.into()) as usize);
        let key =
            kept.filter(|_| stretch.span.kind.is_delivered()).map(|record| record.key.clone());
        if stretch.first_round == stretch.last_round
            && (key.is_some() || !stretch.span.kind.is_delivered())
        {
            return Ok(vec![(*stretch, key)]);
        }
        let within = stretch.first_round + 1..=stretch.last_round;
        let nearest = self.latest(log, &|checkpoint| {
            let Leg { round, number } = checkpoint.leg;
            number == 0 && within.contains(&round) && checkpoint.offset <= from
        });
        let first = nearest.map_or(stretch.first_round, |(leg, _)| leg.round);
        let detail =
            Span { from: from.max(stretch.span.from), to: to.min(stretch.span.to), ..stretch.span };
        let found = self.probe(log, first, stretch.last_round, Some(detail))?;
        let with_key = |single: &Stretch| {
            let record = single.first_round.checked_sub(found.first_kept);
            let record = record.and_then(|record| found.records.get(record as usize));
            (*single, record.filter(|_| single.span.kind.is_delivered()).map(|it| it.key.clone()))
        };
        Ok(found.stretches.iter().filter(|it| it.span.overlaps(detail)).map(with_key).collect())
    }

    fn probe(
        &self,
        log: &PhaseLog,
        first: u64,
        last: u64,
        detail: Option<Span>,
    ) -> Result<Surveyor, TimelineError> {
        // A long round has read its record by its first pause.
        let pauses = &log.long_rounds.pauses;
        let pause = pauses.get(pauses.partition_point(|pause| pause.round < last));
        let last = pause.filter(|it| it.round == last).map_or(Leg::last_of(last), |it| it.before());
        let mut task = self.restore(log, Leg::first_of(first))?;
        let mut t = Surveyor::new(Leg::first_of(first), last);
        (t.records_kept, t.bytes_kept, t.detail) = (usize::MAX, Excerpt::HEAD, detail);
        rerun(log, &mut task, &mut t)?;
        Ok(t)
    }
}

/// A replay ends as the survey did, unless a file has changed or gone since.
fn rerun(log: &PhaseLog, task: &mut Task, t: &mut impl Tracer) -> Result<(), TimelineError> {
    match task.run(t) {
        Err(Halt::Refused(refusal)) if log.ended != Some(Err(Halt::Refused(refusal.clone()))) => {
            Err((*refusal).into())
        }
        _ => Ok(()),
    }
}
