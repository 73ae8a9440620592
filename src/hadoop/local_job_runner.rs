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
    /// A program's `main()`: up to where it waits for this job, or from there to its next job.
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
    /// How a program has ended, if its `main()` does not go on after the job.
    pub program: Option<Message>,
}

impl Task {
    pub fn run(&mut self, t: &mut impl Tracer) -> Result<(), Halt> {
        let ran = match self {
            Self::Submit(job, splits) => job_submitter::submit(job, splits, t),
            Self::Map(task) => task.run_new_mapper(t),
            Self::Reduce(task) => task.run(t),
            Self::Driver(driver) => return driver.run(t),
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
        self.weight_beside(None)
    }

    /// The same, without what it shares with an earlier clone.
    pub fn weight_beside(&self, earlier: Option<&Self>) -> usize {
        let held = match (self, earlier) {
            (Self::Map(task), _) => task.weight(),
            (Self::Reduce(task), _) => task.weight(),
            (Self::Program(task), Some(Self::Program(earlier))) => task.weight(Some(earlier)),
            (Self::Program(task), _) => task.weight(None),
            (Self::Driver(driver), Some(Self::Driver(earlier))) => driver.weight(Some(earlier)),
            (Self::Driver(driver), _) => driver.weight(None),
            _ => 0,
        };
        size_of::<Self>() + held
    }
}

impl Ending {
    pub(super) fn report(&self, t: &mut impl Tracer) {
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
    /// The whole program so far, until a further job takes it over.
    pub program: Option<Box<ProgramRun>>,
    /// The driver as it is at the start of the job's first phase, and of its last.
    submitter: Option<Box<Driver>>,
    finisher: Option<Box<Driver>>,
}

impl LocalJobRunner {
    pub fn new(job: Job) -> Self {
        let submitter = job.launch.as_ref().map(|launch| Driver::new(launch).into());
        let program = submitter.as_ref().map(|_| Box::default());
        Self { program, submitter, ..Self::of(job.into()) }
    }

    fn of(job: Rc<Job>) -> Self {
        Self {
            job,
            splits: Vec::new(),
            shuffle: None,
            parts: Vec::new(),
            failure: None,
            counters: Counters::default(),
            effects: Effects::default(),
            program: None,
            submitter: None,
            finisher: None,
        }
    }

    /// Once the last phase has ended: the runner of a program's next job, if it has one.
    pub fn next_job(&mut self) -> Option<Self> {
        let submitter = Some(self.program.as_mut()?.take_submitter()?);
        Some(Self { program: self.program.take(), submitter, ..Self::of(self.job.clone()) })
    }

    pub fn task(&self, phase: Phase) -> Task {
        let driver = match phase {
            Phase::Submit => &self.submitter,
            Phase::End => &self.finisher,
            _ => &None,
        };
        match (driver, &self.job.launch, phase) {
            (Some(driver), ..) => Task::Driver(driver.clone()),
            (_, Some(launch), Phase::Map(_) | Phase::Reduce(_)) => {
                let (inner, start) = (self.plain_task(phase), self.effects.start(phase));
                let is_traced =
                    self.shuffle.as_ref().is_some_and(|it| it.lineage.traced().is_some());
                Task::Program(ProgramTask::new(launch, &self.job, start, inner, is_traced).into())
            }
            _ => self.plain_task(phase),
        }
    }

    fn plain_task(&self, phase: Phase) -> Task {
        let job = self.job.clone();
        // A program writes its own files, so its tasks take only the usual name from here.
        let part = |side, task| match self.job.is_program() {
            true => PartFile::new(side, task, self.separator()).into(),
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
                program: self.program.as_ref().map(|program| program.ending()),
                ..self.ending()
            }),
        }
    }

    fn ending(&self) -> Ending {
        Ending {
            failure: self.failure.clone(),
            counters: self.counters,
            maps: self.splits.len(),
            parts: self.parts.len(),
            program: None,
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
            _ if phase == Phase::End => return None,
            Err(refusal @ Halt::Refused(_)) => self.failure = Some((phase, refusal)),
            Err(exception) if self.failure.is_none() => self.failure = Some((phase, exception)),
            _ => {}
        }
        let next = self.next_phase(phase);
        if let Some(mut program) = self.program.take_if(|_| next == Phase::End) {
            self.finisher = program.end_job(self, self.ending());
            self.program = Some(program);
        }
        Some(next)
    }

    fn next_phase(&self, phase: Phase) -> Phase {
        // The other maps still run after one has failed; the reducers do not.
        let (map, reduce) = match (phase, &self.failure) {
            (Phase::End, _) | (_, Some((Phase::Submit, _) | (_, Halt::Refused(_)))) => {
                return Phase::End;
            }
            (Phase::Submit, _) => (0, 0),
            (Phase::Map(map), _) => (map + 1, 0),
            (Phase::Reduce(reduce), _) => (usize::MAX, reduce + 1),
        };
        match () {
            _ if map < self.splits.len() => Phase::Map(map),
            _ if reduce < self.reduces() => Phase::Reduce(reduce),
            _ => Phase::End,
        }
    }

    /// Takes a job that a program has submitted.
    fn accept(&mut self, submission: Submission) {
        (self.job, self.splits) = (submission.job, submission.splits);
        self.effects = Effects::starting_at(submission.start);
        self.prepare_outputs();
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

    fn separator(&self) -> Rc<str> {
        self.job.conf.get(Key::OutputSeparator, Side::Task).unwrap_or("\t").into()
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
        let separator = self.separator();
        let part = |task| PartFile::new(side, task, separator.clone()).into();
        self.parts = (0..parts).map(part).collect();
    }
}
