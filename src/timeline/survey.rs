//! The one pass over the whole job, in slices, so that questions can be answered in between.

use super::Timeline;
use super::console::Console;
use super::position::{Leg, Phase, Position};
use super::surveyor::{LongRounds, Record, Stretch, Surveyor};
use crate::hadoop::configuration::Side;
use crate::hadoop::counters::{Counter, Counters};
use crate::hadoop::exception::Halt;
use crate::hadoop::job::Job;
use crate::hadoop::local_job_runner::{LocalJobRunner, Task};
use crate::hadoop::tracer::Span;
use crate::i18n::Excerpt;
use crate::scenario::keys::{Format, Key};
use crate::scenario::limits::MIB;
use memchr::memmem::Finder;
use std::mem::{swap, take};
use std::rc::Rc;

/// However far apart the checkpoints are, a question waits no longer than this takes.
const SLICE_WORK: u64 = MIB / 2;

/// The checkpoints may always hold this many times the largest of them.
const HEAPS_KEPT: usize = 4;

/// What a survey keeps besides the job's results.
#[derive(Clone, Copy)]
pub struct Retention {
    /// Of each task, and the bytes of each key and value.
    pub records: usize,
    pub record_bytes: usize,
    /// Work between two checkpoints at first. It doubles whenever they outgrow `checkpoint_bytes`.
    pub interval: u64,
    pub checkpoint_bytes: usize,
}

impl Default for Retention {
    fn default() -> Self {
        Self {
            records: 100,
            record_bytes: Excerpt::REPORTED,
            interval: SLICE_WORK,
            checkpoint_bytes: 32 * MIB as usize,
        }
    }
}

impl Retention {
    /// For a run that nobody will step through.
    pub fn without_checkpoints(self) -> Self {
        Self { interval: u64::MAX, ..self }
    }
}

pub struct Checkpoint {
    /// The leg that `task` runs next.
    pub leg: Leg,
    /// Where the round before it left the reader.
    pub offset: u64,
    pub task: Task,
}

impl Checkpoint {
    /// Of a task that this tracer has paused.
    pub fn after(t: &Surveyor, task: &Task) -> Self {
        let offset = t.stretches.last().map_or(0, |last| last.span.to);
        Self { leg: t.next_leg(), offset, task: task.clone() }
    }
}

/// What the survey knows of one phase.
#[derive(Default)]
pub struct PhaseLog {
    pub job: usize,
    pub phase: Phase,
    /// The rounds that have run, of which the last may have legs to come.
    pub rounds: u64,
    pub long_rounds: LongRounds,
    /// The leg that the task runs next, until it has ended.
    next_leg: Leg,
    /// Rounds 1 to this one each gave `map()` a record or `reduce()` a key.
    pub delivered: u64,
    pub ended: Option<Result<(), Halt>>,
    /// The job's counters when the phase began, and what the phase has added.
    pub counters_before: Counters,
    pub counters: Counters,
    pub records: Vec<Record>,
    pub stretches: Vec<Stretch>,
    pub glued: Vec<Span>,
    pub checkpoints: Vec<Checkpoint>,
}

impl PhaseLog {
    pub fn position(&self, leg: Leg) -> Position {
        Position { job: self.job, phase: self.phase, round: leg.round, leg: leg.number, step: 0 }
    }

    /// The last leg that has run, if any has.
    pub fn last_leg(&self) -> Option<Leg> {
        Some(self.long_rounds.last_leg(self.rounds.checked_sub(1)?))
    }

    /// Whether no more legs of this round are to come.
    pub fn has_finished(&self, round: u64) -> bool {
        self.ended.is_some() || round < self.next_leg.round
    }

    fn checkpoint_bytes(&self) -> usize {
        let earlier = std::iter::once(None).chain(self.checkpoints.iter().map(Some));
        let weight = |(it, earlier): (&Checkpoint, Option<&Checkpoint>)| {
            it.task.weight_beside(earlier.map(|earlier| &earlier.task))
        };
        self.checkpoints.iter().zip(earlier).map(weight).sum()
    }
}

/// The survey of one job. That of a program's first job also leads those of the others.
pub struct Survey {
    pub job: usize,
    pub later: Vec<Timeline>,
    pub console: Console,
    pub runner: LocalJobRunner,
    /// In the order of their phases.
    pub logs: Vec<PhaseLog>,
    /// The classes of a map task's objects, which are the same for all.
    pub built: Vec<&'static str>,
    /// Grows with every slice, so that caches can tell when they are stale.
    pub slices: u64,
    /// The task of the last log, until the job has ended.
    running: Option<Task>,
    keep: Retention,
    /// What all checkpoints hold, and the most that one of them would by itself.
    checkpoint_bytes: usize,
    heaviest: usize,
    /// Since the last checkpoint, or the start of the phase.
    unmarked_work: u64,
    delimiter: Option<Rc<Finder<'static>>>,
}

impl Survey {
    pub fn new(job: Job, keep: Retention) -> Self {
        let takes_delimiter = matches!(job.format(), Ok(Format::Text | Format::CombineText));
        let delimiter = takes_delimiter.then(|| job.conf.get(Key::Delimiter, Side::Task)).flatten();
        // One byte cannot be missed.
        let delimiter = delimiter
            .filter(|text| text.len() > 1)
            .map(|text| Finder::new(text).into_owned().into());
        Self { delimiter, ..Self::of(0, LocalJobRunner::new(job), keep) }
    }

