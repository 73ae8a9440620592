//! What a command runs on: a scenario, or plain files, with settings on top.

use crate::hadoop::job::Job;
use crate::i18n::Message;
use crate::scenario::json;
use crate::scenario::link::Link;
use crate::scenario::source::{ByteSource, SliceCache};
use crate::scenario::{Content, InputFile, JobKind, Scenario, limits};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::rc::Rc;

#[derive(clap::Args)]
pub struct Input {
    /// A scenario (a JSON file, a link from Share, or - for standard input), or plain files and directories
    #[arg(required = true, value_name = "SCENARIO | FILE")]
    paths: Vec<PathBuf>,
    /// Take the arguments as plain files, even one that looks like a scenario
    #[arg(long)]
    files: bool,
    /// Set one of Hadoop's keys, as in -D dfs.blocksize=16
    #[arg(short = 'D', value_name = "KEY=VALUE")]
    settings: Vec<String>,
    /// The job [default: identity]
    #[arg(long, value_parser = JobKind::ALL.map(JobKind::name))]
    job: Option<String>,
    /// Run the reducer as a combiner too
    #[arg(long)]
    combiner: bool,
    /// The number of DataNodes [default: 1]
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..=i64::from(limits::NODES)))]
    nodes: Option<u8>,
}

pub struct Opened {
    pub scenario: Scenario,
    /// The attached files, by their numbers.
    pub on_disk: Vec<PathBuf>,
    /// Empty, unless the scenario is from one.
    pub link: Link,
}

impl Input {
    /// For a command that ends in a destination. clap would allow no option before that.
    pub fn take_last(&mut self) -> Option<PathBuf> {
        (self.paths.len() > 1).then(|| self.paths.pop())?
    }

    pub fn open(&self) -> Result<Opened, Message> {
        let mut opened =
            Opened { scenario: Scenario::default(), on_disk: Vec::new(), link: Link::default() };
        if let Some(link) = self.link() {
            opened.link = Link::parse(link)?;
            opened.scenario = opened.link.runs.first().ok_or(message!("link.no-scenario"))?.clone();
        } else if let Some(text) = self.scenario_text()? {
            opened.scenario = Scenario::parse(&text)?;
        } else {
            self.paths.iter().try_for_each(|path| opened.attach(path))?;
        }
        let scenario = &mut opened.scenario;
        set_each(scenario, &self.settings)?;
        scenario.job = self.job.as_deref().map_or(Ok(scenario.job), JobKind::named)?;
        scenario.combiner |= self.combiner;
        scenario.nodes = self.nodes.unwrap_or(scenario.nodes);
        Ok(opened)
    }

    fn link(&self) -> Option<&str> {
        let ([path], false) = (&self.paths[..], self.files) else { return None };
        let is_link =
            |text: &&str| text.contains('#') && (text.starts_with('#') || text.contains("://"));
        path.to_str().filter(is_link).filter(|_| !path.exists())
    }

    fn scenario_text(&self) -> Result<Option<Vec<u8>>, Message> {
        let ([path], false) = (&self.paths[..], self.files || self.paths[0].is_dir()) else {
            return Ok(None);
        };
        let is_named_so = !path.is_file()
            || path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("json"));
        if !is_named_so && path.metadata().is_ok_and(|file| file.len() > limits::MIB) {
            return Ok(None);
        }
        let text = read_text(path)?;
        Ok((is_named_so || json::parse(&text).is_ok_and(|json| json.get("files").is_some()))
            .then_some(text))
    }
}

/// Takes the values of `-D`.
pub fn set_each(scenario: &mut Scenario, settings: &[String]) -> Result<(), Message> {
    for setting in settings {
        let (key, value) =
            setting.split_once('=').ok_or_else(|| message!("cli.setting", setting = setting))?;
        scenario.conf.retain(|(earlier, _)| earlier != key);
        scenario.conf.push((key.to_owned(), value.to_owned()));
    }
    Ok(())
}

/// A file or standard input, up to one byte past the limit on a scenario.
pub fn read_text(path: &Path) -> Result<Vec<u8>, Message> {
    let read = || {
        let from: Box<dyn Read> = if path == Path::new("-") {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(path)?)
        };
        let mut text = Vec::new();
        from.take(limits::SCENARIO_BYTES + 1).read_to_end(&mut text).map(|_| text)
    };
    read().map_err(|error| cannot_read(path, &error))
}

impl Opened {
    /// A directory stands for the input directory itself, as it does for Hadoop.
    fn attach(&mut self, argument: &Path) -> Result<(), Message> {
        let base = if argument.is_dir() { argument } else { argument.parent().unwrap_or(argument) };
        for entry in walkdir::WalkDir::new(argument).follow_links(true) {
            let failed = |error: walkdir::Error| {
                let path = error.path().unwrap_or(argument).to_owned();
                cannot_read(&path, &error.into())
            };
            let entry = entry.map_err(failed)?;
            if entry.file_type().is_dir() {
                continue;
            }
            if !entry.file_type().is_file() {
                return Err(message!("cli.not-a-file", path = entry.path().display().to_string()));
            }
            if self.on_disk.len() == limits::FILES {
                return Err(message!("refusal.too-many-files", limit = limits::FILES));
            }
            let names = entry
                .path()
                .strip_prefix(base)
                .unwrap_or(entry.path())
                .iter()
                .map(|name| name.to_string_lossy());
            self.scenario.files.push(InputFile {
                path: names.collect::<Vec<_>>().join("/"),
                content: Content::Attached(self.on_disk.len() as u32),
                length: entry.metadata().map_err(failed)?.len(),
            });
            self.on_disk.push(entry.into_path());
        }
        Ok(())
    }

    pub fn job(&self) -> Result<Job, Message> {
        Job::new(&self.scenario, &self.attachments())
    }

    pub fn attachments(&self) -> impl Fn(u32, &InputFile) -> Option<Rc<dyn ByteSource>> {
        let cache = Rc::<SliceCache>::default();
        move |number, file| {
            let path = self.on_disk.get(number as usize)?.clone();
            Some(cache.wrap(number as usize, file.length, SliceCache::SHORTEST, OnDisk(path)))
        }
    }
}

/// Opened for each slice, since there may be more files than a process can hold open.
struct OnDisk(PathBuf);

impl ByteSource for OnDisk {
    fn read_at(&self, offset: u64, into: &mut [u8]) -> Result<(), Message> {
        let read =
            |mut file: File| file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_exact(into));
        File::open(&self.0).and_then(read).map_err(|error| cannot_read(&self.0, &error))
    }
}

fn cannot_read(path: &Path, error: &io::Error) -> Message {
    message!("cli.cannot-read", path = path.display().to_string(), reason = error.to_string())
}
