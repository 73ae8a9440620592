//! Hadoop's other keys: those that would change the result are refused, and the rest get a notice.

use super::Key;
use super::spelling::nearest;
use crate::i18n::Message;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::LazyLock;

/// Each key of Hadoop 3.5.0's client, with its current name. tools/keys writes the file.
static CURRENT_NAMES: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| listed().collect());

fn listed() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = include_str!("hadoop-keys.txt").lines();
    lines.map(|line| line.split_once(' ').unwrap_or((line, line)))
}

/// The keys that change a job's result, each with the values for which it does not.
const RESULT_CHANGING: &[(&str, &[&str])] = &[
    // What is read, and whether the job is accepted.
    ("mapreduce.input.fileinputformat.inputdir", &[]),
    ("mapreduce.input.pathFilter.class", &[]),
    ("mapreduce.input.fileinputformat.list-status.num-threads", &["1"]),
    ("io.compression.codecs", &[""]),
    ("mapreduce.job.max.map", &["-1"]),
    ("mapreduce.job.split.metainfo.maxsize", &["10000000", "-1"]),
    ("mapreduce.job.counters.max", &["120"]),
    ("mapreduce.job.counters.groups.max", &["50"]),
    ("mapreduce.job.cache.files", &[""]),
    ("mapreduce.job.cache.archives", &[""]),
    ("tmpfiles", &[]),
    ("tmpjars", &[]),
    ("tmparchives", &[]),
    ("mapreduce.map.failures.maxpercent", &["0"]),
    ("mapreduce.reduce.failures.maxpercent", &["0"]),
    ("mapreduce.task.spill.files.count.limit", &["-1"]),
    ("mapreduce.task.local-fs.write-limit.bytes", &["-1"]),
    ("mapreduce.job.local-fs.single-disk-limit.bytes", &["-1"]),
    // The shuffle.
    (
        "mapreduce.job.partitioner.class",
        &["org.apache.hadoop.mapreduce.lib.partition.HashPartitioner"],
    ),
    ("mapreduce.job.output.key.comparator.class", &[]),
    ("mapreduce.job.output.group.comparator.class", &[]),
    ("mapreduce.job.combine.class", &[]),
    ("mapreduce.job.combiner.group.comparator.class", &[]),
    ("mapreduce.map.output.key.class", &[]),
    ("mapreduce.map.output.value.class", &[]),
    ("mapreduce.map.output.compress", &["false"]),
    ("mapreduce.job.encrypted-intermediate-data", &["false"]),
    ("io.serializations", &[]),
    ("map.sort.class", &["org.apache.hadoop.util.QuickSort"]),
    (
        "mapreduce.job.map.output.collector.class",
        &["org.apache.hadoop.mapred.MapTask$MapOutputBuffer"],
    ),
    (
        "mapreduce.job.reduce.shuffle.consumer.plugin.class",
        &["org.apache.hadoop.mapreduce.task.reduce.Shuffle"],
    ),
    ("mapreduce.reduce.memory.totalbytes", &[]),
    ("mapreduce.reduce.input.buffer.percent", &["0"]),
    ("mapreduce.reduce.shuffle.input.buffer.percent", &["0.7"]),
    ("mapreduce.reduce.shuffle.memory.limit.percent", &["0.25"]),
    ("mapreduce.reduce.shuffle.merge.percent", &["0.66"]),
    ("mapreduce.reduce.merge.memtomem.enabled", &["false"]),
    // What is written.
    (
        "mapreduce.job.outputformat.class",
        &["org.apache.hadoop.mapreduce.lib.output.TextOutputFormat"],
    ),
    ("mapreduce.output.fileoutputformat.compress", &["false"]),
    ("mapreduce.output.basename", &["part"]),
    ("mapreduce.outputcommitter.factory.class", &[""]),
    ("mapreduce.fileoutputcommitter.marksuccessfuljobs", &["true"]),
    // The old API, which a job of the new one may not mix in.
    ("mapred.mapper.new-api", &["true"]),
    ("mapred.reducer.new-api", &["true"]),
    ("mapred.mapper.class", &[]),
    ("mapred.combiner.class", &[]),
    ("mapred.partitioner.class", &[]),
    ("mapred.reducer.class", &[]),
    ("mapred.input.format.class", &[]),
    ("mapred.output.format.class", &[]),
];

/// A built-in job's driver sets these keys itself, after the scenario's settings.
const SET_BY_DRIVER: [&str; 5] = [
    "mapreduce.job.map.class",
    "mapreduce.job.reduce.class",
    "mapreduce.job.output.key.class",
    "mapreduce.job.output.value.class",
    "mapreduce.output.fileoutputformat.outputdir",
];

/// Returns the current name of a key that Hadoop has.
pub fn current_name(name: &str) -> Option<&'static str> {
    let in_table = || RESULT_CHANGING.iter().map(|&(key, _)| key).find(|&key| key == name.trim());
    CURRENT_NAMES.get(name.trim()).copied().or_else(in_table)
}

/// Refuses settings under which Hadoop would give a result that we do not model.
pub fn check(settings: &[(String, String)]) -> Result<(), Message> {
    // Only the last value of a key counts.
    let mut seen = FxHashSet::default();
    for (name, value) in settings.iter().rev() {
        let Some(key) = current_name(name).filter(|&key| seen.insert(key)) else { continue };
        let Some((_, harmless)) = RESULT_CHANGING.iter().find(|(known, _)| *known == key) else {
            continue;
        };
        let number = value.trim().parse::<f64>().ok();
        let is_same = |other: &&str| match number {
            Some(number) if other.contains('.') || key.ends_with(".percent") => {
                other.parse() == Ok(number)
            }
            _ if matches!(*other, "true" | "false") => other.eq_ignore_ascii_case(value.trim()),
            _ => *other == value.trim(),
        };
        if !harmless.iter().any(is_same) {
            return Err(message!("refusal.unmodelled-key", key = name, value = value.as_bytes()));
        }
    }
    Ok(())
}

/// Says why a key that is neither modelled nor refused has no effect.
pub fn notice(name: &str) -> Message {
    match current_name(name) {
        Some("mapreduce.job.maps") => message!("notice.maps", key = name),
        Some(key) if SET_BY_DRIVER.contains(&key) => message!("notice.set-by-driver", key = name),
        Some(_) => message!("notice.harmless-key", key = name),
        None => {
            // Of two names that are equally near, the modelled one is the likelier.
            let known = Key::ALL.iter().map(|key| key.name());
            let known = known.chain(RESULT_CHANGING.iter().map(|&(key, _)| key));
            let near = nearest(name.trim(), known.chain(listed().map(|(key, _)| key)));
            message!(
                "notice.unknown-key",
                key = name,
                near = near.is_some(),
                nearest = near.map_or("", |near| current_name(near).unwrap_or(near))
            )
        }
    }
}
