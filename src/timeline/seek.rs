//! Finds the nearest step that meets a goal, through legs, rounds, phases and jobs.

use super::goal::Goal;
use super::navigation::{Move, MoveProgress};
use super::position::{Leg, Phase, Position};
use super::recorder::LEG_COST;
use super::survey::PhaseLog;
use super::{Timeline, TimelineError};

/// A slice of a search goes through about so many ordinary rounds.
const ROUNDS_SEARCHED: u64 = 8192;

/// The depth of `Mapper.run` or `Reducer.run`. Only a task's first and last rounds go above it.
fn loop_depth(phase: Phase) -> usize {
    if matches!(phase, Phase::Reduce(_)) { 3 } else { 2 }
}

impl PhaseLog {
    /// The neighbouring leg within the phase.
    fn leg_beside(&self, leg: Leg, forward: bool) -> Result<Option<Leg>, TimelineError> {
        if !forward {
            let before = leg.before();
            return Ok((before < leg).then(|| before.min(self.long_rounds.last_leg(before.round))));
        }
        match () {
            _ if leg < self.long_rounds.last_leg(leg.round) => Ok(Some(leg.next())),
            _ if leg.round + 1 < self.rounds => Ok(Some(Leg::first_of(leg.round + 1))),
            _ if self.ended.is_some() => Ok(None),
            _ => Err(TimelineError::NotYet),
        }
    }

    /// Where a slice of a search backward from `last` begins.
    fn slice_before(&self, last: Leg) -> Leg {
        if last.number > 0 {
            let number = last.number.saturating_sub((ROUNDS_SEARCHED / LEG_COST) as u32);
            return self.long_rounds.pause_before(Leg { number, ..last });
        }
        let ends = &self.long_rounds.ends;
        let long = ends[..ends.partition_point(|end| end.round < last.round)].last();
        let after_long = long.map_or(0, |long| long.round + 1);
        Leg::first_of(last.round.saturating_sub(ROUNDS_SEARCHED).max(after_long))
    }
}

impl Timeline {
    /// The phase after or before this one in the run.
    pub(super) fn neighbour(
        &self,
        log: &PhaseLog,
        forward: bool,
    ) -> Result<Option<&PhaseLog>, TimelineError> {
        let survey = &self.of(log.job).survey;
        let index = survey.index_of(log.phase).unwrap_or_default();
        Ok(match forward {
            true if log.ended.is_none() => return Err(TimelineError::NotYet),
            true if index + 1 < survey.logs.len() => Some(&survey.logs[index + 1]),
            true if log.job < self.survey.newest().job => self.of(log.job + 1).survey.logs.first(),
            false if index > 0 => Some(&survey.logs[index - 1]),
            false if log.job > self.survey.job => self.of(log.job - 1).survey.logs.last(),
            _ => None,
        })
    }

    /// The last or the first step of a leg.
    fn edge(&self, of: Position, last: bool) -> Result<Position, TimelineError> {
        let steps = self.steps_at(of)?.len();
        Ok(Position { step: if last { steps - 1 } else { 0 }, ..of })
    }

    /// The last or the first step of a phase.
    pub(super) fn end_of(&self, log: &PhaseLog, last: bool) -> Result<Position, TimelineError> {
        let end = log.last_leg().filter(|_| log.ended.is_some());
        let leg = if last { end.ok_or(TimelineError::NotYet)? } else { Leg::default() };
        self.edge(log.position(leg), last)
    }

    /// The last or the first step of the run.
    pub(super) fn end_of_run(&self, last: bool) -> Result<Position, TimelineError> {
        let log = if last { self.survey.newest().logs.last() } else { self.survey.logs.first() };
        self.end_of(log.expect("a survey begins with a log"), last)
    }

    /// Whether this is the last step of the run.
    pub fn is_last(&self, at: Position) -> bool {
        let is_in_last_phase = (at.job, at.phase) == (self.survey.newest().job, Phase::End);
        let log = self
            .log_at(at)
            .ok()
            .filter(|log| is_in_last_phase && log.last_leg() == Some(at.in_task()));
        log.is_some_and(|log| self.end_of(log, true) == Ok(at))
    }

    /// The first or the last step of a leg that meets the goal, among those that `is_beyond` accepts.
    fn find_in_leg(
        &self,
        leg: Position,
        is_beyond: impl Fn(&usize) -> bool,
        goal: &Goal,
        forward: bool,
    ) -> Result<Option<Position>, TimelineError> {
        let steps = self.steps_at(leg)?;
        let mut found =
            (0..steps.len()).filter(is_beyond).filter(|&step| goal.holds_for(&steps[step]));
        let found = if forward { found.next() } else { found.next_back() };
        Ok(found.map(|step| Position { step, ..leg }))
    }

