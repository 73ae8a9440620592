//! Random settings, sized to the files so that a job has a handful of tasks.

use super::files::Files;
use super::{Dice, Format, Plan};
use serde_json::{Map, Value};

/// A key, and its deprecated name if it has one.
type Key = (&'static str, Option<&'static str>);

macro_rules! input {
    ($key:literal) => {
        concat!("mapreduce.input.", $key)
    };
}

const BLOCK_SIZE: Key = ("dfs.blocksize", Some("dfs.block.size"));
const REPLICATION: Key = ("dfs.replication", None);
const BUFFER: Key = ("io.file.buffer.size", None);
const DELIMITER: Key = ("textinputformat.record.delimiter", None);
const REDUCES: Key = ("mapreduce.job.reduces", Some("mapred.reduce.tasks"));
const FORMAT: Key = ("mapreduce.job.inputformat.class", Some("mapreduce.inputformat.class"));
const MIN_SIZE: Key = (input!("fileinputformat.split.minsize"), Some("mapred.min.split.size"));
const MAX_SIZE: Key = (input!("fileinputformat.split.maxsize"), Some("mapred.max.split.size"));
const NODE_MIN: Key =
    (input!("fileinputformat.split.minsize.per.node"), Some("mapred.min.split.size.per.node"));
const RACK_MIN: Key =
    (input!("fileinputformat.split.minsize.per.rack"), Some("mapred.min.split.size.per.rack"));
const RECURSIVE: Key =
    (input!("fileinputformat.input.dir.recursive"), Some("mapred.input.dir.recursive"));
const IGNORE_DIRS: Key = (input!("fileinputformat.input.dir.nonrecursive.ignore.subdirs"), None);
const LINE_LIMIT: Key =
    (input!("linerecordreader.line.maxlength"), Some("mapred.linerecordreader.maxlength"));
const LINES_PER_MAP: Key =
    (input!("lineinputformat.linespermap"), Some("mapred.line.input.format.linespermap"));
const SEPARATOR: Key = (
    input!("keyvaluelinerecordreader.key.value.separator"),
    Some("key.value.separator.in.input.line"),
);

#[rustfmt::skip]
const ODD_NUMBERS: &[&str] = &[
    "0", "0", "0", "-1", "-1", "-5", "1", "2147483647", "2147483648", "-2147483648", "4294967298",
    "9223372036854775807", "9223372036854775808", "-9223372036854775808", "", " ", " 3 ", "\t2\n", "+4",
    "003", "0x3", "0X3", "-0x2", "0x", "1k", "1K", "2m", "8e", "3b", "1.5", "1e1", "1_0", "three", "٣",
    "３", "${dfs.replication}", "${unset}", "true",
];
const ODD_FLAGS: &[&str] = &["TRUE", "True", " true ", "1", "yes", "", "${unset}"];
#[rustfmt::skip]
const ODD_TEXTS: &[&str] = &[
    "", "\0", "\u{1}", "\u{1f}", "\u{7f}", "\u{85}", "\u{2028}", "\u{fffe}", "\u{ffff}", "]]>", "\\n",
    "${unset}", "${dfs.replication}", "$", "${", "${}",
];
const ODD_FORMATS: &[&str] = &[
    "",
    "TextInputFormat",
    " org.apache.hadoop.mapreduce.lib.input.NLineInputFormat ",
    "org.apache.hadoop.mapred.TextInputFormat",
    "org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat",
];

struct Settings<'a> {
    dice: &'a mut Dice,
    conf: Map<String, Value>,
}

