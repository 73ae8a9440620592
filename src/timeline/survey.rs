//! The one pass over the whole job, in slices, so that questions can be answered in between.

use super::position::Phase;
use super::surveyor::{Record, Stretch, Surveyor};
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
use std::mem::take;
use std::rc::Rc;

/// However far apart the checkpoints are, a question waits no longer than this takes.
const SLICE_WORK: u64 = MIB / 2;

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
    /// The round that `task` runs next.
    pub round: u64,
    /// Where the round before it left the reader.
    pub offset: u64,
    pub task: Task,
}

impl Checkpoint {
    /// Of a task that has run so many rounds, and has last passed over these stretches.
    pub fn after(rounds: u64, stretches: &[Stretch], task: &Task) -> Self {
        let offset = stretches.last().map_or(0, |last| last.span.to);
        Self { round: rounds, offset, task: task.clone() }
    }
}

/// What the survey knows of one phase.
#[derive(Default)]
pub struct PhaseLog {
    pub phase: Phase,
    /// Rounds that have run to their end.
    pub rounds: u64,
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

pub struct Survey {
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
    checkpoint_bytes: usize,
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
        let runner = LocalJobRunner::new(job);
        let running = Some(runner.task(Phase::Submit));
        Self {
            runner,
            logs: vec![PhaseLog::default()],
            built: Vec::new(),
            slices: 0,
            running,
            keep,
            checkpoint_bytes: 0,
            unmarked_work: 0,
            delimiter,
        }
    }

    pub fn has_ended(&self) -> bool {
        self.running.is_none()
    }

    pub fn finish(&mut self) {
        while !self.has_ended() {
            self.work();
        }
    }

    /// Runs one slice, or to the end of a phase.
    pub fn work(&mut self) {
        let (Some(mut task), Some(log)) = (self.running.take(), self.logs.last_mut()) else {
            return;
        };
        if log.phase == Phase::End {
            if self.runner.continue_program() {
                self.slices += 1;
                self.running = Some(task);
                return;
            }
            task = self.runner.task(Phase::End);
        }
        let mut t = Surveyor::from_round(log.rounds, u64::MAX);
        (t.work_limit, t.delimiter) = (self.keep.interval.min(SLICE_WORK), self.delimiter.clone());
        (t.records_kept, t.bytes_kept) = (self.keep.records, self.keep.record_bytes);
        (t.records, t.stretches, t.glued, t.built) = (
            take(&mut log.records),
            take(&mut log.stretches),
            take(&mut log.glued),
            take(&mut self.built),
        );
        let ran = task.run(&mut t);
        (log.records, log.stretches, log.glued, self.built) =
            (t.records, t.stretches, t.glued, t.built);
        log.rounds = t.round + 1;
        log.counters = task.counters();
        log.delivered =
            log.counters[Counter::MapInputRecords] + log.counters[Counter::ReduceInputGroups];
        self.slices += 1;
        if ran == Err(Halt::Paused) {
            self.unmarked_work += t.work;
            if self.unmarked_work >= self.keep.interval {
                log.checkpoints.push(Checkpoint::after(log.rounds, &log.stretches, &task));
                (self.checkpoint_bytes, self.unmarked_work) =
                    (self.checkpoint_bytes + task.weight(), 0);
                self.thin_checkpoints();
            }
            self.running = Some(task);
            return;
        }
        self.unmarked_work = 0;
        log.ended = Some(ran.clone());
        log.stretches.shrink_to_fit();
        if let Some(phase) = self.runner.finish(log.phase, task, ran) {
            self.logs.push(PhaseLog {
                phase,
                counters_before: self.runner.counters,
                ..PhaseLog::default()
            });
            self.running = Some(self.runner.task(phase));
        }
    }

    fn thin_checkpoints(&mut self) {
        if self.checkpoint_bytes <= self.keep.checkpoint_bytes {
            return;
        }
        self.keep.interval = self.keep.interval.saturating_mul(2);
        self.checkpoint_bytes = 0;
        for log in &mut self.logs {
            let mut stays = true;
            log.checkpoints.retain(|checkpoint| {
                stays = !stays;
                self.checkpoint_bytes += if stays { checkpoint.task.weight() } else { 0 };
                stays
            });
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
