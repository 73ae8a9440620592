//! A scenario's settings as a Java driver and as a command line have them.
//!
//! Only modelled keys are written. Another key has had no effect on our run, but on a cluster it
//! could do anything.

use super::quote;
use crate::hadoop::configuration::parse_long_bytes;
use crate::scenario::keys::{Format, Key};
use crate::scenario::{JobKind, Scenario};

/// One `-D key=value` for each setting, quoted for the shell.
pub fn d_options(scenario: &Scenario) -> Vec<String> {
    let option = |(key, value): (Key, &str)| format!("-D {}={}", key.name(), quote::shell(value));
    settings(scenario).map(option).collect()
}

/// The statements that make the `Job`, from its `Configuration` to its output types.
pub fn driver_lines(scenario: &Scenario) -> Vec<String> {
    let mut lines = Vec::new();
    let storage = storage_options(scenario);
    if !storage.is_empty() {
        lines.push(format!("// hadoop fs {storage}-put ..."));
    }
    lines.push("Configuration conf = new Configuration();".to_owned());
    let mut setters = Vec::new();
    for (key, value) in settings(scenario) {
        match setter(scenario, key, value) {
            _ if matches!(key, Key::BlockSize | Key::Replication) => {}
            Some(setter) => setters.push(setter),
            None => lines.push(format!("conf.set(\"{}\", {});", key.name(), quote::java(value))),
        }
    }
    lines.push(format!("Job job = Job.getInstance(conf, \"{}\");", scenario.job.name()));
    lines.append(&mut setters);
    let JobClasses { mapper, reducer, key, value } = JobClasses::of(scenario);
    let combiner = scenario.combiner.then_some(("Combiner", reducer));
    let classes = [
        Some(("Mapper", mapper)),
        combiner,
        Some(("Reducer", reducer)),
        Some(("OutputKey", key)),
        Some(("OutputValue", value)),
    ];
    lines.extend(classes.into_iter().flatten().map(|(role, class)| set_class(role, class)));
    lines
}

/// The options of `hadoop fs -put`, each followed by a space. HDFS fixes a file's blocks when it
/// stores the file, so these are no settings of the job.
pub(super) fn storage_options(scenario: &Scenario) -> String {
    let mut options = String::new();
    for key in [Key::BlockSize, Key::Replication] {
        let Some(number) = scenario.get(key).and_then(parse_long_bytes) else { continue };
        options += &format!("-D {}={number} ", key.name());
        // A block must be a whole number of checksummed chunks.
        if key == Key::BlockSize && number % 512 != 0 {
            options += &format!("-D dfs.bytes-per-checksum={} ", 1 << number.trailing_zeros());
        }
    }
    options
}

fn settings(scenario: &Scenario) -> impl Iterator<Item = (Key, &str)> {
    Key::ALL.iter().filter_map(|&key| Some((key, scenario.get(key)?)))
}

/// The call that a programmer would write, where there is one and it can take the value.
fn setter(scenario: &Scenario, key: Key, value: &str) -> Option<String> {
    let method = match key {
        Key::InputFormat => {
            return Some(set_class("InputFormat", Format::named(value)?.simple_name()));
        }
        Key::Recursive if value == "true" => {
            return Some("FileInputFormat.setInputDirRecursive(job, true);".to_owned());
        }
        Key::Reduces => "job.setNumReduceTasks(",
        Key::MinSize => "FileInputFormat.setMinInputSplitSize(job, ",
        Key::MaxSize if format(scenario) == Some(Format::CombineText) => {
            "CombineTextInputFormat.setMaxInputSplitSize(job, "
        }
        Key::MaxSize => "FileInputFormat.setMaxInputSplitSize(job, ",
        Key::LinesPerMap => "NLineInputFormat.setNumLinesPerSplit(job, ",
        _ => return None,
    };
    let number: i32 = value.parse().ok()?;
    Some(format!("{method}{number});"))
}

fn set_class(role: &str, class: &str) -> String {
    format!("job.set{role}Class({class}.class);")
}

pub(super) fn format(scenario: &Scenario) -> Option<Format> {
    scenario.get(Key::InputFormat).map_or(Some(Format::Text), Format::named)
}

pub(super) struct JobClasses {
    pub mapper: &'static str,
    pub reducer: &'static str,
    key: &'static str,
    value: &'static str,
}

impl JobClasses {
    pub fn of(scenario: &Scenario) -> Self {
        let input_key = match format(scenario) {
            Some(Format::WholeFile) => "NullWritable",
            Some(Format::KeyValueText) => "Text",
            _ => "LongWritable",
        };
        let [mapper, reducer, key, value] = match scenario.job {
            JobKind::Identity => ["IdentityMapper", "Reducer", input_key, "Text"],
            JobKind::WordCount => ["WordCountMapper", "IntSumReducer", "Text", "IntWritable"],
            JobKind::LineCount => ["LineCountMapper", "LongSumReducer", "Text", "LongWritable"],
            JobKind::MergeFiles => ["MergeFilesMapper", "Reducer", "Text", "NullWritable"],
            JobKind::InvertedIndex => ["InvertedIndexMapper", "PostingsReducer", "Text", "Text"],
        };
        Self { mapper, reducer, key, value }
    }
}

/// Hadoop does not define the order of one key's values, and only the identity reducer shows it.
pub(super) fn leaves_order_open(scenario: &Scenario) -> bool {
    scenario.job == JobKind::Identity && scenario.get(Key::Reduces) != Some("0")
}
