//! What a user asks for: files, settings and a job. docs/scenario.md gives the format.

mod check;
pub mod examples;
pub mod json;
pub mod keys;
pub mod limits;
pub mod link;
pub mod read;
pub mod source;
mod write;

use keys::Key;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use std::rc::Rc;

/// The newest version that can be read. A scenario is written in the oldest one that can hold it.
pub const VERSION: u64 = 2;
/// The bytes that `sortBuffer` may have: from the least on which Hadoop's code works, to its most.
pub const SORT_BUFFER: RangeInclusive<u32> = 256..=2047 << 20;

/// The serde form is for messages to the worker. What users store is [`Scenario::to_json`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scenario {
    pub title: String,
    pub files: Vec<InputFile>,
    /// In the order given: a later setting wins, also under a deprecated name.
    pub conf: Vec<(String, String)>,
    pub job: JobKind,
    pub combiner: bool,
    /// The bytes of a sort buffer that is a scale model, in place of `mapreduce.task.io.sort.mb`.
    pub sort_buffer: Option<u32>,
    pub nodes: u8,
    pub reader: ReaderSwitches,
    /// It takes the place of `job`, `combiner` and `reader`.
    pub program: Option<ProgramSources>,
}

/// The fields `sources`, `main` and `args`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ProgramSources {
    pub sources: Vec<SourceFile>,
    /// None for the only class that has a `main()`.
    pub main: Option<String>,
    /// None for `/in /out`.
    pub args: Option<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceFile {
    pub path: String,
    pub text: String,
}

impl SourceFile {
    /// Refuses bytes that are not UTF-8, and names the first line that has such.
    pub fn decode(path: &str, bytes: Vec<u8>) -> Result<Self, crate::i18n::Message> {
        let text = String::from_utf8(bytes).map_err(|error| {
            let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            let line = memchr::memchr_iter(b'\n', valid).count() + 1;
            message!("program.not-utf-8", path = path, line = line)
        })?;
        Ok(Self { path: path.to_owned(), text })
    }
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            title: String::new(),
            files: Vec::new(),
            conf: Vec::new(),
            job: JobKind::Identity,
            combiner: false,
            sort_buffer: None,
            nodes: 1,
            reader: ReaderSwitches::default(),
            program: None,
        }
    }
}

impl Scenario {
    /// The value that counts for `key`, under whichever name it was set.
    pub fn get(&self, key: Key) -> Option<&str> {
        let setting = self.conf.iter().rfind(|(name, _)| Key::named(name) == Some(key));
        setting.map(|(_, value)| value.as_str())
    }

    /// A built-in job has none.
    pub fn sources(&self) -> &[SourceFile] {
        self.program.as_ref().map_or(&[], |program| &program.sources)
    }

    /// Replaces every setting of `key`; `None` goes back to Hadoop's default.
    pub fn set(&mut self, key: Key, value: Option<String>) {
        self.conf.retain(|(name, _)| Key::named(name) != Some(key));
        self.conf.extend(value.map(|value| (key.name().to_owned(), value)));
    }

    /// Copying records needs no reducer, but the other jobs do only half their work without one.
    pub fn choose_job(&mut self, job: JobKind) {
        if self.job == JobKind::Identity && job != self.job && self.get(Key::Reduces) == Some("0") {
            self.set(Key::Reduces, None);
        }
        self.job = job;
        self.combiner &= job.can_combine();
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InputFile {
    /// Below the input directory.
    pub path: String,
    pub content: Content,
    pub length: u64,
}

impl InputFile {
    pub fn new(path: impl Into<String>, bytes: &[u8]) -> Self {
        Self {
            path: path.into(),
            content: Content::Inline(bytes.into()),
            length: bytes.len() as u64,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Content {
    /// Cut or repeated to the file's length.
    Inline(#[serde(serialize_with = "write_bytes", deserialize_with = "read_bytes")] Rc<[u8]>),
    /// A file on disk or dropped on the page. Whoever runs the scenario opens it by this number.
    Attached(u32),
}

impl PartialEq for Content {
    /// The page compares scenarios at every step, and `Rc<[u8]>` would read even shared bytes.
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Inline(a), Self::Inline(b)) => Rc::ptr_eq(a, b) || a == b,
            (Self::Attached(a), Self::Attached(b)) => a == b,
            _ => false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum JobKind {
    Identity,
    WordCount,
    LineCount,
    MergeFiles,
    InvertedIndex,
}

impl JobKind {
    pub const ALL: [Self; 5] =
        [Self::Identity, Self::WordCount, Self::LineCount, Self::MergeFiles, Self::InvertedIndex];

    pub fn name(self) -> &'static str {
        match self {
            Self::Identity => "identity",
            Self::WordCount => "word-count",
            Self::LineCount => "line-count",
            Self::MergeFiles => "merge-files",
            Self::InvertedIndex => "inverted-index",
        }
    }

    pub fn named(name: &str) -> Result<Self, crate::i18n::Message> {
        Self::ALL.into_iter().find(|job| job.name() == name.trim()).ok_or_else(|| {
            message!(
                "refusal.unknown-job",
                name = name,
                known = Self::ALL.map(Self::name).join(", ")
            )
        })
    }

    pub fn can_combine(self) -> bool {
        matches!(self, Self::WordCount | Self::LineCount)
    }
}

/// The mistakes of the whole-file reader, each of which can be switched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReaderSwitches {
    pub splittable: bool,
    pub seeks: bool,
    pub initializes_twice: bool,
    pub marks_done: bool,
}

impl Default for ReaderSwitches {
    /// As tutorials write it.
    fn default() -> Self {
        Self { splittable: true, seeks: false, initializes_twice: true, marks_done: true }
    }
}

impl ReaderSwitches {
    pub const NAMES: [&str; 4] = ["splittable", "seeks", "initializesTwice", "marksDone"];

    /// In the order of [`Self::NAMES`].
    pub fn each_mut(&mut self) -> [&mut bool; 4] {
        [&mut self.splittable, &mut self.seeks, &mut self.initializes_twice, &mut self.marks_done]
    }

    pub fn each(mut self) -> [bool; 4] {
        self.each_mut().map(|on| *on)
    }
}

/// Writes the bytes in one piece. Serde would otherwise write them one by one.
fn write_bytes<S: serde::Serializer>(bytes: &Rc<[u8]>, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_bytes(bytes)
}

fn read_bytes<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Rc<[u8]>, D::Error> {
    <&[u8]>::deserialize(from).map(Rc::from)
}
