//! `LocalJobRunner`: the tasks of a job, in the order in which they run.

use super::configuration::Side;
use super::counters::Counters;
use super::exception::Halt;
use super::input::split::{InputSplit, Splits};
use super::job::Job;
use super::job_submitter;
use super::map::map_task::{MapOutput, MapTask};
use super::output::text_output_format::PartFile;
use super::program::{self, Driver, Effects, ProgramRun, ProgramTask, Submission};
use super::reduce::reduce_task::ReduceTask;
use super::shuffle::Shuffle;
use super::tracer::Tracer;
use crate::i18n::Message;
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
    /// A program's `main()`, as far as the submission of its first job.
    Driver(Box<Driver>),
    /// A map or reduce task inside the JVM that fills its roles.
    Program(Box<ProgramTask>),
}

/// What the client is told when the job is over.
#[derive(Clone)]
pub struct Ending {
    pub failure: Option<(Phase, Halt)>,
    pub counters: Counters,
    pub maps: usize,
    pub parts: usize,
    /// How a program has ended.
    pub program: Option<Message>,
}

impl Task {
    pub fn run(&mut self, t: &mut impl Tracer) -> Result<(), Halt> {
        let ran = match self {
            Self::Submit(job, splits) => job_submitter::submit(job, splits, t),
            Self::Map(task) => task.run_new_mapper(t),
            Self::Reduce(task) => task.run(t),
            Self::Driver(driver) => return driver.start(t),
            Self::Program(task) => return task.run(t),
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
            Self::Program(task) => task.inner.counters(),
            _ => Counters::default(),
        }
    }

    /// Tells a tracer that joins after a pause what it has missed.
    pub fn recap(&self, t: &mut impl Tracer) {
        match self {
            Self::Map(task) => task.recap(t),
            Self::Reduce(task) => task.recap(t),
            Self::Program(task) => task.recap(t),
            _ => {}
        }
    }

    /// A map task's `getProgress()`.
    pub fn progress(&self) -> f32 {
        match self {
            Self::Map(task) => task.progress(),
            Self::Program(task) => task.inner.progress(),
            _ => 0.0,
        }
    }

    /// Bytes that a clone keeps.
    pub fn weight(&self) -> usize {
        let held = match self {
            Self::Map(task) => task.weight(),
            Self::Reduce(task) => task.weight(),
            Self::Program(task) => task.weight(),
            _ => 0,
        };
        size_of::<Self>() + held
    }
}

impl Ending {
    fn report(&self, t: &mut impl Tracer) {
        use super::counters::Counter::{BytesWritten, MapInputRecords};
        if let Some(ending) = &self.program {
            return program::show_end(ending, t);
        }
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
    /// One for each reducer, or for each map if there are none. A program's job has the files that
    /// it wrote, once it has succeeded.
    pub parts: Vec<Rc<PartFile>>,
    /// The job fails with the first exception; a refusal overrides it.
    pub failure: Option<(Phase, Halt)>,
    /// Of the tasks that have ended.
    pub counters: Counters,
    /// What the tasks of a program's job have left outside their JVMs.
    pub effects: Effects,
    /// The whole program, of which this is the first job.
    pub program: Option<Box<ProgramRun>>,
}

impl LocalJobRunner {
    pub fn new(job: Job) -> Self {
        Self::of(job.into())
    }

    pub(super) fn of(job: Rc<Job>) -> Self {
        Self {
            effects: Effects::default(),
            program: job.launch.as_ref().filter(|_| job.classes.is_none()).map(|_| Box::default()),
            job,
            splits: Vec::new(),
            shuffle: None,
            parts: Vec::new(),
            failure: None,
            counters: Counters::default(),
        }
    }

    pub fn task(&self, phase: Phase) -> Task {
        match (&self.job.launch, phase) {
            (Some(launch), Phase::Submit) => Task::Driver(Driver::new(launch).into()),
            (Some(launch), Phase::Map(_) | Phase::Reduce(_)) => {
                let (inner, start) = (self.plain_task(phase), self.effects.start(phase));
                Task::Program(ProgramTask::new(launch, &self.job, start, inner).into())
            }
            _ => self.plain_task(phase),
        }
    }

    fn plain_task(&self, phase: Phase) -> Task {
        let job = self.job.clone();
        // A program writes its own files, so its tasks take only the usual name from here.
        let part = |side, task| match self.job.is_program() {
            true => PartFile::new(side, task, "".into()).into(),
            false => self.parts[task].clone(),
        };
        match (phase, &self.shuffle) {
            (Phase::Submit, _) => Task::Submit(job, Splits::default()),
            (Phase::Map(map), shuffle) => {
                let output = match shuffle {
                    Some(shuffle) => MapOutput::Sorted(shuffle.clone()),
                    None => MapOutput::Direct(part('m', map)),
                };
                Task::Map(MapTask::new(job, map, self.splits[map].clone(), output))
            }
            (Phase::Reduce(reduce), Some(shuffle)) => Task::Reduce(ReduceTask::new(
                job,
                reduce as u32,
                shuffle.clone(),
                part('r', reduce),
            )),
            _ => Task::End(Ending {
                failure: self.failure.clone(),
                counters: self.counters,
                maps: self.splits.len(),
                parts: self.parts.len(),
                program: self.program.as_ref().map(|program| program.ending()),
            }),
        }
    }

    /// Takes a task that has ended, and gives the phase that follows it.
    pub fn finish(&mut self, phase: Phase, task: Task, mut ran: Result<(), Halt>) -> Option<Phase> {
        self.counters += task.counters();
        match task {
            Task::Submit(_, splits) => {
                self.splits = splits.0;
                if ran.is_ok() {
                    self.prepare_outputs();
                }
            }
            Task::Driver(driver) => {
                let program = self.program.get_or_insert_default();
                if let Some(submission) = program.adopt(driver, &ran) {
                    self.accept(submission);
                }
            }
            Task::Program(task) => ran = self.effects.absorb(phase, *task, ran.is_ok()).and(ran),
            _ => {}
        }
        match ran {
            Err(refusal @ Halt::Refused(_)) => self.failure = Some((phase, refusal)),
            Err(exception) if self.failure.is_none() => self.failure = Some((phase, exception)),
            _ => {}
        }
        self.next_phase(phase)
    }

    pub(super) fn next_phase(&self, phase: Phase) -> Option<Phase> {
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

    /// Takes a job that a program has submitted.
    pub(super) fn accept(&mut self, submission: Submission) {
        (self.job, self.splits) = (submission.job, submission.splits);
        self.effects = Effects::starting_at(submission.start);
        self.prepare_outputs();
    }

    /// Runs one more slice of what a program does after this job. Returns whether any is left.
    pub fn continue_program(&mut self) -> bool {
        let Some(mut program) = self.program.take() else { return false };
        let goes_on = program.work(self);
        self.program = Some(program);
        goes_on
    }

    /// The reduce tasks that run, as far as is known.
    pub fn reduces(&self) -> usize {
        match (&self.shuffle, &self.failure) {
            (Some(shuffle), None | Some((Phase::Reduce(_) | Phase::End, _))) => {
                shuffle.reduces.len()
            }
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
        if self.job.is_program() {
            return;
        }
        let separator: Rc<str> =
            self.job.conf.get(Key::OutputSeparator, Side::Task).unwrap_or("\t").into();
        let part = |task| PartFile::new(side, task, separator.clone()).into();
        self.parts = (0..parts).map(part).collect();
    }
}
