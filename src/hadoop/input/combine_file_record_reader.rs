//! `CombineFileRecordReader`: reads a split's chunks one after another, each with a new reader.

use super::line_record_reader::LineRecordReader;
use super::split::{FileSplit, InputSplit};
use crate::hadoop::exception::Halt;
use crate::hadoop::io::text::Text;
use crate::hadoop::io::writable::Writable;
use crate::hadoop::job::Job;
use crate::hadoop::tracer::{Fact, Tracer};

#[derive(Clone)]
pub struct CombineFileRecordReader {
    split: InputSplit,
    /// The next chunk to open.
    idx: usize,
    /// The length of the chunks that are done.
    progress: u64,
    /// Stays after it is closed, where Java's becomes null.
    current: Wrapper,
    is_open: bool,
}

impl CombineFileRecordReader {
    /// `CombineTextInputFormat.createRecordReader`.
    pub fn new(job: &Job, split: &InputSplit, t: &mut impl Tracer) -> Result<Self, Halt> {
        step!(t, "CombineTextInputFormat.createRecordReader:call", chunks = split.chunks.len());
        t.note(Fact::Built("CombineFileRecordReader"));
        let current = Wrapper { chunk: split.chunks[0], delegate: LineRecordReader::default() };
        let mut reader =
            Self { split: split.clone(), idx: 0, progress: 0, current, is_open: false };
        reader.init_next_record_reader(job, t)?;
        step!(t, "CombineTextInputFormat.createRecordReader:return");
        Ok(reader)
    }

    pub fn initialize(&mut self, job: &Job, t: &mut impl Tracer) -> Result<(), Halt> {
        step!(t, "CombineFileRecordReader.initialize:call");
        t.at("CombineFileRecordReader.initialize:current");
        self.current.initialize(job, t)?;
        step!(t, "CombineFileRecordReader.initialize:return");
        Ok(())
    }

    pub fn next_key_value(&mut self, job: &Job, t: &mut impl Tracer) -> Result<bool, Halt> {
        step!(t, "CombineFileRecordReader.nextKeyValue:call", chunk = self.idx - 1);
        t.begin_loop();
        let found = loop {
            t.next_turn();
            t.at("CombineFileRecordReader.nextKeyValue:current");
            if self.current.next_key_value(t)? {
                break true;
            }
            t.at("CombineFileRecordReader.nextKeyValue:next");
            if !self.init_next_record_reader(job, t)? {
                break false;
            }
        };
        t.end_loop();
        if found {
            step!(
                t,
                "CombineFileRecordReader.nextKeyValue:returnTrue",
                result = true,
                chunk = self.idx - 1
            );
        } else {
            step!(
                t,
                "CombineFileRecordReader.nextKeyValue:returnFalse",
                result = false,
                chunks = self.split.chunks.len()
            );
        }
        Ok(found)
    }

    fn init_next_record_reader(&mut self, job: &Job, t: &mut impl Tracer) -> Result<bool, Halt> {
        let chunks = self.split.chunks.len();
        step!(
            t,
            "CombineFileRecordReader.initNextRecordReader:call",
            idx = self.idx,
            chunks = chunks
        );
        if self.is_open {
            t.at("CombineFileRecordReader.initNextRecordReader:close");
            self.current.close(t);
            self.is_open = false;
            self.progress += self.current.chunk.length;
        }
        let Some(&chunk) = self.split.chunks.get(self.idx) else {
            step!(t, "CombineFileRecordReader.initNextRecordReader:returnFalse", result = false);
            return Ok(false);
        };
        step!(
            t,
            "CombineFileRecordReader.initNextRecordReader:create",
            idx = self.idx,
            path = &job.fs.entries[chunk.file].path,
            start = chunk.start,
            length = chunk.length
        );
        t.note(Fact::Built("TextRecordReaderWrapper"));
        self.current = Wrapper { chunk, delegate: LineRecordReader::for_text_input_format(job, t) };
        self.is_open = true;
        // The framework initializes the first reader.
        if self.idx > 0 {
            t.at("CombineFileRecordReader.initNextRecordReader:initialize");
            self.current.initialize(job, t)?;
        }
        self.idx += 1;
        step!(
            t,
            "CombineFileRecordReader.initNextRecordReader:returnTrue",
            result = true,
            idx = self.idx
        );
        Ok(true)
    }

    pub fn get_current_key(&self, t: &mut impl Tracer) -> Writable<'_> {
        step!(t, "CombineFileRecordReader.getCurrentKey:call");
        step!(t, "CombineFileRecordReaderWrapper.getCurrentKey:call");
        let key = self.current.delegate.get_current_key(t);
        step!(t, "CombineFileRecordReaderWrapper.getCurrentKey:return", key = key);
        step!(t, "CombineFileRecordReader.getCurrentKey:return", key = key);
        key
    }

    pub fn get_current_value(&self, t: &mut impl Tracer) -> &Text {
        step!(t, "CombineFileRecordReader.getCurrentValue:call");
        step!(t, "CombineFileRecordReaderWrapper.getCurrentValue:call");
        let value = self.current.delegate.get_current_value(t);
        step!(t, "CombineFileRecordReaderWrapper.getCurrentValue:return", value = value.excerpt());
        step!(t, "CombineFileRecordReader.getCurrentValue:return", value = value.excerpt());
        value
    }

    pub fn get_progress(&self) -> f32 {
        let Wrapper { chunk, delegate } = &self.current;
        let within =
            if self.is_open { (delegate.get_progress() * chunk.length as f32) as i64 } else { 0 };
        ((self.progress as i64 + within) as f32 / self.split.get_length() as f32).min(1.0)
    }

    pub fn close(&mut self, t: &mut impl Tracer) {
        step!(t, "CombineFileRecordReader.close:call", open = self.is_open);
        if std::mem::take(&mut self.is_open) {
            t.at("CombineFileRecordReader.close:current");
            self.current.close(t);
        }
        step!(t, "CombineFileRecordReader.close:return");
    }

    pub fn lines(&self) -> &LineRecordReader {
        &self.current.delegate
    }
}

/// `CombineFileRecordReaderWrapper`: lets an ordinary reader take one chunk for a `FileSplit`.
#[derive(Clone)]
struct Wrapper {
    chunk: FileSplit,
    delegate: LineRecordReader,
}

impl Wrapper {
    fn initialize(&mut self, job: &Job, t: &mut impl Tracer) -> Result<(), Halt> {
        step!(
            t,
            "CombineFileRecordReaderWrapper.initialize:call",
            path = &job.fs.entries[self.chunk.file].path
        );
        t.at("CombineFileRecordReaderWrapper.initialize:delegate");
        self.delegate.initialize(job, self.chunk, t)?;
        step!(t, "CombineFileRecordReaderWrapper.initialize:return");
        Ok(())
    }

    #[inline]
    fn next_key_value(&mut self, t: &mut impl Tracer) -> Result<bool, Halt> {
        step!(t, "CombineFileRecordReaderWrapper.nextKeyValue:call");
        let result = self.delegate.next_key_value(t)?;
        step!(t, "CombineFileRecordReaderWrapper.nextKeyValue:return", result = result);
        Ok(result)
    }

    fn close(&self, t: &mut impl Tracer) {
        step!(t, "CombineFileRecordReaderWrapper.close:call");
        self.delegate.close(t);
        step!(t, "CombineFileRecordReaderWrapper.close:return");
    }
}