    fn of(job: usize, runner: LocalJobRunner, keep: Retention) -> Self {
        Self {
            job,
            later: Vec::new(),
            console: Console::default(),
            running: Some(runner.task(Phase::Submit)),
            runner,
            logs: vec![PhaseLog { job, ..PhaseLog::default() }],
            built: Vec::new(),
            slices: 0,
            keep,
            checkpoint_bytes: 0,
            heaviest: 0,
            unmarked_work: 0,
            delimiter: None,
        }
    }

    /// The survey of the last job that has begun.
    pub fn newest(&self) -> &Self {
        self.later.last().map_or(self, |last| &last.survey)
    }

    pub fn has_ended(&self) -> bool {
        self.newest().running.is_none()
    }

    pub fn finish(&mut self) {
        while !self.has_ended() {
            self.work();
        }
    }

    /// Runs one slice, or to the end of a phase.
    pub fn work(&mut self) {
        let (keep, mut console, job) = (self.keep, take(&mut self.console), self.later.len() + 1);
        let newest = match self.later.last_mut() {
            Some(last) => &mut last.survey,
            None => &mut *self,
        };
        let added = newest.run_slice(keep, &mut console);
        let next = newest.running.is_none().then(|| newest.runner.next_job()).flatten();
        self.later.extend(next.map(|runner| Timeline::over(Self::of(job, runner, keep))));
        self.console = console;
        if let Some((added, alone)) = added {
            self.checkpoint_bytes += added;
            self.heaviest = self.heaviest.max(alone);
            self.thin_checkpoints();
        }
    }

    /// If it has left a checkpoint, returns the bytes that this adds, and those that it holds.
    fn run_slice(&mut self, keep: Retention, console: &mut Console) -> Option<(usize, usize)> {
        let (mut task, log) = (self.running.take()?, self.logs.last_mut()?);
        let mut t = Surveyor::new(log.next_leg, Leg::END);
        (t.work_limit, t.delimiter) = (keep.interval.min(SLICE_WORK), self.delimiter.clone());
        (t.records_kept, t.bytes_kept) = (keep.records, keep.record_bytes);
        t.console = Some((take(console), log.position(Leg::default())));
        let mut swap_findings = |t: &mut Surveyor| {
            swap(&mut t.records, &mut log.records);
            swap(&mut t.stretches, &mut log.stretches);
            swap(&mut t.glued, &mut log.glued);
            swap(&mut t.long_rounds, &mut log.long_rounds);
            swap(&mut t.built, &mut self.built);
        };
        swap_findings(&mut t);
        let ran = task.run(&mut t);
        self.unmarked_work += t.work;
        let is_due = ran == Err(Halt::Paused) && self.unmarked_work >= keep.interval;
        let checkpoint = is_due.then(|| Checkpoint::after(&t, &task));
        swap_findings(&mut t);
        *console = t.console.take().unwrap_or_default().0;
        (log.rounds, log.next_leg) = (t.leg.round + 1, t.next_leg());
        log.counters = task.counters();
        log.delivered =
            log.counters[Counter::MapInputRecords] + log.counters[Counter::ReduceInputGroups];
        self.slices += 1;
        if ran == Err(Halt::Paused) {
            let earlier = log.checkpoints.last().map(|earlier| &earlier.task);
            let weights = is_due.then(|| (task.weight_beside(earlier), task.weight()));
            log.checkpoints.extend(checkpoint);
            self.unmarked_work = if is_due { 0 } else { self.unmarked_work };
            self.running = Some(task);
            return weights;
        }
        self.unmarked_work = 0;
        log.ended = Some(ran.clone());
        log.stretches.shrink_to_fit();
        let phase = self.runner.finish(log.phase, task, ran)?;
        let (job, counters_before) = (self.job, self.runner.counters);
        self.logs.push(PhaseLog { job, phase, counters_before, ..PhaseLog::default() });
        self.running = Some(self.runner.task(phase));
        None
    }

    /// A task with a large heap may have a few times that in checkpoints, or it could have none.
    fn thin_checkpoints(&mut self) {
        if self.checkpoint_bytes <= self.keep.checkpoint_bytes.max(HEAPS_KEPT * self.heaviest) {
            return;
        }
        self.keep.interval = self.keep.interval.saturating_mul(2);
        self.checkpoint_bytes = 0;
        let later = self.later.iter_mut().flat_map(|job| &mut job.survey.logs);
        for log in self.logs.iter_mut().chain(later) {
            let mut stays = true;
            log.checkpoints.retain(|_| {
                stays = !stays;
                stays
            });
            self.checkpoint_bytes += log.checkpoint_bytes();
        }
    }

    pub fn index_of(&self, phase: Phase) -> Option<usize> {
        self.logs.binary_search_by_key(&phase, |log| log.phase).ok()
    }

    /// The map tasks that have begun, in task order.
    pub fn maps(&self) -> &[PhaseLog] {
        &self.logs[1..self.logs.partition_point(|log| log.phase < Phase::Reduce(0))]
    }
}
