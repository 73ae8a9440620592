//! Getting from one position to another.

use super::goal::Goal;
use super::position::{Leg, Phase, Place, Position};
use super::recorder::{Event, Step, method_of};
use super::{Timeline, TimelineError};
use crate::hadoop::counters::Counter;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum StepSize {
    /// To where `map()` is given the next record, or `reduce()` the next key.
    Record,
    /// As `Record`, but it stops at a sort or a reducer's merge on the way, so that a student sees it.
    RecordOrSort,
    Into,
    Over,
    Out,
    /// To the next stage of the job: a full buffer, a sort, a spill, a merge, a fetch or an output.
    Stage,
    /// To the next step in one of the program's own methods.
    Own,
}

impl StepSize {
    /// The sizes that a script can name.
    pub const ALL: [Self; 6] =
        [Self::Record, Self::Into, Self::Over, Self::Out, Self::Stage, Self::Own];

    pub fn name(self) -> &'static str {
        match self {
            Self::Record | Self::RecordOrSort => "record",
            Self::Into => "into",
            Self::Over => "over",
            Self::Out => "out",
            Self::Stage => "stage",
            Self::Own => "own",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Move {
    /// A negative count goes back. It stops at either end of the run.
    Step(StepSize, i64),
    To(Place),
    /// To the job's nth record, counted from 0 through all tasks.
    Record(u64),
    /// To the next step at one of these sites or lines (`File.java:12`), or else to the end of the run.
    Continue {
        sites: Vec<String>,
        forward: bool,
    },
    /// The rest of a move that looks for a step.
    Seek {
        goal: Goal,
        forward: bool,
    },
    /// From 0 at the start to 1 at the end; see [`super::summary::RunSummary::share`].
    Scrub(f64),
    /// To the step of this round at which the task has passed over its bytes.
    Reading {
        task: usize,
        round: u64,
    },
    /// To the step that prints this line of the console, counted from 0.
    Printed(u64),
}

/// A move that may take long is made in slices, so that the worker stays free for other requests.
#[derive(Clone, Debug, PartialEq)]
pub enum MoveProgress {
    Arrived(Position),
    Midway(Position, Move),
}

const STEPS_PER_SLICE: i64 = 256;

impl Timeline {
    /// Makes the whole move.
    pub fn go(&self, mut from: Position, mut wanted: Move) -> Result<Position, TimelineError> {
        loop {
            match self.advance(from, &wanted)? {
                MoveProgress::Arrived(position) => return Ok(position),
                MoveProgress::Midway(position, rest) => (from, wanted) = (position, rest),
            }
        }
    }

    pub fn advance(&self, from: Position, wanted: &Move) -> Result<MoveProgress, TimelineError> {
        let position = match *wanted {
            Move::Step(_, 0) => from,
            Move::Step(StepSize::Record, count) => self.step_records(from, count)?,
            Move::Step(size, count) => return self.step_many(from, size, count),
            Move::To(ref place) => self.find(place)?,
            Move::Record(record) => {
                let found = self.step_records(
                    Position { job: from.job, ..Position::default() },
                    record.saturating_add(1).min(i64::MAX as u64) as i64,
                )?;
                let records = self.of(from.job).survey.runner.counters[Counter::MapInputRecords];
                Some(found)
                    .filter(|found| found.job == from.job && matches!(found.phase, Phase::Map(_)))
                    .ok_or(message!("refusal.no-such-job-record", records = records))?
            }
            Move::Continue { ref sites, forward } => {
                return self.seek(from, &Goal::Breakpoints(sites.clone()), forward);
            }
            Move::Seek { ref goal, forward } => return self.seek(from, goal, forward),
            Move::Printed(line) => self.printing(line)?,
            Move::Scrub(fraction) => self.scrub(fraction)?,
            Move::Reading { task, round } => self.of(from.job).reading(Phase::Map(task), round)?,
        };
        self.steps_at(position)?;
        Ok(MoveProgress::Arrived(position))
    }

    fn step_many(
        &self,
        mut at: Position,
        size: StepSize,
        count: i64,
    ) -> Result<MoveProgress, TimelineError> {
        let now = count.clamp(-STEPS_PER_SLICE, STEPS_PER_SLICE);
        for _ in 0..now.abs() {
            let next = match self.step(at, size, count > 0)? {
                MoveProgress::Arrived(next) => next,
                midway if count.abs() == 1 => return Ok(midway),
                MoveProgress::Midway(reached, rest) => self.go(reached, rest)?,
            };
            if next == at {
                return Ok(MoveProgress::Arrived(at));
            }
            at = next;
        }
        Ok(if now == count {
            MoveProgress::Arrived(at)
        } else {
            MoveProgress::Midway(at, Move::Step(size, count - now))
        })
    }

    fn step(
        &self,
        from: Position,
        size: StepSize,
        forward: bool,
    ) -> Result<MoveProgress, TimelineError> {
        let depth = || self.steps_at(from).map(|steps| steps[from.step].depth());
        let goal = match size {
            StepSize::Stage => return self.step_stage(from, forward).map(MoveProgress::Arrived),
            StepSize::Record | StepSize::RecordOrSort => {
                return self.step_record(from, forward).map(MoveProgress::Arrived);
            }
            StepSize::Into => Goal::Depth(usize::MAX),
            StepSize::Over => Goal::Depth(depth()?),
            StepSize::Out => Goal::Depth(depth()? - 1),
            StepSize::Own => Goal::Own,
        };
        self.seek(from, &goal, forward)
    }

    /// Where a round hands its record to `map()` or its key to `reduce()`, if it does.
    fn handover(&self, at: Position) -> Result<Option<Position>, TimelineError> {
        let at = Position { leg: 0, ..at };
        let method = if matches!(at.phase, Phase::Map(_)) { ".map" } else { ".reduce" };
        let is_handover =
            |step: &Step| step.event == Event::Call && method_of(step.site()).ends_with(method);
        let steps = self.steps_at(at)?;
        if !(1..=self.log_at(at)?.delivered).contains(&at.round) {
            return Ok(None);
        }
        // In a program, the method may be the library's, or `run` may call none.
        let is_delivery = |step: &Step| {
            ["WrappedMapper.Context.nextKeyValue:return", "WrappedReducer.Context.nextKey:return"]
                .contains(&step.site())
        };
        let delivery = steps.iter().position(is_delivery).unwrap_or_default();
        let is_called = |step: &Step| is_handover(step) && step.depth() == steps[delivery].depth();
        let has_record = || steps[delivery..].iter().position(|step| step.state.record.is_some());
        let called = steps[delivery..].iter().position(is_called);
        let step = delivery + called.or_else(has_record).unwrap_or_default();
        Ok(Some(Position { step, ..at }))
    }

    fn record_position(&self, at: Position) -> Result<Position, TimelineError> {
        let missing = message!("refusal.no-such-record", records = self.log_at(at)?.delivered);
        Ok(self.handover(at)?.ok_or(missing)?)
    }

    pub(super) fn step_records(
        &self,
        from: Position,
        count: i64,
    ) -> Result<Position, TimelineError> {
        let mut log = self.log_at(from)?;
        let here = self.handover(from)?;
        // The records of this phase that lie behind, in the direction of travel.
        let passed_here =
            here.is_some_and(|here| if count > 0 { from >= here } else { from > here });
        let before = (from.round.saturating_sub(1) + u64::from(passed_here)).min(log.delivered);
        let mut left = match count > 0 {
            true => count.unsigned_abs().saturating_add(before),
            false => count.unsigned_abs().saturating_add(log.delivered - before),
        };
        while left > log.delivered {
            left -= log.delivered;
            match self.neighbour(log, count > 0)? {
                Some(next) => log = next,
                None => return self.end_of(log, count > 0),
            }
        }
        let round = if count > 0 { left } else { log.delivered - left + 1 };
        self.record_position(log.position(Leg::first_of(round)))
    }

    fn find(&self, place: &Place) -> Result<Position, TimelineError> {
        if place.job > self.survey.newest().job {
            let missing = message!("refusal.no-such-job", jobs = self.jobs().count()).into();
            return Err(if self.survey.has_ended() { missing } else { TimelineError::NotYet });
        }
        let log = self.of(place.job).log(place.phase)?;
        let round = place.record.map_or(0, |record| record.saturating_add(1));
        let mut at = log.position(Leg { round, number: place.leg });
        let Some(site) = &place.site else {
            return match at {
                _ if place.leg > 0 => Ok(at),
                Position { job: 0, phase: Phase::End, round: 0, .. } => self.end_of_run(true),
                Position { phase: Phase::End, round: 0, .. } => self.end_of(log, true),
                Position { round: 0, .. } => Ok(at),
                _ => self.record_position(at),
            };
        };
        let (mut skip, goal) = (place.skip, Goal::Named(site.clone()));
        loop {
            let steps = self.steps_at(at)?;
            for step in (0..steps.len()).filter(|&step| goal.holds_for(&steps[step])) {
                if skip == 0 {
                    return Ok(Position { step, ..at });
                }
                skip -= 1;
            }
            let missing = || message!("refusal.no-such-step", place = place.to_string());
            at = log.position(self.next_hit(log, at.in_task(), &goal)?.ok_or_else(missing)?);
        }
    }

    /// The name of a position.
    pub fn place(&self, at: Position) -> Result<Place, TimelineError> {
        let steps = self.steps_at(at)?;
        let name = steps[at.step].name();
        let goal = Goal::Named(name.to_string());
        Ok(Place {
            job: at.job,
            phase: at.phase,
            record: at.round.checked_sub(1),
            leg: at.leg,
            skip: steps[..at.step].iter().filter(|step| goal.holds_for(step)).count(),
            site: Some(name.into_owned()),
        })
    }

    /// How far into its phase a position is, from 0 to 1.
    pub fn within(&self, at: Position) -> Result<f64, TimelineError> {
        let (log, steps) = (self.log_at(at)?, self.steps_at(at)?.len());
        let legs = f64::from(log.long_rounds.last_leg(at.round).number) + 1.0;
        let in_leg = (at.step as f64 + 0.5) / steps as f64;
        Ok((at.round as f64 + (f64::from(at.leg) + in_leg) / legs) / log.rounds as f64)
    }

    fn scrub(&self, fraction: f64) -> Result<Position, TimelineError> {
        let (job, phase, within) = self.summary().phase_at(fraction);
        let job = self.of(self.survey.job + job);
        let log = job.log(phase).or_else(|error| {
            if error == TimelineError::NotYet { Err(error) } else { job.log(Phase::End) }
        })?;
        if log.ended.is_none() {
            return Err(TimelineError::NotYet);
        }
        // Gives which of so many parts a fraction falls in, and how far into that.
        let part = |fraction: f64, parts: u64| {
            let part = ((fraction * parts as f64) as u64).min(parts - 1);
            (part, fraction * parts as f64 - part as f64)
        };
        let (round, within) = part(within, log.rounds);
        let (number, within) = part(within, u64::from(log.long_rounds.last_leg(round).number) + 1);
        let at = log.position(Leg { round, number: number as u32 });
        Ok(Position { step: part(within, self.steps_at(at)?.len() as u64).0 as usize, ..at })
    }

    fn reading(&self, phase: Phase, round: u64) -> Result<Position, TimelineError> {
        let steps = self.steps(phase, round)?;
        let all = steps.last().map(|last| &last.state.passed);
        let step =
            steps.iter().position(|step| Some(&step.state.passed) == all).unwrap_or_default();
        Ok(Position { step, ..self.log(phase)?.position(Leg::first_of(round)) })
    }
}
