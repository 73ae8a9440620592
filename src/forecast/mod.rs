//! How a real directory would be split, from its listing alone; docs/editing.md describes it.

mod ls;

pub use ls::{Directory, Entry};

use crate::hadoop::configuration::parse_long_bytes;
use crate::hadoop::exception::Halt;
use crate::hadoop::fs::file_system::INPUT_DIRECTORY;
use crate::hadoop::input::split::{InputSplit, Splits};
use crate::hadoop::io::compress::Codec;
use crate::hadoop::job::Job;
use crate::hadoop::job_submitter::submit;
use crate::i18n::Message;
use crate::i18n::size;
use crate::scenario::keys::{Format, Key};
use crate::scenario::source::ByteSource;
use crate::scenario::{Content, InputFile, Scenario, limits};
use crate::timeline::surveyor::Surveyor;
use std::collections::BTreeSet;
use std::rc::Rc;

/// File systems that have no blocks: a scheme, the key of the block size that it reports, and that
/// key's default in MiB.
const BLOCKLESS: [(&str, &str, u64); 3] = [
    ("file", "fs.local.block.size", 32),
    ("s3a", "fs.s3a.block.size", 32),
    ("gs", "fs.gs.block.size", 64),
];

pub struct Forecast {
    /// The directory in one sentence, then what to know about the figures.
    pub notes: Vec<Message>,
    /// In the order of [`Format::ALL`].
    pub plans: Vec<Plan>,
    /// The plan of the format that the settings name.
    pub chosen: usize,
}

pub struct Plan {
    pub format: Format,
    /// None if the job is not submitted, or we cannot tell.
    pub maps: Option<usize>,
    pub remark: Message,
    /// The splits of the first map tasks.
    pub splits: Vec<Message>,
}

/// A listing gives no bytes, and none are made up.
struct Unknown;

impl ByteSource for Unknown {
    fn read_at(&self, _: u64, _: &mut [u8]) -> Result<(), Message> {
        Err(message!("directory.needs-contents"))
    }
}

impl Directory {
    pub fn bytes(&self) -> u64 {
        self.entries.iter().filter_map(|entry| entry.length).fold(0, u64::saturating_add)
    }

    /// Submits a job of each format with these settings, and describes at most `shown` splits.
    pub fn forecast(&self, settings: &Scenario, shown: usize) -> Result<Forecast, Message> {
        let mut scenario = Scenario { files: Vec::new(), ..settings.clone() };
        let chosen = match Job::new(&scenario, &|_, _| None)?.format() {
            Err(Halt::Thrown(exception)) => return Err(exception.cause),
            format => format.ok(),
        };
        let mut notes = Vec::new();
        let is_blockless = self.set_block_size(&mut scenario, &mut notes)?;
        let unlisted = self.add_files(&mut scenario);
        let mut plans = Vec::new();
        for format in Format::ALL {
            let mut scenario = scenario.clone();
            scenario.set(Key::InputFormat, Some(format.class_name()));
            if is_blockless && format == Format::CombineText {
                // This format asks for locations, and such a file system gives one for a whole file.
                scenario.set(Key::BlockSize, Some(limits::FILE_BYTES.to_string()));
                scenario.nodes = 1;
            }
            let job = Job::new(&scenario, &|_, _| Some(Rc::new(Unknown)))?;
            if plans.is_empty() {
                let summary = message!(
                    "directory.summary",
                    base = &self.base,
                    files = self.entries.iter().filter(|entry| entry.length.is_some()).count(),
                    size = size(self.bytes()),
                    blockSize = size(job.fs.block_size),
                );
                notes.insert(0, summary);
                if unlisted > 0 && job.conf.get_boolean(Key::Recursive) {
                    notes.push(message!("directory.unlisted", count = unlisted));
                }
                notes.extend(job.conf.notices(false));
            }
            plans.push(plan(&job, self, format, shown));
        }
        let tops = self.entries.iter().filter(|entry| self.parent_of(entry).is_none());
        let inputs: BTreeSet<_> = tops.map(|entry| parent_path(&entry.path)).collect();
        notes
            .extend((inputs.len() > 1).then(|| message!("directory.inputs", count = inputs.len())));
        notes.extend(self.is_approximate.then(|| message!("directory.approximate")));
        notes.extend((self.lacking > 0).then(|| message!("directory.cut", count = self.lacking)));
        let chosen = plans.iter().position(|plan| Some(plan.format) == chosen).unwrap_or(0);
        Ok(Forecast { notes, plans, chosen })
    }

    /// `dfs.blocksize` holds on HDFS only. Returns whether the files are known to have no blocks.
    fn set_block_size(
        &self,
        scenario: &mut Scenario,
        notes: &mut Vec<Message>,
    ) -> Result<bool, Message> {
        let scheme_of = |entry: &Entry| {
            let path = format!("{}{}", self.base.trim_start_matches("./"), entry.path);
            let scheme = path.split_once(":/").map(|(scheme, _)| scheme);
            scheme.filter(|scheme| !is_hdfs(scheme)).map(str::to_owned)
        };
        let mut schemes: BTreeSet<_> = self.entries.iter().map(scheme_of).collect();
        if schemes.len() > 1 {
            return Err(message!("directory.mixed-schemes"));
        }
        let Some(scheme) = schemes.pop_first().flatten() else { return Ok(false) };
        let Some(&(_, key, mib)) = BLOCKLESS.iter().find(|(known, ..)| *known == scheme) else {
            notes.push(message!("directory.unknown-scheme", scheme = scheme));
            return Ok(false);
        };
        let given = scenario.conf.iter().rfind(|(name, _)| name.trim() == key);
        let block_size = match given {
            Some((_, text)) => parse_long_bytes(text).filter(|&size| size > 0).ok_or_else(|| {
                message!("refusal.not-positive", key = key, value = text.as_bytes())
            })? as u64,
            None => mib * limits::MIB,
        };
        scenario.conf.retain(|(name, _)| name.trim() != key);
        scenario.set(Key::BlockSize, Some(block_size.to_string()));
        notes.push(message!("directory.own-block-size", scheme = scheme, key = key));
        Ok(true)
    }

