//! `Job`: everything that the tasks of one run share.

use super::configuration::{Configuration, Side};
use super::exception::Halt;
use super::fs::file_system::{Attachments, FileSystem};
use super::input::file_input_format::Listed;
use super::program::{Classes, Launch};
use super::roles::Roles;
use super::shuffle::settings::SortSettings;
use super::tracer::Tracer;
use crate::i18n::Message;
use crate::scenario::keys::{Format, Key, spelling};
use crate::scenario::{JobKind, ReaderSwitches, SORT_BUFFER, Scenario, limits};
use std::cell::Cell;
use std::rc::Rc;

/// The most spills of all maps together. Each is remembered, so that it can be shown again.
pub const SPILLS: usize = 150_000;
/// The most segments in all spills together. A spill has one for each partition that has pairs.
pub const SEGMENTS: usize = 1_000_000;
/// The most that the reducers may write. Only a long separator can make so much of the map output.
pub const REDUCE_OUTPUT_BYTES: u64 = 1280 * limits::MIB;

pub struct Job {
    pub conf: Configuration,
    pub fs: Rc<FileSystem>,
    pub kind: JobKind,
    pub combiner: bool,
    pub roles: Roles,
    pub sort_buffer: Option<u32>,
    pub reader: ReaderSwitches,
    /// The program that has submitted this job, or that has yet to submit its first.
    pub launch: Option<Rc<Launch>>,
    /// Once a program has submitted the job.
    pub classes: Option<Classes>,
    pub listed: Option<Listed>,
    /// What the tasks have stored so far, for the limits.
    stored_bytes: Cell<u64>,
    sorted_records: Cell<u64>,
    spills: Cell<usize>,
    segments: Cell<usize>,
    output_bytes: Cell<u64>,
}

impl Job {
    pub fn new(scenario: &Scenario, attached: Attachments) -> Result<Self, Message> {
        scenario.check()?;
        if let Some(bytes) = scenario.sort_buffer.filter(|bytes| !SORT_BUFFER.contains(bytes)) {
            let (least, most) = SORT_BUFFER.into_inner();
            return Err(message!("refusal.sort-buffer", bytes = bytes, least = least, most = most));
        }
        if scenario.program.is_some() {
            return Launch::job(scenario, attached);
        }
        let conf = Configuration::new(scenario)?;
        let fs = FileSystem::new(scenario, &conf, attached)?.into();
        let job = Self::of(scenario, conf, fs);
        // What Hadoop would throw is left for the run; what we refuse is said at once.
        let sorts = job.sort_buffer.is_some() && job.reduces() != Ok(0);
        let ring = sorts.then(|| SortSettings::read(&job).err()).flatten();
        for halt in [job.format().err(), job.reduces().err(), job.buffer_size().err(), ring] {
            if let Some(Halt::Refused(refusal)) = halt {
                return Err(*refusal);
            }
        }
        Ok(job)
    }

    /// A job for a scenario that has the same files as this job's.
    pub fn again(&self, scenario: &Scenario) -> Result<Self, Message> {
        Self::new(scenario, &|_, file| self.input().find(&file.path)?.source.clone())
    }

    /// The scenario's files, whatever a program has done to them since.
    pub fn input(&self) -> &FileSystem {
        self.launch.as_ref().map_or(&self.fs, |launch| &launch.input)
    }

    /// Takes only the choice of job from the scenario, and checks nothing.
    pub(super) fn of(scenario: &Scenario, conf: Configuration, fs: Rc<FileSystem>) -> Self {
        let format = scenario.get(Key::InputFormat).and_then(Format::named);
        Self {
            fs,
            conf,
            launch: None,
            classes: None,
            listed: None,
            kind: scenario.job,
            combiner: scenario.combiner,
            roles: Roles::of(scenario.job, format.unwrap_or(Format::Text), scenario.combiner),
            sort_buffer: scenario.sort_buffer,
            reader: scenario.reader,
            stored_bytes: Cell::new(0),
            sorted_records: Cell::new(0),
            spills: Cell::new(0),
            segments: Cell::new(0),
            output_bytes: Cell::new(0),
        }
    }

    #[inline]
    pub fn is_program(&self) -> bool {
        self.launch.is_some()
    }

