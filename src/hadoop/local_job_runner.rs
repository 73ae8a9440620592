//! `LocalJobRunner`: the tasks of a job, in the order in which they run.

use super::configuration::Side;
use super::counters::Counters;
use super::exception::Halt;
use super::input::split::{InputSplit, Splits};
use super::job::Job;
use super::job_submitter;
use super::map::map_task::{MapOutput, MapTask};
use super::output::text_output_format::PartFile;
use super::reduce::reduce_task::ReduceTask;
use super::shuffle::Shuffle;
use super::tracer::Tracer;
use crate::scenario::keys::Key;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// In the order in which they happen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Phase {
    #[default]
    Submit,
    Map(usize),
    Reduce(usize),
    End,
}

/// A phase that is under way. A clone of a paused one is a checkpoint.
#[derive(Clone)]
pub enum Task {
    Submit(Rc<Job>, Splits),
    Map(MapTask),
    Reduce(ReduceTask),
    End(Ending),
}

/// What the client is told when the job is over.
#[derive(Clone)]
pub struct Ending {
    pub failure: Option<(Phase, Halt)>,
    pub counters: Counters,
    pub maps: usize,
    pub parts: usize,
}

impl Task {
    pub fn run(&mut self, t: &mut impl Tracer) -> Result<(), Halt> {
        let ran = match self {
            Self::Submit(job, splits) => job_submitter::submit(job, splits, t),
            Self::Map(task) => task.run_new_mapper(t),
            Self::Reduce(task) => task.run(t),
            Self::End(ending) => {
                ending.report(t);
                Ok(())
            }
        };
        if let Err(Halt::Thrown(exception)) = &ran {
            t.catch(exception, "");
        }
        ran
    }

    pub fn counters(&self) -> Counters {
        match self {
            Self::Map(task) => task.counters(),
            Self::Reduce(task) => task.counters(),
            _ => Counters::default(),
        }
    }

    /// Tells a tracer that joins after a pause what it has missed.
    pub fn recap(&self, t: &mut impl Tracer) {
        match self {
            Self::Map(task) => task.recap(t),
            Self::Reduce(task) => task.recap(t),
            _ => {}
        }
    }

    /// A map task's `getProgress()`.
    pub fn progress(&self) -> f32 {
        if let Self::Map(task) = self { task.progress() } else { 0.0 }
    }

    /// Bytes that a clone keeps.
    pub fn weight(&self) -> usize {
        let held = match self {
            Self::Map(task) => task.weight(),
            Self::Reduce(task) => task.weight(),
            _ => 0,
        };
        size_of::<Self>() + held
    }
}

impl Ending {
    fn report(&self, t: &mut impl Tracer) {
        use super::counters::Counter::{BytesWritten, MapInputRecords};
        match &self.failure {
            None => step!(
                t,
                "Job.waitForCompletion:succeeded",
                maps = self.maps,
                records = self.counters[MapInputRecords],
                parts = self.parts,
                bytes = self.counters[BytesWritten],
            ),
            Some((phase @ (Phase::Map(task) | Phase::Reduce(task)), Halt::Thrown(exception))) => {
                step!(
                    t,
                    "Job.waitForCompletion:failed",
                    task = *task,
                    reducer = matches!(phase, Phase::Reduce(_)),
                    exception = exception.simple_name()
                );
            }
            Some((_, Halt::Thrown(exception))) => {
                step!(t, "Job.waitForCompletion:rejected", exception = exception.simple_name());
            }
            Some(_) => step!(t, "Job.waitForCompletion:stopped"),
        }
    }
}

/// Hands out each phase's task, for the first run and for any replay, and keeps what they store.
pub struct LocalJobRunner {
    pub job: Rc<Job>,
    /// In task order, once the job is submitted.
    pub splits: Vec<InputSplit>,
    /// None in a job without reducers.
    pub shuffle: Option<Rc<Shuffle>>,
    /// One for each reducer, or for each map if there are none.
    pub parts: Vec<Rc<PartFile>>,
    /// The job fails with the first exception; a refusal overrides it.
    pub failure: Option<(Phase, Halt)>,
    /// Of the tasks that have ended.
    pub counters: Counters,
}

impl LocalJobRunner {
    pub fn new(job: Job) -> Self {
        Self {
            job: job.into(),
            splits: Vec::new(),
            shuffle: None,
            parts: Vec::new(),
            failure: None,
            counters: Counters::default(),
        }
    }

    pub fn task(&self, phase: Phase) -> Task {
        let job = self.job.clone();
        match (phase, &self.shuffle) {
            (Phase::Submit, _) => Task::Submit(job, Splits::default()),
            (Phase::Map(map), shuffle) => {
                let output = match shuffle {
                    Some(shuffle) => MapOutput::Sorted(shuffle.clone()),
                    None => MapOutput::Direct(self.parts[map].clone()),
                };
                Task::Map(MapTask::new(job, map, self.splits[map].clone(), output))
            }
            (Phase::Reduce(reduce), Some(shuffle)) => Task::Reduce(ReduceTask::new(
                job,
                reduce as u32,
                shuffle.clone(),
                self.parts[reduce].clone(),
            )),
            _ => Task::End(Ending {
                failure: self.failure.clone(),
                counters: self.counters,
                maps: self.splits.len(),
                parts: self.parts.len(),
            }),
        }
    }

    /// Takes a task that has ended, and gives the phase that follows it.
    pub fn finish(&mut self, phase: Phase, task: Task, ran: Result<(), Halt>) -> Option<Phase> {
        self.counters += task.counters();
        if let Task::Submit(_, splits) = task {
            self.splits = splits.0;
            if ran.is_ok() {
                self.prepare_outputs();
            }
        }
        match ran {
            Err(refusal @ Halt::Refused(_)) => self.failure = Some((phase, refusal)),
            Err(exception) if self.failure.is_none() => self.failure = Some((phase, exception)),
            _ => {}
        }
        // The other maps still run after one has failed; the reducers do not.
        let (map, reduce) = match (phase, &self.failure) {
            (Phase::End, _) => return None,
            (_, Some((Phase::Submit, _) | (_, Halt::Refused(_)))) => return Some(Phase::End),
            (Phase::Submit, _) => (0, 0),
            (Phase::Map(map), _) => (map + 1, 0),
            (Phase::Reduce(reduce), _) => (usize::MAX, reduce + 1),
        };
        Some(match () {
            _ if map < self.splits.len() => Phase::Map(map),
            _ if reduce < self.reduces() => Phase::Reduce(reduce),
            _ => Phase::End,
        })
    }

    /// The reduce tasks that run, as far as is known.
    pub fn reduces(&self) -> usize {
        match (&self.shuffle, &self.failure) {
            (Some(shuffle), None | Some((Phase::Reduce(_), _))) => shuffle.reduces.len(),
            _ => 0,
        }
    }

    fn prepare_outputs(&mut self) {
        let maps = self.splits.len();
        let (side, parts) = match self.job.reduces() {
            Ok(reduces @ 1..) => {
                self.shuffle = Some(Shuffle::new(&self.job, maps, reduces as usize).into());
                ('r', reduces as usize)
            }
            _ => ('m', maps),
        };
        let separator: Rc<str> =
            self.job.conf.get(Key::OutputSeparator, Side::Task).unwrap_or("\t").into();
        let part = |task| PartFile::new(side, task, separator.clone()).into();
        self.parts = (0..parts).map(part).collect();
    }
}