    /// The nearest such step after or before `from` in its leg.
    fn find_beside(
        &self,
        from: Position,
        goal: &Goal,
        forward: bool,
    ) -> Result<Option<Position>, TimelineError> {
        let is_beyond = |&step: &usize| if forward { step > from.step } else { step < from.step };
        self.find_in_leg(from, is_beyond, goal, forward)
    }

    /// Makes one slice of the move to the nearest such step, or else to an end of the run.
    pub(super) fn seek(
        &self,
        from: Position,
        goal: &Goal,
        forward: bool,
    ) -> Result<MoveProgress, TimelineError> {
        if let Some(found) = self.find_beside(from, goal, forward)? {
            return Ok(MoveProgress::Arrived(found));
        }
        let mut log = self.log_at(from)?;
        let leaps = matches!(goal, Goal::Depth(deepest) if *deepest < loop_depth(from.phase));
        let next = match log.leg_beside(from.in_task(), forward)? {
            Some(next) if !leaps || next.round == from.round => next,
            Some(_) if forward && log.ended.is_none() => return Err(TimelineError::NotYet),
            Some(_) if forward => Leg::first_of(log.rounds - 1),
            Some(_) => log.long_rounds.last_leg(0),
            None => {
                let Some(neighbour) = self.neighbour(log, forward)? else {
                    return self.edge(from, forward).map(MoveProgress::Arrived);
                };
                log = neighbour;
                let entry = self.end_of(log, !forward)?;
                if matches!(goal, Goal::Depth(_)) {
                    return Ok(MoveProgress::Arrived(entry));
                }
                entry.in_task()
            }
        };
        if let Some(found) = self.find_in_leg(log.position(next), |_| true, goal, forward)? {
            return Ok(MoveProgress::Arrived(found));
        }
        let reached = match forward {
            true => {
                let last = if leaps { Leg::last_of(next.round) } else { Leg::END };
                let last = last.min(log.last_leg().unwrap_or_default());
                let (hit, searched) =
                    self.search(log, (next, last), goal, (true, ROUNDS_SEARCHED))?;
                hit.unwrap_or(searched)
            }
            false => {
                let first = if leaps && next.number == 0 { next } else { log.slice_before(next) };
                self.search(log, (first, next), goal, (false, u64::MAX))?.0.unwrap_or(first)
            }
        };
        let reached = log.position(reached);
        Ok(match self.find_in_leg(reached, |_| true, goal, forward)? {
            Some(found) => MoveProgress::Arrived(found),
            None => {
                let rest = Move::Seek { goal: goal.clone(), forward };
                MoveProgress::Midway(self.edge(reached, forward)?, rest)
            }
        })
    }

    /// The nearest such step in the round of `start`, beyond `after` if that is given.
    pub(super) fn seek_in_round(
        &self,
        start: Position,
        after: Option<Position>,
        goal: &Goal,
        forward: bool,
    ) -> Result<Option<Position>, TimelineError> {
        let log = self.log_at(start)?;
        let (mut first, mut last) = (start.in_task(), log.long_rounds.last_leg(start.round));
        if let Some(after) = after {
            let found = self.find_beside(after, goal, forward)?;
            if found.is_some() || after.in_task() == if forward { last } else { first } {
                return Ok(found);
            }
            match forward {
                true => first = after.in_task().next(),
                false => last = after.in_task().before(),
            }
        }
        let leg = match first == last {
            true => Some(first),
            false => self.search(log, (first, last), goal, (forward, u64::MAX))?.0,
        };
        leg.map_or(Ok(None), |leg| self.find_in_leg(log.position(leg), |_| true, goal, forward))
    }

    /// A place names a step near its record, or one in the round that closes the task.
    pub(super) fn next_hit(
        &self,
        log: &PhaseLog,
        after: Leg,
        goal: &Goal,
    ) -> Result<Option<Leg>, TimelineError> {
        let (Some(first), Some(last)) = (log.leg_beside(after, true)?, log.last_leg()) else {
            return Ok(None);
        };
        match self.search(log, (first, last), goal, (true, ROUNDS_SEARCHED))? {
            (None, _) if log.ended.is_none() => Err(TimelineError::NotYet),
            (None, searched) if searched.round < last.round => Ok(Some(Leg::first_of(last.round))),
            (None, searched) if searched < last => Ok(Some(last)),
            (hit, _) => Ok(hit),
        }
    }
}