    pub fn format_name(&self, format: Option<Format>) -> &'static str {
        format.map(Format::simple_name).or(self.classes.map(|own| own.format)).unwrap_or("?")
    }

    /// `JobContextImpl.getInputFormatClass`. None stands for a class in a program's JVM.
    pub fn get_input_format_class(&self, t: &mut impl Tracer) -> Result<Option<Format>, Halt> {
        let configured = self.conf.get(Key::InputFormat, Side::Client).is_some();
        step!(t, "JobContextImpl.getInputFormatClass:call", configured = configured);
        let format = if self.is_program() { None } else { Some(self.format()?) };
        step!(
            t,
            "JobContextImpl.getInputFormatClass:return",
            configured = configured,
            format = self.format_name(format)
        );
        Ok(format)
    }

    pub fn format(&self) -> Result<Format, Halt> {
        let Some(class) = self.conf.get_trimmed(Key::InputFormat, Side::Client) else {
            return Ok(Format::Text);
        };
        // A program may have a class of the tutorial's name.
        let known =
            Format::named(class).filter(|&it| it != Format::WholeFile || !self.is_program());
        known.ok_or_else(|| unknown_format(class))
    }

    pub fn reduces(&self) -> Result<i32, Halt> {
        let reduces = self.conf.get_int(Key::Reduces, Side::Client, 1)?;
        if reduces > limits::REDUCES {
            return Err(message!("refusal.too-many-reduces", limit = limits::REDUCES).into());
        }
        Ok(reduces)
    }

    pub fn buffer_size(&self) -> Result<usize, Halt> {
        let size = self.conf.get_int(Key::BufferSize, Side::Client, 4096)?;
        if !(1..=limits::BUFFER_BYTES as i32).contains(&size) {
            return Err(
                message!("refusal.buffer-size", size = size, limit = limits::BUFFER_BYTES).into()
            );
        }
        Ok(size as usize)
    }

    /// Counts one more pair of map output against the limits, unless it would pass them.
    #[inline]
    pub fn store(&self, bytes: usize, sorted: bool) -> Result<(), Halt> {
        let bytes = self.stored_bytes.get() + bytes as u64;
        let records = self.sorted_records.get() + u64::from(sorted);
        if bytes > limits::MAP_OUTPUT_BYTES || records > limits::SORTED_RECORDS {
            return Err(too_much_output(records));
        }
        self.stored_bytes.set(bytes);
        self.sorted_records.set(records);
        Ok(())
    }

    pub fn count_spill(&self, segments: usize) {
        self.spills.set(self.spills.get() + 1);
        self.segments.set(self.segments.get() + segments);
    }

    /// Refuses one more spill once the earlier ones have reached a limit.
    pub fn check_spills(&self) -> Result<(), Halt> {
        if self.spills.get() >= SPILLS {
            return Err(message!("refusal.too-many-spills", limit = SPILLS).into());
        }
        if self.segments.get() >= SEGMENTS {
            return Err(message!("refusal.too-many-segments", limit = SEGMENTS).into());
        }
        Ok(())
    }

    /// Counts one more line of a reducer against the limit, unless it would pass it.
    #[inline]
    pub fn store_output(&self, bytes: usize) -> Result<(), Halt> {
        let bytes = self.output_bytes.get() + bytes as u64;
        if bytes > REDUCE_OUTPUT_BYTES {
            let mib = REDUCE_OUTPUT_BYTES / limits::MIB;
            return Err(message!("refusal.reduce-output", mib = mib).into());
        }
        self.output_bytes.set(bytes);
        Ok(())
    }
}

#[cold]
fn too_much_output(records: u64) -> Halt {
    if records > limits::SORTED_RECORDS {
        return message!("refusal.too-many-pairs", limit = limits::SORTED_RECORDS).into();
    }
    message!("refusal.map-output", mib = limits::MAP_OUTPUT_BYTES / limits::MIB).into()
}

/// Formats of Hadoop that we do not model, which a user may name without their package.
const NOT_MODELLED: [&str; 13] = [
    "CombineFileInputFormat",
    "CombineSequenceFileInputFormat",
    "CompositeInputFormat",
    "ComposableInputFormat",
    "DBInputFormat",
    "DataDrivenDBInputFormat",
    "DelegatingInputFormat",
    "FileInputFormat",
    "FixedLengthInputFormat",
    "SequenceFileAsBinaryInputFormat",
    "SequenceFileAsTextInputFormat",
    "SequenceFileInputFilter",
    "SequenceFileInputFormat",
];

fn unknown_format(class: &str) -> Halt {
    let simple_name = class.rsplit('.').next().unwrap_or_default();
    let known = Format::ALL.map(Format::class_name);
    let nearest = spelling::nearest(class, known.iter().map(String::as_str)).unwrap_or(&known[0]);
    // We cannot tell what is in the jars, so only a name from outside them is surely not found.
    let may_exist =
        ["org.apache.hadoop.", "java."].iter().any(|package| class.starts_with(package));
    if may_exist || NOT_MODELLED.contains(&simple_name) {
        return message!("refusal.format", class = class).into();
    }
    let cause = message!("exception.class-not-found", class = class, nearest = nearest);
    Halt::thrown("java.lang.ClassNotFoundException", format!("Class {class} not found"), cause)
}
