//! An own reader must deliver the same records however its files are split.
//!
//! One task sweeps through the split sizes. A size that fails is then run with real tasks, which
//! confirms it and tells where to look.

use super::evidence::Evidence;
use super::output::failure_row;
use super::{Judged, Said};
use crate::findings::audit::Harm;
use crate::findings::comparison::unmatched;
use crate::findings::{Comparison, Finding, Id, OtherRun};
use crate::hadoop::configuration::Side;
use crate::hadoop::exception::Halt;
use crate::hadoop::program::probe::{Input, Plan, describe};
use crate::java::{Ref, Vm};
use crate::scenario::keys::Key;
use crate::timeline::position::{Phase, Place};
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::hash::BuildHasher;

/// Every size is tried while no file is longer than this, and all together than four such files.
const SMALL_BYTES: u64 = 1024;
/// Otherwise this many sizes in a row, which put a boundary on each byte of some records.
const SIZES: u64 = 128;
/// Stands among the records where a reader has thrown an exception.
const THROWN: u64 = 0;
const MOST_RECORDS: usize = 40_000;
/// A run with more splits is not offered to the user.
const MOST_SPLITS: u64 = 2000;

#[derive(Clone, Default)]
struct Records {
    ids: Vec<u64>,
    /// Left out at the sizes of a sweep.
    texts: Vec<String>,
}

#[derive(Default)]
pub struct Reading {
    current: Records,
    /// Of a run with real tasks: each task's number and records, by the number of its split.
    tasks: Vec<(usize, usize, Records)>,
    /// Of a sweep: the records of whole files, once they have been read.
    whole: Option<Records>,
    file_lengths: Vec<u64>,
    is_joined: bool,
    has_thrown: bool,
    /// The size that is being read, and those to come, the next one last.
    size: Option<u64>,
    sizes: Vec<u64>,
    /// The smallest size at which each harm is done.
    failures: Vec<(Harm, u64)>,
}

impl Reading {
    /// Returns whether to read on.
    pub fn record(&mut self, vm: &Vm, object: Ref, bytes: Ref) -> bool {
        let text = || {
            let text = describe(vm, object);
            text.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(&text).to_owned()
        };
        let id = vm.bytes(bytes).map(|bytes| FxBuildHasher.hash_one(bytes));
        self.current.ids.push(id.unwrap_or_else(|_| FxBuildHasher.hash_one(text())));
        self.current.texts.extend(self.whole.is_none().then(text));
        self.current.ids.len() < self.whole.as_ref().map_or(MOST_RECORDS, |it| 2 * it.ids.len() + 2)
    }

    pub fn threw(&mut self, exception: &str) {
        self.has_thrown = true;
        self.current.ids.push(THROWN);
        self.current.texts.push(failure_row(exception));
    }

    pub fn begin_split(&mut self, length: u64, is_joined: bool) {
        if self.whole.is_none() {
            self.file_lengths.push(length);
            self.is_joined |= is_joined;
        }
    }

    pub fn end_task(&mut self, task: usize, split: usize, halt: Option<&Halt>) {
        if let Some(Halt::Thrown(exception)) = halt {
            self.threw(&exception.class);
        }
        let index = self.tasks.partition_point(|earlier| earlier.0 < split);
        self.tasks.insert(index, (split, task, std::mem::take(&mut self.current)));
    }

    /// Judges the size that has been read, and returns the next.
    pub fn next_size(&mut self) -> Option<i64> {
        let records = std::mem::take(&mut self.current);
        match (self.size, &self.whole) {
            (None, _) => self.sizes.push(i64::MAX as u64),
            (_, None) if self.has_thrown || records.ids.len() >= MOST_RECORDS => {}
            (_, None) => {
                let longest = self.file_lengths.iter().copied().max().unwrap_or_default();
                let total: u64 = self.file_lengths.iter().sum();
                let is_small = longest <= SMALL_BYTES && total <= 4 * SMALL_BYTES;
                let first = if is_small { 1 } else { (longest / 16).max(1) };
                let end = if is_small { longest } else { longest.min(first + SIZES) };
                (self.sizes, self.whole) = ((first..end).rev().collect(), Some(records));
            }
            (Some(size), Some(whole)) => {
                for harm in harms(&whole.ids, &records.ids) {
                    if self.failures.iter().all(|failure| failure.0 != harm) {
                        self.failures.push((harm, size));
                    }
                }
            }
        }
        self.size = self.sizes.pop();
        self.size.map(|size| size as i64)
    }

