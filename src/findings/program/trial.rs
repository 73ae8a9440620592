//! One further run of a program, in slices and within fixed bounds.

use super::iteration::Loops;
use super::kept::Keeping;
use super::output::{JobOutput, Written};
use super::reader::Reading;
use super::settings::LateSettings;
use super::spot::Lines;
use super::statics::Statics;
use super::text::Texts;
use super::wire::RoundTrips;
use crate::hadoop::exception::Halt;
use crate::hadoop::fs::file_system::{FileStatus, FileSystem};
use crate::hadoop::io::compress::Codec;
use crate::hadoop::local_job_runner::{LocalJobRunner, Phase, Task};
use crate::hadoop::program::Launch;
use crate::hadoop::program::probe::{Input, Plan, Probe, Report};
use crate::hadoop::tracer::Tracer;
use crate::i18n::{self, Message};
use crate::java::{Event, Vm};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Work is counted in lines and reports. A leg and a task each count as this many.
const LEG_WORK: u64 = 100;
const TASK_WORK: u64 = 500;
const SLICE_WORK: u64 = 5_000;
const MOST_WORK: u64 = 3_000_000;
const MOST_JOBS: usize = 6;

/// The files of a large input share this many bytes. A reader is tried on fewer, as it runs often.
const SAMPLE_BYTES: u64 = 64 << 10;
const READER_SAMPLE_BYTES: u64 = 8 << 10;
const FILES_OF_A_DIRECTORY: usize = 24;

/// What a further run has shown.
#[derive(Default)]
pub struct Observed {
    /// The jobs that have ended.
    pub jobs: Vec<JobOutput>,
    /// The bytes of its input, if that was only a sample.
    pub sample: Option<u64>,
    pub is_cut_short: bool,
    /// The phase and the round of the first exception that has ended one.
    pub first_failure: Option<(Phase, u64)>,
    pub lines: Lines,
    pub loops: Loops,
    pub keeping: Keeping,
    pub reading: Reading,
    pub settings: LateSettings,
    pub statics: Statics,
    pub texts: Texts,
    pub round_trips: RoundTrips,
}

pub struct Trial {
    /// None once the run has ended.
    running: Option<(LocalJobRunner, Task)>,
    observer: Observer,
}

struct Observer {
    plan: Plan,
    seen: Observed,
    written: Written,
    work: u64,
    slice_end: u64,
}

impl Trial {
    pub fn new(launch: &Launch, plan: Plan) -> Self {
        let is_of_reader = matches!(plan.input, Input::Read | Input::Swept);
        let sample =
            sample(&launch.input, if is_of_reader { READER_SAMPLE_BYTES } else { SAMPLE_BYTES });
        let bytes = sample.as_ref().map(|files| files.entries.iter().map(|file| file.length).sum());
        let job = launch.again(sample.map_or_else(|| launch.input.clone(), Rc::new)).ok();
        let running = job.map(LocalJobRunner::new).map(|runner| {
            let task = runner.task(Phase::Submit);
            (runner, task)
        });
        let seen = Observed { sample: bytes, ..Observed::default() };
        let observer = Observer { plan, seen, written: Written::default(), work: 0, slice_end: 0 };
        Self { running, observer }
    }

    pub fn has_ended(&self) -> bool {
        self.running.is_none()
    }

    pub fn end(self) -> (Plan, Observed) {
        (self.observer.plan, self.observer.seen)
    }

    pub fn work(&mut self) {
        let t = &mut self.observer;
        t.slice_end = t.work + SLICE_WORK;
        while t.work < t.slice_end {
            let Some((runner, mut task)) = self.running.take() else { return };
            self.running = match task.run(t) {
                _ if t.work > MOST_WORK => {
                    t.seen.is_cut_short = true;
                    None
                }
                Err(Halt::Paused) => Some((runner, task)),
                Err(Halt::Refused(_) | Halt::Abandoned) => None,
                ran => t.finish_phase(runner, task, ran),
            };
        }
    }
}

impl Observer {
    /// Returns the next phase, unless the run has gone far enough.
    fn finish_phase(
        &mut self,
        mut runner: LocalJobRunner,
        task: Task,
        ran: Result<(), Halt>,
    ) -> Option<(LocalJobRunner, Task)> {
        let (mut job, phase) = (self.seen.lines.job, self.seen.lines.phase);
        let is_last_job = self.plan.job == Some(job);
        self.work += TASK_WORK;
        if ran.is_err() {
            self.seen.first_failure.get_or_insert((phase, self.seen.lines.round));
        }
        if let (true, Phase::Map(task)) = (is_last_job, phase) {
            self.seen.reading.end_task(task, runner.splits[task].number, ran.as_ref().err());
            if self.plan.input == Input::Swept {
                return None;
            }
        }
        let next = match runner.finish(phase, task, ran) {
            Some(Phase::End) => {
                self.seen.jobs.push(JobOutput::of(&runner, std::mem::take(&mut self.written))?);
                Some(Phase::End).filter(|_| !is_last_job)?
            }
            Some(next) => next,
            None => {
                (runner, job) = (runner.next_job()?, job + 1);
                self.seen.is_cut_short = job == MOST_JOBS;
                Some(Phase::Submit).filter(|_| job < MOST_JOBS)?
            }
        };
        self.seen.lines.begin_phase(job, next);
        self.seen.statics.begin_phase(&self.seen.lines);
        self.seen.keeping.begin_phase();
        self.seen.texts.begin_phase();
        let task = runner.task(next);
        Some((runner, task))
    }
}

