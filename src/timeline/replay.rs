//! Runs a part of a phase again, from the checkpoint before it.

use super::position::Phase;
use super::recorder::{Recorder, Step, TaskState};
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
    /// The rounds last looked at, most recent last.
    rounds: Vec<(Phase, u64, Steps)>,
    /// Left by the last long replay, since the next will go to a round close by.
    bookmark: Option<(Phase, Checkpoint)>,
}

const ROUNDS_CACHED: usize = 4;
/// How many rounds before its goal a replay leaves the bookmark: more than a list has rows.
const BEHIND: u64 = 64;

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

    /// The steps of one round: at least one.
    pub fn steps(&self, phase: Phase, round: u64) -> Result<Steps, TimelineError> {
        let log = self.log(phase)?;
        if round >= log.rounds {
            let past_end = || message!("refusal.no-such-record", records = log.delivered).into();
            return Err(if log.ended.is_some() { past_end() } else { TimelineError::NotYet });
        }
        let cached = {
            let cache = &mut self.replays.borrow_mut().rounds;
            let found = cache.iter().position(|cached| (cached.0, cached.1) == (phase, round));
            found.map(|found| cache.remove(found).2)
        };
        let steps = match cached {
            Some(steps) => steps,
            None => self.record(log, round)?.into(),
        };
        let cache = &mut self.replays.borrow_mut().rounds;
        if cache.len() == ROUNDS_CACHED {
            cache.remove(0);
        }
        cache.push((phase, round, steps.clone()));
        Ok(steps)
    }

    fn record(&self, log: &PhaseLog, round: u64) -> Result<Vec<Step>, TimelineError> {
        let mut task = self.restore(log, round)?;
        let mut steps = Vec::new();
        let mut keep = |step| steps.push(step);
        let mut t = Recorder::new(round, round, &mut keep);
        let built = if round > 0 && matches!(log.phase, Phase::Map(_)) {
            self.survey.built.clone()
        } else {
            Vec::new()
        };
        t.state = TaskState { built, counters: task.counters(), ..TaskState::default() }.into();
        task.recap(&mut t);
        rerun(log, &mut task, &mut t)?;
        Ok(steps)
    }

    /// The last checkpoint that `is_early` holds for, as its round and its task.
    fn latest(
        &self,
        log: &PhaseLog,
        is_early: &dyn Fn(&Checkpoint) -> bool,
    ) -> Option<(u64, Task)> {
        let replays = self.replays.borrow();
        let bookmark = replays.bookmark.iter().filter(|(phase, _)| *phase == log.phase);
        let kept = log.checkpoints.iter().rfind(|checkpoint| is_early(checkpoint));
        let found = bookmark.map(|(_, mark)| mark).filter(|mark| is_early(mark)).chain(kept);
        found.max_by_key(|found| found.round).map(|found| (found.round, found.task.clone()))
    }

    /// The task as it stood before `round`.
    fn restore(&self, log: &PhaseLog, round: u64) -> Result<Task, TimelineError> {
        let (mut from, mut task) = self
            .latest(log, &|checkpoint| checkpoint.round <= round)
            .unwrap_or_else(|| (0, self.survey.runner.task(log.phase)));
        if round - from > 2 * BEHIND {
            let mut t = Surveyor::from_round(from, round - BEHIND - 1);
            rerun(log, &mut task, &mut t)?;
            from = round - BEHIND;
            let bookmark = Checkpoint::after(from, &t.stretches, &task);
            self.replays.borrow_mut().bookmark = Some((log.phase, bookmark));
        }
        if from < round {
            rerun(log, &mut task, &mut Surveyor::from_round(from, round - 1))?;
        }
        Ok(task)
    }

    /// The first or the last of `rounds` in which one of `sites` is reached.
    pub(super) fn find_breakpoint(
        &self,
        log: &PhaseLog,
        rounds: Range<u64>,
        sites: &[String],
        forward: bool,
    ) -> Result<Option<u64>, TimelineError> {
        let rounds = self.rounds_that_may_reach(log, rounds, sites);
        if rounds.is_empty() {
            return Ok(None);
        }
        let mut task = self.restore(log, rounds.start)?;
        let mut ignore = drop;
        let mut t = Recorder::new(rounds.start, rounds.end - 1, &mut ignore);
        (t.breakpoints, t.stops_at_hit) = (Some(sites), forward);
        rerun(log, &mut task, &mut t)?;
        Ok(t.hits.pop())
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
            within.contains(&checkpoint.round) && checkpoint.offset <= from
        });
        let first = nearest.map_or(stretch.first_round, |(round, _)| round);
        let detail =
            Span { from: from.max(stretch.span.from), to: to.min(stretch.span.to), ..stretch.span };
        let found = self.probe(log, first, stretch.last_round, Some(detail))?;
        let mut keys = found.records.into_iter().map(|record| record.key);
        let with_key = |single: Stretch| {
            (single, single.span.kind.is_delivered().then(|| keys.next()).flatten())
        };
        Ok(found.stretches.into_iter().map(with_key).collect())
    }

    fn probe(
        &self,
        log: &PhaseLog,
        first: u64,
        last: u64,
        detail: Option<Span>,
    ) -> Result<Surveyor, TimelineError> {
        let mut task = self.restore(log, first)?;
        let mut t = Surveyor::from_round(first, last);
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
