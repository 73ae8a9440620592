//! Getting from one position to another.

use super::position::{Phase, Place, Position};
use super::recorder::{Event, Step, method_of};
use super::survey::PhaseLog;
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
    /// To the next step at one of these sites, or else to the end of the run.
    Continue {
        sites: Vec<String>,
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

const ROUNDS_SEARCHED: u64 = 8192;
const STEPS_PER_SLICE: i64 = 256;

/// The depth of `Mapper.run` or `Reducer.run`. Only a task's first and last rounds go above it.
fn loop_depth(phase: Phase) -> usize {
    if matches!(phase, Phase::Reduce(_)) { 3 } else { 2 }
}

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
                    Position::default(),
                    record.saturating_add(1).min(i64::MAX as u64) as i64,
                )?;
                let records = self.survey.runner.counters[Counter::MapInputRecords];
                Some(found)
                    .filter(|found| matches!(found.phase, Phase::Map(_)))
                    .ok_or(message!("refusal.no-such-job-record", records = records))?
            }
            Move::Continue { ref sites, forward } => return self.continue_to(from, sites, forward),
            Move::Printed(_) => from,
            Move::Scrub(fraction) => self.scrub(fraction)?,
            Move::Reading { task, round } => self.reading(Phase::Map(task), round)?,
        };
        self.steps(position.phase, position.round)?;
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
            let next = self.step(at, size, count > 0)?;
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
    ) -> Result<Position, TimelineError> {
        match size {
            StepSize::Stage => return self.step_stage(from, forward),
            StepSize::RecordOrSort => return self.step_record(from, forward),
            _ => {}
        }
        let depth = self.steps(from.phase, from.round)?[from.step].stack.len();
        let deepest = match size {
            StepSize::Over => depth,
            StepSize::Out => depth - 1,
            _ => usize::MAX,
        };
        let mut at = from;
        loop {
            if let Some(found) =
                self.within_round(at, forward, |step| step.stack.len() <= deepest)?
            {
                return Ok(found);
            }
            let Some(next) = self.next_round(at, forward, deepest < loop_depth(at.phase))? else {
                return self.edge(at, forward);
            };
            at = next;
            if at.phase != from.phase
                || self.steps(at.phase, at.round)?[at.step].stack.len() <= deepest
            {
                return Ok(at);
            }
        }
    }

    /// The nearest step after (or before) `from` in its round that `fits`.
    pub(super) fn within_round(
        &self,
        from: Position,
        forward: bool,
        fits: impl Fn(&Step) -> bool,
    ) -> Result<Option<Position>, TimelineError> {
        let steps = self.steps(from.phase, from.round)?;
        let fits = |&step: &usize| fits(&steps[step]);
        let found = if forward {
            (from.step + 1..steps.len()).find(fits)
        } else {
            (0..from.step).rfind(fits)
        };
        Ok(found.map(|step| Position { step, ..from }))
    }

    /// The nearest step of the neighbouring round. With `leaps`, of the phase's last or first round.
    fn next_round(
        &self,
        from: Position,
        forward: bool,
        leaps: bool,
    ) -> Result<Option<Position>, TimelineError> {
        let index = self.survey.index_of(from.phase).unwrap_or_default();
        let log = &self.survey.logs[index];
        let (phase, round) = match forward {
            true if log.ended.is_none() && leaps => return Err(TimelineError::NotYet),
            true if log.ended.is_none() || from.round + 1 < log.rounds => {
                (from.phase, if leaps { log.rounds - 1 } else { from.round + 1 })
            }
            true => match self.survey.logs.get(index + 1) {
                Some(next) => (next.phase, 0),
                None => return Ok(None),
            },
            false if from.round > 0 => (from.phase, if leaps { 0 } else { from.round - 1 }),
            false if index == 0 => return Ok(None),
            false => (self.survey.logs[index - 1].phase, self.survey.logs[index - 1].rounds - 1),
        };
        self.edge(Position { job: 0, phase, round, step: 0 }, !forward).map(Some)
    }

    /// The last or the first step of a round.
    pub(super) fn edge(&self, of: Position, last: bool) -> Result<Position, TimelineError> {
        let steps = self.steps(of.phase, of.round)?.len();
        Ok(Position { step: if last { steps - 1 } else { 0 }, ..of })
    }

    /// Where a round hands its record to `map()` or its key to `reduce()`, if it does.
    fn handover(&self, phase: Phase, round: u64) -> Result<Option<Position>, TimelineError> {
        let method = if matches!(phase, Phase::Map(_)) { ".map" } else { ".reduce" };
        let is_handover =
            |step: &Step| step.event == Event::Call && method_of(step.site()).ends_with(method);
        let steps = self.steps(phase, round)?;
        // In a program, the method may be the library's, or `run` may call none.
        let has_record = (1..=self.log(phase)?.delivered).contains(&round);
        let is_delivery = |step: &Step| {
            ["WrappedMapper.Context.nextKeyValue:return", "WrappedReducer.Context.nextKey:return"]
                .contains(&step.site())
        };
        let step = match self.job().is_program() {
            true if has_record => {
                let delivery = steps.iter().position(is_delivery).unwrap_or_default();
                let depth = steps[delivery].stack.len();
                let is_called = |step: &Step| is_handover(step) && step.stack.len() == depth;
                Some(delivery + steps[delivery..].iter().position(is_called).unwrap_or_default())
            }
            true => None,
            false => steps.iter().position(is_handover),
        };
        Ok(step.map(|step| Position { job: 0, phase, round, step }))
    }

    fn record_position(&self, phase: Phase, round: u64) -> Result<Position, TimelineError> {
        let missing = message!("refusal.no-such-record", records = self.log(phase)?.delivered);
        Ok(self.handover(phase, round)?.ok_or(missing)?)
    }

    pub(super) fn step_records(
        &self,
        from: Position,
        count: i64,
    ) -> Result<Position, TimelineError> {
        let logs = &self.survey.logs;
        let index = self.survey.index_of(from.phase).unwrap_or_default();
        let here = self.handover(from.phase, from.round)?;
        // The records of this phase that lie behind, in the direction of travel.
        let passed_here =
            here.is_some_and(|here| if count > 0 { from >= here } else { from > here });
        let before =
            (from.round.saturating_sub(1) + u64::from(passed_here)).min(logs[index].delivered);
        if count > 0 {
            let mut left = count.unsigned_abs().saturating_add(before);
            for log in &logs[index..] {
                if left <= log.delivered {
                    return self.record_position(log.phase, left);
                }
                left -= log.delivered;
            }
            return self
                .log(Phase::End)
                .map(|_| Position { phase: Phase::End, ..Position::default() });
        }
        let mut left = count.unsigned_abs();
        for log in logs[..=index].iter().rev() {
            let behind = if log.phase == from.phase { before } else { log.delivered };
            if left <= behind {
                return self.record_position(log.phase, behind - left + 1);
            }
            left -= behind;
        }
        Ok(Position::default())
    }

    fn find(&self, place: &Place) -> Result<Position, TimelineError> {
        let (phase, log) = (place.phase, self.log(place.phase)?);
        let mut round = place.record.map_or(0, |record| record.saturating_add(1));
        let Some(site) = &place.site else {
            return if round == 0 {
                Ok(Position { job: 0, phase, round, step: 0 })
            } else {
                self.record_position(phase, round)
            };
        };
        let mut skip = place.skip;
        loop {
            let steps = self.steps(phase, round)?;
            for step in (0..steps.len()).filter(|&step| steps[step].message.id == *site) {
                if skip == 0 {
                    return Ok(Position { job: 0, phase, round, step });
                }
                skip -= 1;
            }
            round = match self.next_hit(log, round + 1, std::slice::from_ref(site))? {
                Some(round) => round,
                None => {
                    return Err(message!("refusal.no-such-step", place = place.to_string()).into());
                }
            };
        }
    }

    /// A place names a step near its record, or one in the round that closes the task.
    fn next_hit(
        &self,
        log: &PhaseLog,
        from: u64,
        sites: &[String],
    ) -> Result<Option<u64>, TimelineError> {
        let near = from..log.rounds.min(from + ROUNDS_SEARCHED);
        match self.find_breakpoint(log, near.clone(), sites, true)? {
            None if log.ended.is_none() => Err(TimelineError::NotYet),
            None if near.end < log.rounds => Ok(Some(log.rounds - 1)),
            hit => Ok(hit),
        }
    }

    /// The name of a position.
    pub fn place(&self, at: Position) -> Result<Place, TimelineError> {
        let steps = self.steps(at.phase, at.round)?;
        let id = &steps[at.step].message.id;
        Ok(Place {
            job: at.job,
            phase: at.phase,
            record: at.round.checked_sub(1),
            site: Some(id.to_string()),
            skip: steps[..at.step].iter().filter(|step| step.message.id == *id).count(),
        })
    }

    fn continue_to(
        &self,
        from: Position,
        sites: &[String],
        forward: bool,
    ) -> Result<MoveProgress, TimelineError> {
        let is_hit = |step: &Step| {
            sites.iter().any(|site| step.message.id == *site || step.via == Some(site))
        };
        if let Some(found) = self.within_round(from, forward, is_hit)? {
            return Ok(MoveProgress::Arrived(found));
        }
        let Some(next) = self.next_round(from, forward, false)? else {
            return self.edge(from, forward).map(MoveProgress::Arrived);
        };
        let log = self.log(next.phase)?;
        let rounds = match forward {
            true => next.round..log.rounds.min(next.round + ROUNDS_SEARCHED),
            false => next.round.saturating_sub(ROUNDS_SEARCHED)..next.round + 1,
        };
        let farthest = if forward { rounds.end - 1 } else { rounds.start };
        let round = self.find_breakpoint(log, rounds, sites, forward)?.unwrap_or(farthest);
        let entry = self.edge(Position { round, ..next }, !forward)?;
        if is_hit(&self.steps(entry.phase, entry.round)?[entry.step]) {
            return Ok(MoveProgress::Arrived(entry));
        }
        Ok(MoveProgress::Midway(entry, Move::Continue { sites: sites.to_vec(), forward }))
    }

    fn scrub(&self, fraction: f64) -> Result<Position, TimelineError> {
        let (_, phase, within) = self.summary().phase_at(fraction);
        let log = self.log(phase).or_else(|error| {
            if error == TimelineError::NotYet { Err(error) } else { self.log(Phase::End) }
        })?;
        if log.ended.is_none() {
            return Err(TimelineError::NotYet);
        }
        let rounds = within * log.rounds as f64;
        let round = (rounds as u64).min(log.rounds - 1);
        let steps = self.steps(log.phase, round)?.len();
        let step = (((rounds - round as f64) * steps as f64) as usize).min(steps - 1);
        Ok(Position { job: 0, phase: log.phase, round, step })
    }

    fn reading(&self, phase: Phase, round: u64) -> Result<Position, TimelineError> {
        let steps = self.steps(phase, round)?;
        let all = steps.last().map_or(0, |last| last.state.passed.len());
        let step = steps.iter().position(|step| step.state.passed.len() == all).unwrap_or_default();
        Ok(Position { job: 0, phase, round, step })
    }
}
