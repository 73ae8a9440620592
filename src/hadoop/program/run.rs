//! What a program has done so far. Each of its jobs hands this on to the next.

use super::driver::{self, Driver, Submission};
use super::namespace::{Entry, Namespace};
use super::settings;
use crate::hadoop::counters::{Counter, Counters};
use crate::hadoop::exception::Halt;
use crate::hadoop::job::Job;
use crate::hadoop::local_job_runner::{Ending, LocalJobRunner, Phase};
use crate::hadoop::output::text_output_format::PartFile;
use crate::i18n::Message;
use std::collections::BTreeMap;
use std::rc::Rc;

#[derive(Default)]
pub struct ProgramRun {
    /// The jobs that have succeeded.
    pub jobs: Vec<JobReport>,
    pub stdout: Vec<u8>,
    submitted: usize,
    /// The first exception; a refusal overrides it.
    pub failure: Option<Halt>,
    /// While it waits for a job, or for the phase in which it submits one.
    driver: Option<Box<Driver>>,
}

pub struct JobReport {
    pub maps: usize,
    /// Of each map task that sorts.
    pub spills: Vec<usize>,
    pub counters: Counters,
    /// By group and name.
    pub own_counters: BTreeMap<(String, String), i64>,
    /// Its output directory, if it has one.
    pub directory: Option<String>,
    /// By their names below the output directory, or else by their full paths.
    pub output: Vec<Rc<PartFile>>,
}

impl ProgramRun {
    /// Takes the first run of a driver that has stopped. Returns the job that it waits for.
    pub fn adopt(&mut self, mut driver: Box<Driver>, ran: &Result<(), Halt>) -> Option<Submission> {
        self.fail(ran.as_ref().err());
        let jvm = driver.jvm.as_mut()?;
        let version = jvm.hand_in(&mut self.stdout);
        let launch = &jvm.state.launch;
        let used = (launch.written.get(), launch.printed.get());
        let mut submission = jvm.state.driver.submission.take();
        if let Some(submission) = &mut submission {
            (submission.start.version, submission.start.used) = (version, used);
        }
        jvm.state.used_before = used;
        self.submitted = driver.jobs();
        self.driver = (ran.is_ok() && driver.is_waiting()).then_some(driver);
        submission
    }

    fn fail(&mut self, halt: Option<&Halt>) {
        self.failure = driver::first_failure(self.failure.as_ref(), halt).cloned();
    }

    /// Reports the job that the driver waits for. Returns the driver, if it is to go on.
    pub fn end_job(&mut self, runner: &mut LocalJobRunner, ending: Ending) -> Option<Box<Driver>> {
        let mut driver = self.driver.take()?;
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
            return None;
        }
        let (now, ending) =
            (runner.effects.start(Phase::End), Ending { parts: runner.parts.len(), ..ending });
        driver.end_job(ending, &now, counter_triples(runner), self.failure.clone());
        Some(driver)
    }

    /// The driver, if it has come to the submission of a further job.
    pub fn take_submitter(&mut self) -> Option<Box<Driver>> {
        let mut driver = self.driver.take()?;
        driver.begin_submission();
        Some(driver)
    }

    /// Whether it was stopped for running long, and might end if it were given more time.
    pub fn is_endless(&self) -> bool {
        matches!(&self.failure, Some(Halt::Refused(why)) if why.id.starts_with("program.endless"))
    }

    /// The narration of the last step.
    pub fn ending(&self) -> Message {
        driver::ending(self.failure.as_ref(), self.submitted)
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
        directory: named.map(|named| absolute_name(named).to_owned()),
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
