//! `MyRecordReader`: the whole-file reader that tutorials teach, with their mistakes on switches.

use super::line_reader::record_too_large;
use super::split::FileSplit;
use crate::hadoop::exception::{EOF, Halt};
use crate::hadoop::fs::fs_data_input_stream::FsDataInputStream;
use crate::hadoop::io::text::Text;
use crate::hadoop::io::writable::Writable;
use crate::hadoop::job::Job;
use crate::hadoop::tracer::{Fact, ReaderState, Span, SpanKind, Tracer};
use crate::scenario::limits;

#[derive(Clone)]
pub struct MyRecordReader {
    split: FileSplit,
    stream: Option<FsDataInputStream>,
    /// Only the last is ever closed.
    streams_opened: u32,
    contents: Text,
    records: u64,
    done: bool,
}

impl MyRecordReader {
    /// `MyFileInputFormat.createRecordReader`.
    pub fn new(job: &Job, split: FileSplit, t: &mut impl Tracer) -> Result<Self, Halt> {
        t.note(Fact::Built("MyRecordReader"));
        step!(t, "MyFileInputFormat.createRecordReader:call");
        let mut reader = Self {
            split,
            stream: None,
            streams_opened: 0,
            contents: Text::default(),
            records: 0,
            done: false,
        };
        if job.reader.initializes_twice {
            step!(t, "MyFileInputFormat.createRecordReader:initialize");
            reader.initialize(job, t)?;
        }
        step!(t, "MyFileInputFormat.createRecordReader:return");
        Ok(reader)
    }

    pub fn initialize(&mut self, job: &Job, t: &mut impl Tracer) -> Result<(), Halt> {
        let FileSplit { file, start, length } = self.split;
        let status = &job.fs.entries[file];
        step!(t, "MyRecordReader.initialize:call", again = self.streams_opened > 0);
        step!(
            t,
            "MyRecordReader.initialize:size",
            size = length,
            path = &status.path,
            fileLength = status.length
        );
        t.at("MyRecordReader.initialize:open");
        self.stream = Some(job.fs.open(file)?);
        self.streams_opened += 1;
        self.draw(t);
        step!(
            t,
            "MyRecordReader.initialize:open",
            path = &status.path,
            streams = self.streams_opened
        );
        if let (true, Some(stream)) = (job.reader.seeks, &mut self.stream) {
            stream.seek(start)?;
            self.draw(t);
            step!(t, "MyRecordReader.initialize:seek", start = start);
        }
        step!(
            t,
            "MyRecordReader.initialize:return",
            splitStart = start,
            position = self.position()
        );
        Ok(())
    }

    pub fn next_key_value(&mut self, job: &Job, t: &mut impl Tracer) -> Result<bool, Halt> {
        step!(t, "MyRecordReader.nextKeyValue:call", done = self.done, records = self.records);
        if self.done {
            step!(t, "MyRecordReader.nextKeyValue:returnFalse", result = false);
            return Ok(false);
        }
        let FileSplit { file, start, length: size } = self.split;
        let status = &job.fs.entries[file];
        t.at("MyRecordReader.nextKeyValue:read");
        // Two records show the pattern; the third would be the first of infinitely many.
        if size == 0 && self.records == 2 {
            return Err(message!("refusal.never-ends", path = &status.path).into());
        }
        let from = self.position();
        self.read_fully(&status.path)?;
        self.records += 1;
        let kind = if size == status.length { SpanKind::Record } else { SpanKind::Piece };
        t.note(Fact::Passed(Span { file, from, to: from + size, kind }));
        self.draw(t);
        step!(
            t,
            "MyRecordReader.nextKeyValue:read",
            size = size,
            from = from,
            splitStart = start,
            fileLength = status.length,
            path = &status.path,
        );
        if job.reader.marks_done {
            self.done = true;
            step!(t, "MyRecordReader.nextKeyValue:done");
        }
        step!(t, "MyRecordReader.nextKeyValue:returnTrue", result = true, done = self.done);
        Ok(true)
    }

    fn read_fully(&mut self, path: &str) -> Result<(), Halt> {
        let (size, Some(stream)) = (self.split.length, &mut self.stream) else { return Ok(()) };
        if size > limits::RECORD_BYTES {
            return Err(record_too_large());
        }
        let left = stream.length() - stream.get_pos();
        if left < size {
            return Err(Halt::thrown(
                EOF,
                "",
                message!("exception.read-fully", path = path, size = size, left = left),
            ));
        }
        self.contents.set_with(size as usize, |mut room| {
            while !room.is_empty() {
                let count = stream.read(room)?;
                room = &mut room[count..];
            }
            Ok(())
        })
    }

    pub fn get_current_key(&self, t: &mut impl Tracer) -> Writable<'_> {
        step!(t, "MyRecordReader.getCurrentKey:call");
        step!(t, "MyRecordReader.getCurrentKey:return", key = Writable::Null);
        Writable::Null
    }

    pub fn get_current_value(&self, t: &mut impl Tracer) -> &Text {
        step!(t, "MyRecordReader.getCurrentValue:call");
        step!(
            t,
            "MyRecordReader.getCurrentValue:return",
            value = self.contents.excerpt(),
            length = self.contents.get_length()
        );
        &self.contents
    }

    pub fn get_progress(&self) -> f32 {
        u8::from(self.done).into()
    }

    pub fn close(&self, t: &mut impl Tracer) {
        step!(t, "MyRecordReader.close:call", streams = self.streams_opened);
        if self.stream.is_some() {
            step!(t, "MyRecordReader.close:fileSystem");
        }
        step!(t, "MyRecordReader.close:return");
    }

    fn position(&self) -> u64 {
        self.stream.as_ref().map_or(0, FsDataInputStream::get_pos)
    }

    pub fn bytes_read(&self) -> u64 {
        self.stream.as_ref().map_or(0, FsDataInputStream::bytes_read)
    }

    pub fn draw(&self, t: &mut impl Tracer) {
        t.note(Fact::Reader(ReaderState {
            file: self.split.file,
            start: self.split.start as i64,
            pos: self.position() as i64,
            end: self.split.end() as i64,
            offset: self.position(),
            key: Some(Writable::Null),
            value: Some(&self.contents),
        }));
    }
}
