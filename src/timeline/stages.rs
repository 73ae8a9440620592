//! Moves that stop at the stages of the shuffle.

use super::position::{Phase, Position};
use super::recorder::Step;
use super::survey::PhaseLog;
use super::{Timeline, TimelineError};
use std::ops::Range;

/// The steps at which pairs have just been put in order. "Next record" never passes one.
const SORTS: [&str; 4] = [
    "MapOutputBuffer.sortAndSpill:sort",
    "MapOutputBuffer.spillSingleRecord:return",
    "step.fold-spills",
    "ReduceTask.run:merge",
];

const OTHER_STAGES: [&str; 9] = [
    "JobSubmitter.submitJobInternal:return",
    "MapOutputBuffer.sortAndSpill:call",
    "MapOutputBuffer.sortAndSpill:return",
    "MapOutputBuffer.mergeParts:return",
    "MapOutputBuffer.mergeParts:returnRenamed",
    "MapOutputBuffer.mergeParts:returnEmpty",
    "NewDirectOutputCollector.close:return",
    "Shuffle.run:copied",
    "ReduceTask.run:return",
];

/// The sites that begin so are reached only in a task's first or last round.
const AT_TASK_ENDS: [&str; 7] = [
    "MapTask.",
    "ReduceTask.",
    "MapOutputBuffer.flush:",
    "MapOutputBuffer.mergeParts:",
    "MergeQueue.",
    "Shuffle.run:",
    "MergeManagerImpl.",
];

/// The sites that begin so are reached also in the rounds that spill.
const IN_SPILLS: [&str; 4] = [
    "MapOutputBuffer.SpillThread.",
    "MapOutputBuffer.sortAndSpill:",
    "MapOutputBuffer.spillSingleRecord:",
    "NewCombinerRunner.",
];

fn is_sort(_: Position, step: &Step) -> bool {
    SORTS.contains(&&*step.message.id)
}

fn is_stage(round: Position, step: &Step) -> bool {
    let is_first_group = matches!(round.phase, Phase::Reduce(_)) && round.round == 1;
    is_sort(round, step)
        || OTHER_STAGES.contains(&&*step.message.id)
        || is_first_group && step.message.id.ends_with(".reduce:return")
}

impl Timeline {
    pub(super) fn step_stage(
        &self,
        from: Position,
        forward: bool,
    ) -> Result<Position, TimelineError> {
        let limit = Position {
            job: 0,
            phase: if forward { Phase::End } else { Phase::Submit },
            ..Position::default()
        };
        match self.find_stop(from, limit, forward, is_stage)? {
            Some(found) => Ok(found),
            None => self.edge(limit, forward),
        }
    }

    pub(super) fn step_record(
        &self,
        from: Position,
        forward: bool,
    ) -> Result<Position, TimelineError> {
        let record = self.step_records(from, if forward { 1 } else { -1 })?;
        if self.survey.runner.shuffle.is_none() {
            return Ok(record);
        }
        let sort = self.find_stop(from, record, forward, is_sort)?;
        Ok(sort.filter(|&sort| (sort < record) == forward).unwrap_or(record))
    }

    /// The nearest step that `stops`, from `from` as far as the round of `limit`.
    fn find_stop(
        &self,
        from: Position,
        limit: Position,
        forward: bool,
        stops: fn(Position, &Step) -> bool,
    ) -> Result<Option<Position>, TimelineError> {
        if let Some(found) = self.within_round(from, forward, |step| stops(from, step))? {
            return Ok(Some(found));
        }
        let logs = &self.survey.logs;
        let (low, high) = if forward { (from, limit) } else { (limit, from) };
        let first = logs.partition_point(|log| log.phase < low.phase);
        let between = &logs[first..logs.partition_point(|log| log.phase <= high.phase)];
        for index in 0..between.len() {
            let log = &between[if forward { index } else { between.len() - 1 - index }];
            let start = if log.phase == low.phase { low.round + u64::from(forward) } else { 0 };
            let end =
                if log.phase == high.phase { high.round + u64::from(forward) } else { u64::MAX };
            let mut rounds = start..end.min(log.rounds);
            while let Some(round) = self.nearest_round_with_stages(log, &rounds, forward) {
                let (steps, at) = (
                    self.steps(log.phase, round)?,
                    Position { job: 0, phase: log.phase, round, step: 0 },
                );
                let mut found = (0..steps.len()).filter(|&step| stops(at, &steps[step]));
                if let Some(step) = if forward { found.next() } else { found.next_back() } {
                    return Ok(Some(Position { step, ..at }));
                }
                rounds = if forward { round + 1..rounds.end } else { rounds.start..round };
            }
            if forward && log.ended.is_none() && end > log.rounds {
                return Err(TimelineError::NotYet);
            }
        }
        Ok(None)
    }

    /// Narrows a search for sites of a sort or a merge, whose rounds are known without a replay.
    pub(super) fn rounds_that_may_reach(
        &self,
        log: &PhaseLog,
        rounds: Range<u64>,
        sites: &[String],
    ) -> Range<u64> {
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

    /// Stages lie only in a task's last round, in a reducer's first two, and where a map spills.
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