impl Tracer for Observer {
    fn probe(&mut self) -> Option<&mut dyn Probe> {
        Some(self)
    }

    fn pauses(&mut self) -> bool {
        if self.work >= self.slice_end {
            return true;
        }
        self.work += 1;
        self.seen.lines.next_round();
        false
    }

    fn stops_after_leg(&mut self, can_pause: bool) -> bool {
        if self.work > MOST_WORK || can_pause && self.work >= self.slice_end {
            return true;
        }
        // A sweep asks after each record, and other runs count their lines anyway.
        let is_counted = self.plan.follows_lines() || self.plan.input == Input::Swept;
        self.work += if is_counted { 1 } else { LEG_WORK };
        false
    }
}

impl Probe for Observer {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn job(&self) -> usize {
        self.seen.lines.job
    }

    fn event(&mut self, vm: &Vm, event: Event) {
        self.work += 1;
        let Observed { lines, keeping, statics, texts, round_trips, .. } = &mut self.seen;
        // The program's own run makes no such calls of `write` and `readFields`.
        if round_trips.is_under_way() {
            return round_trips.follow(vm, event);
        }
        if self.plan.copies {
            keeping.follow(vm, event, lines);
        } else {
            statics.end_statement(vm, event, lines);
            texts.follow(vm, lines);
        }
        lines.follow(vm, event);
        if self.plan.watches {
            statics.begin_statement(vm, event, lines);
        }
    }

    fn report(&mut self, vm: &mut Vm, report: Report) -> bool {
        self.work += 1;
        let Observed { lines, loops, keeping, reading, settings, texts, round_trips, .. } =
            &mut self.seen;
        match report {
            Report::Lent { object, is_key, within_group } if self.plan.copies => {
                keeping.lend(vm, object, is_key, within_group);
            }
            Report::Lent { object, is_key, .. } => texts.lend(vm, object, is_key, lines),
            Report::Wrote { key, value, is_final } => {
                texts.wrote(vm, [key, value], lines);
                if is_final {
                    self.written.add(vm, key, value);
                }
            }
            Report::Group => loops.begin_group(),
            Report::Iterator => loops.iterator(),
            Report::Asked(has_value) => loops.asked(has_value, vm.call_path(), lines),
            Report::Tail { array, length } => return texts.tail(vm, array, length, lines),
            Report::SetLate(key) => settings.set(key, lines),
            Report::Missed { key, value } => settings.missed(key, value),
            Report::MayTry(object) => return round_trips.begin(vm, object),
            Report::Tried(trip) => round_trips.end(vm, &trip, lines),
            Report::Record { object, bytes } => return reading.record(vm, object, bytes),
            Report::Split { length, is_joined } => reading.begin_split(length, is_joined),
            Report::ReaderThrew(thrown) => {
                reading.threw(&vm.exception(vm.root_cause(thrown)).class)
            }
        }
        false
    }

    fn next_size(&mut self) -> Option<i64> {
        self.seen.reading.next_size()
    }
}

/// The beginnings of the first files of each directory. None if the whole input is small enough.
fn sample(input: &FileSystem, bytes: u64) -> Option<FileSystem> {
    let mut counts = FxHashMap::<&str, usize>::default();
    let kept = Vec::from_iter(input.entries.iter().filter(|file| {
        let count = counts.entry(file.path.rsplit_once('/').map_or("", |it| it.0)).or_default();
        *count += usize::from(!file.is_directory());
        *count <= FILES_OF_A_DIRECTORY || file.is_directory()
    }));
    // Short files stay whole, and leave the rest of their share to the long ones.
    let mut lengths = Vec::from_iter(kept.iter().map(|file| file.length));
    lengths.sort_unstable();
    let mut left = bytes;
    let share = lengths.iter().enumerate().find_map(|(index, &length)| {
        let share = left / (lengths.len() - index) as u64;
        left = left.saturating_sub(length);
        (length > share).then_some(share)
    });
    if share.is_none() && kept.len() == input.entries.len() {
        return None;
    }
    let shorten = |file: &FileStatus| {
        // A compressed file that is cut short cannot be read at all.
        let share = share.filter(|&it| it < file.length && Codec::for_path(&file.path) == Ok(None));
        let length = share.map_or(file.length, |share| {
            let head = file.read(0, share as usize).unwrap_or_default();
            memchr::memrchr(b'\n', &head).map_or(share, |end| end as u64 + 1)
        });
        FileStatus::new(&file.path, length, file.source.clone())
    };
    Some(input.with_entries(kept.into_iter().map(shorten).collect()))
}

/// Says what the checks have not looked at.
pub fn limits_met(observed: &[(Plan, Observed)]) -> Option<Message> {
    let samples = observed.iter().filter_map(|(_, seen)| seen.sample);
    let is_cut_short = observed.iter().any(|(_, seen)| seen.is_cut_short);
    match samples.min() {
        _ if is_cut_short => Some(message!("check.cut-short", jobs = MOST_JOBS)),
        Some(bytes) => Some(message!("check.sample", size = i18n::size(bytes))),
        None => None,
    }
}
