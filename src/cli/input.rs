//! What a command runs on: a scenario, or plain files, with settings on top.

use crate::hadoop::job::Job;
use crate::i18n::Message;
use crate::scenario::json;
use crate::scenario::keys::Key;
use crate::scenario::link::Link;
use crate::scenario::source::{ByteSource, SliceCache};
use crate::scenario::{Content, InputFile, JobKind, Scenario, limits};
use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// A flag on the refusal of a scenario that may have been meant as a plain file.
pub const MAY_BE_DATA: &str = "mayBeData";

#[derive(clap::Args)]
pub struct Input {
    /// A scenario (a JSON file, a link from Share, or - for standard input), or plain files and directories
    #[arg(required_unless_present = "java", value_name = "SCENARIO | FILE")]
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
    #[command(flatten)]
    program: super::java::Program,
}

pub struct Opened {
    pub scenario: Scenario,
    /// The attached files, by their numbers.
    pub on_disk: Vec<PathBuf>,
    /// This is empty unless the scenario came from a link.
    pub link: Link,
}

impl Input {
    /// Takes the last argument as a destination. As a positional argument of its own, clap would
    /// allow no option before it.
    pub fn take_last(&mut self) -> Option<PathBuf> {
        (self.paths.len() > 1).then(|| self.paths.pop())?
    }

    pub fn open(&self) -> Result<Opened, Message> {
        let mut opened =
            Opened { scenario: Scenario::default(), on_disk: Vec::new(), link: Link::default() };
        let mut ends = Vec::new();
        if let Some(link) = self.link() {
            opened.link = Link::parse(link)?;
            opened.scenario = opened.link.runs.first().ok_or(message!("link.no-scenario"))?.clone();
        } else if let Some(text) = self.scenario_text()? {
            opened.scenario = Scenario::parse(&text).map_err(|refusal| {
                let is_scenario = json::parse(&text).is_ok_and(|json| json.get("files").is_some());
                refusal.with(MAY_BE_DATA, !is_scenario)
            })?;
        } else {
            for path in &self.paths {
                opened.attach(path)?;
                ends.push(opened.scenario.files.len());
            }
        }
        let scenario = &mut opened.scenario;
        set_each(scenario, &self.settings)?;
        self.keep_apart(scenario, &ends)?;
        scenario.job = self.job.as_deref().map_or(Ok(scenario.job), JobKind::named)?;
        scenario.combiner |= self.combiner;
        scenario.nodes = self.nodes.unwrap_or(scenario.nodes);
        self.program.apply(scenario)?;
        Ok(opened)
    }

    /// Hadoop takes several input paths that hold files of the same name, but a scenario has one
    /// input directory. So then each argument becomes a directory in it, and listing is recursive.
    /// `ends` has the number of files after each argument.
    fn keep_apart(&self, scenario: &mut Scenario, ends: &[usize]) -> Result<(), Message> {
        let mut paths = HashSet::new();
        if ends.len() < 2 || scenario.files.iter().all(|file| paths.insert(&file.path)) {
            return Ok(());
        }
        let is_recursive = scenario
            .get(Key::Recursive)
            .is_some_and(|value| value.trim().eq_ignore_ascii_case("true"));
        let is_nested = |path: &str| path.contains('/') && !path.starts_with(['_', '.']);
        if let Some(file) =
            scenario.files.iter().find(|file| !is_recursive && is_nested(&file.path))
        {
            return Err(message!("cli.nested-clash", path = &file.path));
        }
        scenario.set(Key::Recursive, Some("true".into()));
        let (mut from, digits) = (0, ends.len().to_string().len());
        for (index, (argument, &end)) in self.paths.iter().zip(ends).enumerate() {
            let name = directory_of(argument).file_name().unwrap_or("in".as_ref()).display();
            for file in &mut scenario.files[from..end] {
                // The number keeps the arguments' order, and keeps a name from being hidden.
                file.path = format!("{:0digits$}-{name}/{}", index + 1, file.path);
            }
            from = end;
        }
        Ok(())
    }

    fn link(&self) -> Option<&str> {
        let ([path], false) = (&self.paths[..], self.files) else { return None };
        let is_link =
            |text: &&str| text.contains('#') && (text.starts_with('#') || text.contains("://"));
        path.to_str().filter(is_link).filter(|_| !path.exists())
    }

    fn scenario_text(&self) -> Result<Option<Vec<u8>>, Message> {
        let ([path], false) =
            (&self.paths[..], self.files || self.paths.iter().any(|path| path.is_dir()))
        else {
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
    read().map_err(|error| cannot_read(path, error))
}

impl Opened {
    /// A directory stands for the input directory itself, as it does for Hadoop.
    fn attach(&mut self, argument: &Path) -> Result<(), Message> {
        if argument == Path::new("-")
            || argument.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir())
        {
            return self.attach_stream(argument);
        }
        let base = directory_of(argument);
        for entry in walkdir::WalkDir::new(argument).follow_links(true) {
            let failed = |error: walkdir::Error| {
                let reason =
                    error.io_error().map_or_else(|| error.to_string(), io::Error::to_string);
                cannot_read(error.path().unwrap_or(argument), reason)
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

    /// A pipe can be read only once, so its bytes are kept in memory.
    fn attach_stream(&mut self, argument: &Path) -> Result<(), Message> {
        let bytes = read_text(argument)?;
        if bytes.len() as u64 > limits::SCENARIO_BYTES {
            let (path, mib) =
                (argument.display().to_string(), limits::SCENARIO_BYTES / limits::MIB);
            return Err(message!("cli.stream-too-large", path = path, mib = mib));
        }
        let name = argument.file_name().filter(|&name| name != "-").unwrap_or("stdin".as_ref());
        self.scenario.files.push(InputFile::new(name.to_string_lossy(), &bytes));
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
        File::open(&self.0).and_then(read).map_err(|error| cannot_read(&self.0, error))
    }
}

/// The argument itself if it is a directory, and else the one that holds it.
fn directory_of(argument: &Path) -> &Path {
    if argument.is_dir() { argument } else { argument.parent().unwrap_or(argument) }
}

pub fn cannot_read(path: &Path, error: impl ToString) -> Message {
    message!("cli.cannot-read", path = path.display().to_string(), reason = error.to_string())
}
