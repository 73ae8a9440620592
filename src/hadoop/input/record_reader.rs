//! `RecordReader`: whichever reader the input format has made.

use super::combine_file_record_reader::CombineFileRecordReader;
use super::key_value_line_record_reader::KeyValueLineRecordReader;
use super::line_record_reader::LineRecordReader;
use super::my_record_reader::MyRecordReader;
use super::split::InputSplit;
use crate::hadoop::exception::Halt;
use crate::hadoop::io::text::Text;
use crate::hadoop::io::writable::Writable;
use crate::hadoop::job::Job;
use crate::hadoop::program::ProgramReader;
use crate::hadoop::tracer::Tracer;
use crate::scenario::keys::Format;

#[derive(Clone)]
pub enum RecordReader {
    Line(LineRecordReader),
    KeyValue(KeyValueLineRecordReader),
    Combine(CombineFileRecordReader),
    WholeFile(MyRecordReader),
    Program(ProgramReader),
}

impl Default for RecordReader {
    fn default() -> Self {
        Self::Line(LineRecordReader::default())
    }
}

/// Java's virtual call, for a method that all readers declare alike.
macro_rules! dispatch {
    ($program:pat => $otherwise:expr, $self:ident.$($call:tt)*) => {
        match $self {
            Self::Program($program) => $otherwise,
            Self::Line(reader) => reader.$($call)*,
            Self::KeyValue(reader) => reader.$($call)*,
            Self::Combine(reader) => reader.$($call)*,
            Self::WholeFile(reader) => reader.$($call)*,
        }
    };
}

impl RecordReader {
    /// `InputFormat.createRecordReader`.
    pub fn create(
        job: &Job,
        format: Option<Format>,
        split: &InputSplit,
        t: &mut impl Tracer,
    ) -> Result<Self, Halt> {
        let Some(format) = format else { return Ok(Self::Program(ProgramReader::create(t)?)) };
        Ok(match format {
            Format::Text => Self::Line(LineRecordReader::for_text_input_format(job, t)),
            Format::NLine => {
                step!(t, "NLineInputFormat.createRecordReader:call");
                let reader = LineRecordReader::new(None, t);
                step!(t, "NLineInputFormat.createRecordReader:return");
                Self::Line(reader)
            }
            Format::KeyValueText => Self::KeyValue(KeyValueLineRecordReader::new(job, t)),
            Format::CombineText => Self::Combine(CombineFileRecordReader::new(job, split, t)?),
            Format::WholeFile => Self::WholeFile(MyRecordReader::new(job, split.chunks[0], t)?),
        })
    }

    pub fn class_name(&self) -> &'static str {
        match self {
            Self::Line(_) => "LineRecordReader",
            Self::KeyValue(_) => "KeyValueLineRecordReader",
            Self::Combine(_) => "CombineFileRecordReader",
            Self::WholeFile(_) => "MyRecordReader",
            Self::Program(reader) => reader.class,
        }
    }

    pub fn initialize(
        &mut self,
        job: &Job,
        split: &InputSplit,
        t: &mut impl Tracer,
    ) -> Result<(), Halt> {
        match self {
            Self::Line(reader) => reader.initialize(job, split.chunks[0], t),
            Self::KeyValue(reader) => reader.initialize(job, split.chunks[0], t),
            Self::Combine(reader) => reader.initialize(job, t),
            Self::WholeFile(reader) => reader.initialize(job, t),
            Self::Program(reader) => reader.initialize(t),
        }
    }

    #[inline]
    pub fn next_key_value(&mut self, job: &Job, t: &mut impl Tracer) -> Result<bool, Halt> {
        match self {
            Self::Line(reader) => reader.next_key_value(t),
            Self::KeyValue(reader) => reader.next_key_value(t),
            Self::Combine(reader) => reader.next_key_value(job, t),
            Self::WholeFile(reader) => reader.next_key_value(job, t),
            Self::Program(reader) => reader.next_key_value(t),
        }
    }

    #[inline]
    pub fn get_current_key(&self, t: &mut impl Tracer) -> Writable<'_> {
        dispatch!(_ => unreachable!("a program's key stays in its JVM"), self.get_current_key(t))
    }

    #[inline]
    pub fn get_current_value(&self, t: &mut impl Tracer) -> &Text {
        dispatch!(_ => unreachable!("a program's value stays in its JVM"), self.get_current_value(t))
    }

    pub fn close(&mut self, t: &mut impl Tracer) -> Result<(), Halt> {
        dispatch!(reader => reader.close(t)?, self.close(t));
        Ok(())
    }

    pub fn get_progress(&self) -> f32 {
        dispatch!(reader => reader.progress, self.get_progress())
    }

    /// What the open file has added to the file system's statistics.
    #[inline]
    pub fn bytes_read(&self) -> u64 {
        match self.file_reader() {
            FileReader::Lines(reader) => reader.bytes_read(),
            FileReader::WholeFile(reader) => reader.bytes_read(),
            FileReader::Program(reader) => reader.bytes_read,
        }
    }

    /// The heap bytes that a clone keeps.
    pub fn weight(&self) -> usize {
        match self.file_reader() {
            FileReader::Lines(reader) => reader.weight(),
            FileReader::WholeFile(_) | FileReader::Program(_) => 0,
        }
    }

    pub fn offsets(&self) -> Option<[i64; 3]> {
        if let FileReader::Lines(reader) = self.file_reader() {
            Some(reader.offsets())
        } else {
            None
        }
    }

    pub fn draw(&self, t: &mut impl Tracer) {
        match self.file_reader() {
            FileReader::Lines(reader) => reader.draw(t),
            FileReader::WholeFile(reader) => reader.draw(t),
            FileReader::Program(_) => {}
        }
    }

    #[inline]
    fn file_reader(&self) -> FileReader<'_> {
        match self {
            Self::Line(reader) => FileReader::Lines(reader),
            Self::KeyValue(reader) => FileReader::Lines(&reader.lines),
            Self::Combine(reader) => FileReader::Lines(reader.lines()),
            Self::WholeFile(reader) => FileReader::WholeFile(reader),
            Self::Program(reader) => FileReader::Program(reader),
        }
    }
}

/// The innermost reader, which holds the open file.
enum FileReader<'a> {
    Lines(&'a LineRecordReader),
    WholeFile(&'a MyRecordReader),
    Program(&'a ProgramReader),
}
