//! A program from its first job's end to its own: the rest of `main()`, and every further job.

use super::driver::{Driver, Submission};
use super::namespace::{Entry, Namespace};
use super::settings;
use crate::hadoop::counters::{Counter, Counters};
use crate::hadoop::exception::{COMPILE_ERROR, Halt};
use crate::hadoop::job::Job;
use crate::hadoop::local_job_runner::{LocalJobRunner, Phase, Task};
use crate::hadoop::output::text_output_format::PartFile;
use crate::hadoop::tracer::Tracer;
use crate::i18n::Message;
use std::collections::BTreeMap;
use std::rc::Rc;

/// The records or keys in one slice of a job whose steps are not shown.
const SLICE_ROUNDS: u32 = 4096;

#[derive(Default)]
pub struct ProgramRun {
    /// The jobs that have succeeded.
    pub jobs: Vec<JobReport>,
    pub stdout: Vec<u8>,
    submitted: usize,
    /// The first exception; a refusal overrides it.
    failure: Option<Halt>,
    /// While it waits for a job.
    driver: Option<Box<Driver>>,
    /// The job that is running, unless that is the first.
    later: Option<(LocalJobRunner, Phase, Task)>,
}

pub struct JobReport {
    pub maps: usize,
    /// Of each map task that sorts.
    pub spills: Vec<usize>,
    pub counters: Counters,
    /// By group and name.
    pub own_counters: BTreeMap<(String, String), i64>,
    /// By their names below the output directory, or else by their full paths.
    pub output: Vec<Rc<PartFile>>,
}

/// Pauses a task after so many rounds.
struct Slice(u32);

impl Tracer for Slice {
    fn pauses(&mut self) -> bool {
        self.0 = self.0.saturating_sub(1);
        self.0 == 0
    }
}

impl ProgramRun {
    /// Takes the first run of a driver that has stopped. Returns the job that it waits for.
    pub fn adopt(&mut self, mut driver: Box<Driver>, ran: &Result<(), Halt>) -> Option<Submission> {
        self.fail(ran.as_ref().err());
        let jvm = driver.jvm.as_mut()?;
        let version = jvm.hand_in(&mut self.stdout);
        let mut submission = jvm.state.driver.submission.take()?;
        let launch = &jvm.state.launch;
        submission.start.version = version;
        submission.start.used = (launch.written.get(), launch.printed.get());
        (self.driver, self.submitted) = (Some(driver), self.submitted + 1);
        Some(submission)
    }

    fn fail(&mut self, halt: Option<&Halt>) {
        if self.failure.is_none() || matches!(halt, Some(Halt::Refused(_))) {
            self.failure = halt.cloned();
        }
    }

    /// Runs one slice after the `first` job has ended. Returns whether any is left.
    pub fn work(&mut self, first: &mut LocalJobRunner) -> bool {
        match self.later.take() {
            Some((mut runner, Phase::End, _)) => self.end_job(&mut runner),
            Some((mut runner, mut phase, mut task)) => {
                let ran = task.run(&mut Slice(SLICE_ROUNDS));
                if ran != Err(Halt::Paused) {
                    phase = runner.finish(phase, task, ran).unwrap_or(Phase::End);
                    task = runner.task(phase);
                }
                self.later = Some((runner, phase, task));
            }
            None => self.end_job(first),
        }
        if self.later.is_none() {
            let phase = first.failure.as_ref().map_or(Phase::End, |(phase, _)| *phase);
            first.failure = self.failure.clone().map(|halt| (phase, halt));
        }
        self.later.is_some()
    }