    /// The records of all tasks, in the order of their splits.
    fn joined(&self) -> Records {
        let mut all = Records::default();
        for (_, _, records) in &self.tasks {
            all.ids.extend(&records.ids);
            all.texts.extend_from_slice(&records.texts);
        }
        all
    }

    /// The task of the record with this index among all, and the record's number there.
    fn locate(&self, mut index: usize) -> Option<(usize, usize)> {
        self.tasks.iter().find_map(|(_, task, records)| {
            let found = (index < records.ids.len()).then_some((*task, index));
            index = index.saturating_sub(records.ids.len());
            found
        })
    }
}

/// For each record that the whole files do not have, whether it is a repetition.
fn surplus(whole: &[u64], split: &[u64]) -> Vec<(usize, bool)> {
    let known: FxHashSet<u64> = whole.iter().copied().collect();
    let extra = unmatched(split, whole).into_iter().enumerate().filter(|it| it.1);
    extra.map(|(index, _)| (index, known.contains(&split[index]))).collect()
}

fn harms(whole: &[u64], split: &[u64]) -> Vec<Harm> {
    if whole == split {
        return Vec::new();
    }
    let surplus = surplus(whole, split);
    let thrown = split.iter().filter(|&&id| id == THROWN).count();
    let repeated = surplus.iter().filter(|it| it.1).count();
    let (cut, missing) = (surplus.len() - repeated, whole.len() + surplus.len() - split.len());
    // An exception that costs no record, as from a split beyond the last one, has cut nothing.
    let cut = if missing == 0 { cut - thrown } else { cut };
    // A record that is cut is missing too, but its pieces stand for it.
    let all = [(Harm::Cut, cut > 0), (Harm::Repeated, repeated > 0), (Harm::Lost, missing > cut)];
    all.into_iter().filter_map(|(harm, is_done)| is_done.then_some(harm)).collect()
}

pub fn check(evidence: &Evidence) -> Judged {
    let (program, called) = (evidence.program, &evidence.watched()?.lines.called);
    let Some(reader) = program.class("org.apache.hadoop.mapreduce.RecordReader") else {
        return Ok(Said::default());
    };
    // The first job of each own reader, and the method of it that says most.
    let own = called
        .iter()
        .filter(|(method, _)| program.is_subclass(program.method_class(**method), reader));
    let rank = |name: &str| [".nextKeyValue", ".initialize"].map(|it| !name.ends_with(it));
    let mut readers = Vec::from_iter(own.map(|(_, &(name, _, job))| (job, rank(name), name)));
    readers.sort_unstable();
    readers.dedup_by_key(|reader| reader.0);
    let mut findings = Vec::new();
    for (job, _, method) in readers {
        findings.extend(check_job(evidence, job, method)?);
    }
    Ok(Said::from_iter(findings))
}

