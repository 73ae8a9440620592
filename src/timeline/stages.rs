//! Moves that stop at the stages of the shuffle.

use super::goal::Goal;
use super::position::{Leg, Phase, Position};
use super::survey::PhaseLog;
use super::{Timeline, TimelineError};
use crate::hadoop::exception::Halt;
use std::ops::Range;

/// The sites that begin so are reached only in a task's first or last round.
const AT_TASK_ENDS: [&str; 7] = [
    "MapTask.runNewMapper:",
    "ReduceTask.run",
    "MapOutputBuffer.flush:",
    "MapOutputBuffer.mergeParts:",
    "MergeQueue.merge:",
    "Shuffle.run:",
    "MergeManagerImpl.finalMerge:",
];

/// The sites that begin so are reached also in the rounds that spill.
const IN_SPILLS: [&str; 4] = [
    "MapOutputBuffer.SpillThread.",
    "MapOutputBuffer.sortAndSpill:",
    "MapOutputBuffer.spillSingleRecord:",
    "NewCombinerRunner.",
];

impl Timeline {
    pub(super) fn step_stage(
        &self,
        from: Position,
        forward: bool,
    ) -> Result<Position, TimelineError> {
        let goal = |at: Position| Goal::Stage {
            is_first_group: matches!(at.phase, Phase::Reduce(_)) && at.round == 1,
        };
        self.find_stop(from, None, forward, goal)?.map_or_else(|| self.end_of_run(forward), Ok)
    }

    pub(super) fn step_record(
        &self,
        from: Position,
        forward: bool,
    ) -> Result<Position, TimelineError> {
        let record = self.step_records(from, if forward { 1 } else { -1 })?;
        if [from, record].iter().all(|at| self.of(at.job).survey.runner.shuffle.is_none()) {
            return Ok(record);
        }
        let sort = self.find_stop(from, Some(record), forward, |_| Goal::Sort)?;
        Ok(sort.filter(|&sort| (sort < record) == forward).unwrap_or(record))
    }

    /// The nearest step that meets the goal of its round, from `from` as far as the round of `limit`.
    fn find_stop(
        &self,
        from: Position,
        limit: Option<Position>,
        forward: bool,
        goal: fn(Position) -> Goal,
    ) -> Result<Option<Position>, TimelineError> {
        let mut log = self.log_at(from)?;
        let (low, high) = if forward { (Some(from), limit) } else { (limit, Some(from)) };
        loop {
            let round_of = |end: Option<Position>| {
                end.filter(|end| (end.job, end.phase) == (log.job, log.phase)).map(|end| end.round)
            };
            let end = round_of(high).map_or(u64::MAX, |round| round + 1);
            let mut rounds = round_of(low).unwrap_or(0)..end.min(log.rounds);
            while let Some(round) = self.of(log.job).next_round_to_try(log, &rounds, forward)? {
                let start = log.position(Leg::first_of(round));
                let after = Some(from).filter(|_| round_of(Some(from)) == Some(round));
                if let Some(found) = self.seek_in_round(start, after, &goal(start), forward)? {
                    return Ok(Some(found));
                }
                rounds = if forward { round + 1..rounds.end } else { rounds.start..round };
            }
            if round_of(limit).is_some_and(|round| round < log.rounds) {
                return Ok(None);
            }
            let Some(next) = self.neighbour(log, forward)? else { return Ok(None) };
            log = next;
        }
    }

    /// A program's spill may fail, and then it is not listed, so a map that has failed is searched.
    fn next_round_to_try(
        &self,
        log: &PhaseLog,
        rounds: &Range<u64>,
        forward: bool,
    ) -> Result<Option<u64>, TimelineError> {
        let has_failed =
            matches!((log.phase, &log.ended), (Phase::Map(_), Some(Err(Halt::Thrown(_)))));
        if !has_failed || !self.job().is_program() || rounds.is_empty() {
            return Ok(self.nearest_round_with_stages(log, rounds, forward));
        }
        let legs = (Leg::first_of(rounds.start), Leg::last_of(rounds.end - 1));
        let goal = Goal::Stage { is_first_group: false };
        Ok(self.search(log, legs, &goal, (forward, u64::MAX))?.0.map(|leg| leg.round))
    }

    /// Narrows a search for sites of a sort or a merge, whose rounds are known without a replay.
    pub(super) fn rounds_that_may_reach(
        &self,
        log: &PhaseLog,
        rounds: Range<u64>,
        goal: &Goal,
    ) -> Range<u64> {
        let sites = match goal {
            Goal::Named(site) => std::slice::from_ref(site),
            Goal::Breakpoints(sites) => sites,
            _ => return rounds,
        };
        let is_in = |list: &[&str], site: &String| list.iter().any(|start| site.starts_with(start));
        if rounds.start == 0 {
            return rounds;
        }
        if sites.iter().all(|site| is_in(&AT_TASK_ENDS, site)) {
            let has_last = log.ended.is_some() && rounds.contains(&(log.rounds - 1));
            return if has_last { log.rounds - 1..log.rounds } else { 0..0 };
        }
        // A program's spill may fail, and then it is not listed.
        let are_spills_listed = !self.job().is_program() || log.ended == Some(Ok(()));
        let is_known = |site| is_in(&AT_TASK_ENDS, site) || is_in(&IN_SPILLS, site);
        if !are_spills_listed || !sites.iter().all(is_known) {
            return rounds;
        }
        let ends = [true, false].map(|first| self.nearest_round_with_stages(log, &rounds, first));
        if let [Some(first), Some(last)] = ends { first..last + 1 } else { 0..0 }
    }

    /// Stages lie only in a phase's last round, in a reducer's first two, and where a map spills.
    fn nearest_round_with_stages(
        &self,
        log: &PhaseLog,
        rounds: &Range<u64>,
        forward: bool,
    ) -> Option<u64> {
        let mut candidates = Vec::from_iter(log.ended.is_some().then(|| log.rounds - 1));
        match (log.phase, &self.survey.runner.shuffle) {
            (Phase::Reduce(_), _) => candidates.extend([0, 1]),
            (Phase::Map(map), Some(shuffle)) => {
                let spills = shuffle.maps[map].spills.borrow();
                let bound = if forward { rounds.start } else { rounds.end };
                let after = spills.partition_point(|spill| spill.records < bound);
                let nearest = if forward { Some(after) } else { after.checked_sub(1) };
                candidates.extend(nearest.and_then(|at| spills.get(at)).map(|spill| spill.records));
            }
            _ => {}
        }
        let within = candidates.into_iter().filter(|round| rounds.contains(round));
        if forward { within.min() } else { within.max() }
    }
}