    /// Reports the job that the driver waits for, and lets the driver go on.
    fn end_job(&mut self, runner: &mut LocalJobRunner) {
        let Some(mut driver) = self.driver.take() else { return };
        self.stdout.append(&mut runner.effects.stdout);
        self.fail(runner.failure.as_ref().map(|(_, halt)| halt));
        if runner.failure.is_none() {
            match report(runner) {
                Ok(report) => {
                    runner.parts = report.output.clone();
                    self.jobs.push(report);
                }
                Err(refusal) => self.fail(Some(&refusal.into())),
            }
        }
        if matches!(self.failure, Some(Halt::Refused(_))) {
            return;
        }
        let now = runner.effects.start(Phase::End);
        let ran = driver.resume(runner.failure.is_none(), &now, counter_triples(runner));
        if let Some(submission) = self.adopt(driver, &ran) {
            let mut next = LocalJobRunner::of(submission.job.clone());
            next.accept(submission);
            let phase = next.next_phase(Phase::Submit).unwrap_or(Phase::End);
            let task = next.task(phase);
            self.later = Some((next, phase, task));
        }
    }

    /// The narration of the last step.
    pub fn ending(&self) -> Message {
        match &self.failure {
            None => message!("program.succeeded", jobs = self.submitted),
            Some(Halt::Thrown(error)) if error.class == COMPILE_ERROR => {
                message!("program.not-compiled")
            }
            Some(Halt::Thrown(exception)) => message!(
                "program.failed",
                exception = exception.simple_name(),
                message = &exception.message,
            ),
            Some(_) => message!("program.stopped"),
        }
    }
}

fn report(runner: &LocalJobRunner) -> Result<JobReport, Message> {
    let (before, after) = (runner.effects.start(Phase::Map(0)), runner.effects.start(Phase::End));
    let Job { launch: Some(launch), .. } = &*runner.job else { unreachable!("a program has it") };
    let named =
        after.files.as_ref().and_then(|it| settings::get(&it.settings, settings::OUTPUT_DIRECTORY));
    let directory = format!("{}/", named.map_or("", absolute_name));
    let mut output = Vec::new();
    let files = Namespace::at(&launch.history, after.version).written_since(before.version);
    for (name, Entry { length, source }) in files {
        let name = name.strip_prefix(&directory).filter(|_| named.is_some()).unwrap_or(&name);
        // The committer is about to delete what no task has committed.
        if !name.starts_with("_temporary/") && name.rsplit('/').next() != Some("_SUCCESS") {
            let mut bytes = vec![0; length as usize];
            source.map_or(Ok(()), |source| source.read_at(0, &mut bytes))?;
            output.push(PartFile::written(name.to_owned(), bytes).into());
        }
    }
    let maps = runner.shuffle.iter().flat_map(|shuffle| &shuffle.maps);
    Ok(JobReport {
        maps: runner.splits.len(),
        spills: maps.map(|map| map.spills.borrow().len()).collect(),
        counters: runner.counters,
        own_counters: runner.effects.own_counters.clone(),
        output,
    })
}

/// A qualified path without its scheme, host and drive letter.
fn absolute_name(path: &str) -> &str {
    let path =
        path.split_once(':').filter(|(scheme, _)| !scheme.contains('/')).map_or(path, |it| it.1);
    let path =
        path.strip_prefix("//").map_or(path, |rest| &rest[rest.find('/').unwrap_or(rest.len())..]);
    if path.get(2..3) == Some(":") { &path[3..] } else { path }
}

/// The group, the name and the value of each counter, as `Counters` in Java takes them.
fn counter_triples(runner: &LocalJobRunner) -> Vec<String> {
    let hadoops = Counter::ALL.into_iter().flat_map(|counter| {
        let group = match counter {
            Counter::BytesRead => "lib.input.FileInputFormatCounter",
            Counter::BytesWritten => "lib.output.FileOutputFormatCounter",
            _ => "TaskCounter",
        };
        let group = format!("org.apache.hadoop.mapreduce.{group}");
        [group, counter.name().to_owned(), runner.counters[counter].to_string()]
    });
    let own = runner.effects.own_counters.iter();
    let own =
        own.flat_map(|((group, name), value)| [group.clone(), name.clone(), value.to_string()]);
    hadoops.chain(own).collect()
}