fn check_job(evidence: &Evidence, job: usize, method: &str) -> Judged<Vec<Finding>> {
    let plan = |input, settings| Plan { job: Some(job), input, settings, ..Plan::default() };
    let sweep = evidence.run(plan(Input::Swept, Vec::new()))?;
    let Some(whole) = &sweep.reading.whole else { return Ok(Vec::new()) };
    let usual = &evidence.run(plan(Input::Read, Vec::new()))?;
    if usual.jobs.len() <= job {
        return Ok(Vec::new());
    }
    let usual_records = usual.reading.joined();
    // A format that cuts its files by itself may mean each piece to be one record.
    if sweep.reading.is_joined && usual_records.ids.len() <= usual.reading.tasks.len() {
        return Ok(Vec::new());
    }
    let usual_harms = harms(&whole.ids, &usual_records.ids);
    let smallest = |harm| sweep.reading.failures.iter().find(|it| it.0 == harm).map(|it| it.1);
    let mut all = usual_harms.clone();
    all.extend(sweep.reading.failures.iter().map(|it| it.0).filter(|it| !usual_harms.contains(it)));
    // Records that hold the time or a random number differ whatever the splits are.
    if all.is_empty() || !evidence.is_repeatable(job)? {
        return Ok(Vec::new());
    }
    let mut findings = Vec::new();
    for harm in all {
        let size = smallest(harm).filter(|_| !usual_harms.contains(&harm));
        let settings = size.map_or_else(Vec::new, |size| split_settings(evidence, size));
        let run = evidence.run(plan(Input::Read, settings.clone()))?;
        let (reading, records) = (&run.reading, run.reading.joined());
        if run.jobs.len() <= job || !harms(&whole.ids, &records.ids).contains(&harm) {
            continue;
        }
        let differs = [unmatched(&whole.ids, &records.ids), unmatched(&records.ids, &whole.ids)];
        let Some((example, phase, record)) =
            first_harm(harm, whole, reading, &records, &differs[0])
        else {
            continue;
        };
        let site = Some(format!("{method}:return"));
        let record = Some(record as u64).filter(|_| method.ends_with(".nextKeyValue"));
        let place = Place { job, phase, record, site, ..Place::default() };
        let message = message!(
            "mistake.reader",
            harm = harm.name(),
            usual = size.is_none(),
            size = smallest(harm).unwrap_or_default(),
            example = example.as_bytes(),
            exception = example.strip_prefix(&failure_row("")).unwrap_or_default(),
            throws = example.starts_with(&failure_row("")),
            whole = whole.ids.len(),
            count = records.ids.len()
        );
        let headings = [
            message!("mistake.reader.whole"),
            message!(
                "mistake.reader.split",
                usual = size.is_none(),
                size = size.unwrap_or_default()
            ),
        ];
        let can_open = size.is_some_and(|size| can_set_size(evidence, job, size));
        let comparison = Comparison {
            other_run: can_open.then(|| OtherRun { conf: settings, place: place.clone() }),
            ..Comparison::of(headings, [&whole.texts, &records.texts], differs)
        };
        let here = size.is_none().then_some(place).into_iter();
        let step = evidence.find(here.chain(evidence.in_tasks(job, &format!("{method}:call"))));
        let finding = evidence.finding(Id::Reader(harm), message, step);
        findings.push(Finding { comparison: Some(comparison), ..finding });
    }
    Ok(findings)
}

/// The first record that suffers this harm, and the task and the round that do it.
fn first_harm<'a>(
    harm: Harm,
    whole: &'a Records,
    reading: &Reading,
    records: &'a Records,
    is_missing: &[bool],
) -> Option<(&'a str, Phase, usize)> {
    if harm != Harm::Lost {
        let mut surplus = surplus(&whole.ids, &records.ids).into_iter();
        let (index, _) = surplus.find(|it| it.1 == (harm == Harm::Repeated))?;
        let (task, record) = reading.locate(index)?;
        return Some((&records.texts[index], Phase::Map(task), record));
    }
    // The task that has read the record before it stops too early, or the next starts too late.
    let lost = is_missing.iter().position(|&is_missing| is_missing)?;
    let before = lost.checked_sub(1).and_then(|before| reading.locate(before));
    let (task, record) = before.map_or((reading.tasks.first()?.1, 0), |it| (it.0, it.1 + 1));
    Some((&whole.texts[lost], Phase::Map(task), record))
}

fn split_settings(evidence: &Evidence, size: u64) -> Vec<(String, String)> {
    let block = evidence.launch.input.block_size;
    let least = evidence.timeline.job().conf.get(Key::MinSize, Side::Client).is_some();
    let keys = [Some(Key::MaxSize), (size > block || least).then_some(Key::MinSize)];
    keys.into_iter().flatten().map(|key| (key.name().to_owned(), size.to_string())).collect()
}

/// Whether the scenario's settings can bring this size about: the driver may have set its own.
fn can_set_size(evidence: &Evidence, job: usize, size: u64) -> bool {
    let input = evidence.launch.input.clone();
    let bytes = input.entries.iter().fold(0, |sum, file| file.length.saturating_add(sum));
    let (Ok(cluster), Some(job)) =
        (evidence.launch.again(input), evidence.timeline.jobs().nth(job))
    else {
        return false;
    };
    let is_left =
        |key| job.job().conf.get(key, Side::Client) == cluster.conf.get(key, Side::Client);
    bytes / size <= MOST_SPLITS && is_left(Key::MaxSize) && is_left(Key::MinSize)
}