    /// Gives the scenario a file for each entry, and returns how many directories have none listed.
    ///
    /// An entry whose directory is not itself an entry lies directly in an input path, as the
    /// matches of a glob do. Such entries may share a name, so each is named by its index, and
    /// keeps only what Hadoop heeds of its name: whether it is hidden, and its codec.
    fn add_files(&self, scenario: &mut Scenario) -> usize {
        let parents: Vec<_> = self.entries.iter().map(|entry| self.parent_of(entry)).collect();
        let filled: BTreeSet<usize> = parents.iter().flatten().copied().collect();
        let (mut paths, mut unlisted) = (Vec::<String>::new(), 0);
        for (index, Entry { path, length }) in self.entries.iter().enumerate() {
            let is_hidden = path.split('/').any(|name| name.starts_with(['_', '.']));
            let suffix = match Codec::for_path(path) {
                Ok(codec) => codec.map_or("", Codec::suffix),
                // The codecs that we lack cannot be split either.
                Err(_) => Codec::Gzip.suffix(),
            };
            let directory = parents[index].map_or(String::new(), |at| format!("{}/", paths[at]));
            let mut path =
                format!("{directory}{}{index:05}{suffix}", if is_hidden { "_" } else { "" });
            paths.push(path.clone());
            if length.is_none() {
                if filled.contains(&index) {
                    continue;
                }
                // A scenario has directories only by their files, and Hadoop passes over this one.
                path += "/_";
                unlisted += usize::from(!is_hidden);
            }
            let length = length.unwrap_or(0);
            scenario.files.push(InputFile { path, content: Content::Attached(0), length });
        }
        unlisted
    }

    /// The index of the entry's directory, if the listing has a line for it.
    fn parent_of(&self, entry: &Entry) -> Option<usize> {
        let parent = parent_path(&entry.path)?;
        let index = self.entries.binary_search_by(|entry| entry.path.as_str().cmp(parent)).ok()?;
        self.entries[index].length.is_none().then_some(index)
    }

    /// The listed path for one that `add_files` has made.
    fn listed_path(&self, made: &str) -> &str {
        let name = made.rsplit('/').next().unwrap_or_default();
        let index = name.split('.').next().and_then(|digits| digits.parse::<usize>().ok());
        index.map_or("", |index| &self.entries[index].path)
    }
}

fn parent_path(path: &str) -> Option<&str> {
    path.rsplit_once('/').map(|(parent, _)| parent)
}

/// A path without a scheme may have a colon before a slash too, but then it has a slash before it.
fn is_hdfs(scheme: &str) -> bool {
    matches!(scheme, "hdfs" | "webhdfs" | "swebhdfs" | "viewfs") || scheme.contains('/')
}

fn plan(job: &Job, directory: &Directory, format: Format, shown: usize) -> Plan {
    let mut splits = Splits::default();
    let failure = match submit(job, &mut splits, &mut Surveyor::default()) {
        Err(Halt::Refused(refusal)) => Some(*refusal),
        Err(Halt::Thrown(exception)) => Some(message!(
            "directory.rejected",
            class = exception.simple_name(),
            message = match exception.message.split_once(INPUT_DIRECTORY) {
                Some((words, made)) => {
                    format!("{words}{}{}", directory.base, directory.listed_path(made))
                }
                None => exception.message.clone(),
            }
        )),
        _ => None,
    };
    if let Some(remark) = failure {
        return Plan { format, maps: None, remark, splits: Vec::new() };
    }
    let splits = splits.0;
    let mut entries = splits.iter().map(|split| &job.fs.entries[split.chunks[0].file]);
    let length = |split: Option<&InputSplit>| size(split.map_or(0, InputSplit::get_length));
    let remark = match entries.find(|entry| entry.is_directory()) {
        Some(entry) => {
            message!("directory.subdirectory", path = directory.listed_path(&entry.path))
        }
        None => message!(
            "directory.lengths",
            maps = splits.len(),
            longest = length(splits.first()),
            shortest = length(splits.last()),
            format = format.simple_name(),
        ),
    };
    let describe = |(task, split): (usize, &InputSplit)| {
        let chunk = split.chunks[0];
        let path = &job.fs.entries[chunk.file].path;
        message!(
            "directory.split",
            task = task,
            size = size(split.get_length()),
            path = directory.listed_path(path),
            start = chunk.start,
            length = chunk.length,
            more = split.chunks.len() - 1,
        )
    };
    let described = splits.iter().enumerate().take(shown).map(describe).collect();
    Plan { format, maps: Some(splits.len()), remark, splits: described }
}
