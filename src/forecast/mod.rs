//! How a real directory would be split, from its listing alone; docs/editing.md describes it.

mod ls;

pub use ls::{Directory, Entry};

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
use crate::scenario::{Content, InputFile, Scenario};
use crate::timeline::surveyor::Surveyor;
use std::rc::Rc;

/// A codec that we lack cannot be split either, so its files are given this suffix of gzip.
const UNSPLITTABLE: &str = "\n.gz";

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
            format => format.map_or(0, |format| format as usize),
        };
        let (mut files, mut unlisted) = (0usize, 0usize);
        for Entry { path, length } in &self.entries {
            let suffix = match length {
                Some(_) => {
                    files += 1;
                    if Codec::for_path(path).is_err() { UNSPLITTABLE } else { "" }
                }
                None if self.has_entries_in(path) => continue,
                // A scenario has directories only by their files, and Hadoop passes over this one.
                None => {
                    unlisted += 1;
                    "/_"
                }
            };
            let (path, length) = ([path, suffix].concat(), length.unwrap_or(0));
            scenario.files.push(InputFile { path, content: Content::Attached(0), length });
        }
        let (mut plans, mut notes) = (Vec::new(), Vec::new());
        for format in Format::ALL {
            scenario.set(Key::InputFormat, Some(format.class_name()));
            let job = Job::new(&scenario, &|_, _| Some(Rc::new(Unknown)))?;
            if plans.is_empty() {
                notes.push(message!(
                    "directory.summary",
                    base = &self.base,
                    files = files,
                    size = size(self.bytes()),
                    blockSize = size(job.fs.block_size),
                ));
                if unlisted > 0 && job.conf.get_boolean(Key::Recursive) {
                    notes.push(message!("directory.unlisted", count = unlisted));
                }
                notes.extend(job.conf.notices(false));
            }
            plans.push(plan(&job, &self.base, format, shown));
        }
        notes.extend(self.is_approximate.then(|| message!("directory.approximate")));
        notes.extend((self.lacking > 0).then(|| message!("directory.cut", count = self.lacking)));
        Ok(Forecast { notes, plans, chosen })
    }

    fn has_entries_in(&self, directory: &str) -> bool {
        let prefix = format!("{directory}/");
        let first = self.entries.partition_point(|entry| entry.path < prefix);
        self.entries.get(first).is_some_and(|entry| entry.path.starts_with(&prefix))
    }
}

fn plan(job: &Job, base: &str, format: Format, shown: usize) -> Plan {
    let mut splits = Splits::default();
    let failure = match submit(job, &mut splits, &mut Surveyor::default()) {
        Err(Halt::Refused(refusal)) => Some(*refusal),
        Err(Halt::Thrown(exception)) => Some(message!(
            "directory.rejected",
            class = exception.simple_name(),
            message = exception.message.replacen(
                INPUT_DIRECTORY,
                &format!("{}/", base.trim_end_matches('/')),
                1
            )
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
        Some(directory) => message!("directory.subdirectory", path = &directory.path),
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
            path = path.strip_suffix(UNSPLITTABLE).unwrap_or(path),
            start = chunk.start,
            length = chunk.length,
            more = split.chunks.len() - 1,
        )
    };
    let described = splits.iter().enumerate().take(shown).map(describe).collect();
    Plan { format, maps: Some(splits.len()), remark, splits: described }
}