impl Settings<'_> {
    fn set(&mut self, (current, deprecated): Key, value: impl Into<Value>) {
        let name = deprecated.filter(|_| self.dice.percent(10)).unwrap_or(current);
        let value = match value.into() {
            Value::String(text) => text.into(),
            other if self.dice.percent(80) => other.to_string().into(),
            other => other,
        };
        self.conf.insert(name.to_owned(), value);
    }

    /// Sets a number in `chance` percent of the scenarios.
    fn number(&mut self, chance: u32, key: Key, least: usize, most: usize) -> Option<usize> {
        let number = self.dice.percent(chance).then(|| self.dice.number(least, most))?;
        self.set(key, number);
        Some(number)
    }

    fn one_of<T: Copy + Into<Value>>(&mut self, chance: u32, key: Key, choices: &[T]) {
        if self.dice.percent(chance) {
            let value = self.dice.pick(choices);
            self.set(key, value);
        }
    }

    fn sizes(&mut self, format: Format, bytes: usize) {
        let combine = format == Format::Combine;
        let smallest = bytes.div_ceil(12).max(1);
        let largest = smallest * self.dice.pick(&[2, 4, 6, 13]);
        if self.dice.percent(15) {
            // Many blocks in each split.
            self.number(100, BLOCK_SIZE, 1, smallest);
            self.number(100, MIN_SIZE, smallest, largest);
        } else if bytes > 4096 && self.dice.percent(30) {
            self.one_of(100, BLOCK_SIZE, &[2048, 4095, 4096, 4097, 8192]);
        } else {
            self.number(85, BLOCK_SIZE, smallest, largest);
            self.number(15, MIN_SIZE, 1, largest);
        }
        let max = self.number(if combine { 85 } else { 25 }, MAX_SIZE, smallest, 2 * largest);
        // A little past the maximum, where Hadoop objects.
        let most = max.unwrap_or(largest) * 11 / 10;
        let rack = self.number(if combine { 45 } else { 2 }, RACK_MIN, 1, most);
        self.number(if combine { 45 } else { 2 }, NODE_MIN, 1, rack.unwrap_or(most) * 11 / 10);
    }

    fn odd(&mut self, format: Format) {
        let own: &[Key] = match format {
            Format::Combine => &[MAX_SIZE, NODE_MIN, RACK_MIN],
            Format::NLine => &[LINES_PER_MAP; 3],
            _ => &[MIN_SIZE, MAX_SIZE],
        };
        let shared = [BLOCK_SIZE, REPLICATION, BUFFER, REDUCES, LINE_LIMIT, LINE_LIMIT];
        let unused = [MIN_SIZE, NODE_MIN, LINES_PER_MAP];
        let (keys, values) = match self.dice.number(0, 19) {
            0 => (&[FORMAT][..], ODD_FORMATS),
            1 => (&[RECURSIVE, IGNORE_DIRS][..], ODD_FLAGS),
            2..=4 => (&[DELIMITER, SEPARATOR][..], ODD_TEXTS),
            5 => (&unused[..], ODD_NUMBERS),
            6..=11 => (own, ODD_NUMBERS),
            _ => (&shared[..], ODD_NUMBERS),
        };
        let key = self.dice.pick(keys);
        self.one_of(100, key, values);
    }
}

pub(super) fn make(dice: &mut Dice, plan: &Plan, files: &Files) -> Map<String, Value> {
    let mut settings = Settings { dice, conf: Map::new() };
    let only_for = |format| if plan.format == format { 70 } else { 2 };
    let built_in = |name| format!("org.apache.hadoop.mapreduce.lib.input.{name}InputFormat");
    match plan.format {
        Format::Text if settings.dice.percent(80) => {}
        Format::Text => settings.set(FORMAT, built_in("Text")),
        Format::Combine => settings.set(FORMAT, built_in("CombineText")),
        Format::NLine => settings.set(FORMAT, built_in("NLine")),
        Format::KeyValue => settings.set(FORMAT, built_in("KeyValueText")),
        Format::WholeFile => settings.set(FORMAT, "MyFileInputFormat"),
    }
    settings.sizes(plan.format, files.bytes);
    let fewest_lines = files.lines.div_ceil(10).max(1);
    let needs_lines = plan.format == Format::NLine && fewest_lines > 1;
    let chance = if needs_lines { 100 } else { only_for(Format::NLine) };
    settings.number(chance, LINES_PER_MAP, fewest_lines, 4 * fewest_lines);
    settings.one_of(only_for(Format::KeyValue), SEPARATOR, &[" ", ",", "\t", "a", "ap", "切", "é"]);
    if let Some(delimiter) = plan.delimiter {
        settings.set(DELIMITER, delimiter);
    }
    settings.one_of(45, BUFFER, &[1, 2, 2, 3, 3, 4, 5, 7, 8, 16, 31, 64, 512, 4097, 65536]);
    let limit = settings.dice.pick(&[4, 12, 40, 2000]);
    settings.number(20, LINE_LIMIT, 1, limit);
    settings.one_of(60, REDUCES, &[0, 0, 0, 0, 1, 2, 2, 3, 5]);
    settings.one_of(50, REPLICATION, &[1, 1, 1, 2, 2, 3, 4]);
    let nested = files.json.iter().any(|file| file["path"].to_string().contains('/'));
    for key in [RECURSIVE, IGNORE_DIRS] {
        settings.one_of(if nested { 60 } else { 2 }, key, &[true, true, true, false]);
    }
    settings.one_of(3, ("mapreduce.job.maps", Some("mapred.map.tasks")), &[1, 7]);
    if plan.odd_settings {
        for _ in 0..settings.dice.pick(&[1, 1, 1, 2]) {
            settings.odd(plan.format);
        }
    }
    settings.conf
}
