//! `KeyValueLineRecordReader`: cuts each line at the first separator.

use super::line_record_reader::LineRecordReader;
use super::split::FileSplit;
use crate::hadoop::configuration::Side;
use crate::hadoop::exception::Halt;
use crate::hadoop::io::text::Text;
use crate::hadoop::io::writable::Writable;
use crate::hadoop::job::Job;
use crate::hadoop::tracer::{Fact, Tracer};
use crate::scenario::keys::Key;

#[derive(Clone)]
pub struct KeyValueLineRecordReader {
    pub lines: LineRecordReader,
    separator: u8,
    key: Text,
    value: Text,
}

/// Returns the setting, and the byte that the reader makes of it with `(byte) charAt(0)`.
pub fn separator_of(job: &Job) -> (&str, u8) {
    let setting = job.conf.get(Key::Separator, Side::Task).unwrap_or("\t");
    (setting, setting.encode_utf16().next().unwrap_or_default() as u8)
}

impl KeyValueLineRecordReader {
    /// `KeyValueTextInputFormat.createRecordReader`.
    pub fn new(job: &Job, t: &mut impl Tracer) -> Self {
        step!(t, "KeyValueTextInputFormat.createRecordReader:call");
        let (setting, separator) = separator_of(job);
        t.note(Fact::Built("KeyValueLineRecordReader"));
        let reader = Self::with_separator(separator, t);
        step!(
            t,
            "KeyValueTextInputFormat.createRecordReader:return",
            setting = setting.as_bytes(),
            settingLength = setting.len(),
            separator = &[separator][..],
        );
        reader
    }

    /// The constructor, which a program calls itself.
    pub fn with_separator(separator: u8, t: &mut impl Tracer) -> Self {
        let lines = LineRecordReader::new(None, t);
        Self { lines, separator, key: Text::default(), value: Text::default() }
    }

    pub fn initialize(
        &mut self,
        job: &Job,
        split: FileSplit,
        t: &mut impl Tracer,
    ) -> Result<(), Halt> {
        step!(t, "KeyValueLineRecordReader.initialize:call");
        self.lines.initialize(job, split, t)?;
        step!(t, "KeyValueLineRecordReader.initialize:return");
        Ok(())
    }

    pub fn next_key_value(&mut self, t: &mut impl Tracer) -> Result<bool, Halt> {
        step!(t, "KeyValueLineRecordReader.nextKeyValue:call");
        t.at("KeyValueLineRecordReader.nextKeyValue:next");
        if !self.lines.next_key_value(t)? {
            step!(t, "KeyValueLineRecordReader.nextKeyValue:returnFalse", result = false);
            return Ok(false);
        }
        t.at("KeyValueLineRecordReader.nextKeyValue:line");
        let line = self.lines.get_current_value(t).as_bytes();
        let found = memchr::memchr(self.separator, line);
        let (key, value) = found.map_or((line, &[][..]), |at| (&line[..at], &line[at + 1..]));
        self.key.set(key);
        self.value.set(value);
        step!(
            t,
            "KeyValueLineRecordReader.nextKeyValue:separate",
            pos = found.map_or(-1, |at| at as i64),
            separator = &[self.separator][..]
        );
        step!(
            t,
            "KeyValueLineRecordReader.nextKeyValue:returnTrue",
            result = true,
            key = key,
            value = value
        );
        Ok(true)
    }

    pub fn get_current_key(&self, t: &mut impl Tracer) -> Writable<'_> {
        step!(t, "KeyValueLineRecordReader.getCurrentKey:call");
        step!(t, "KeyValueLineRecordReader.getCurrentKey:return", key = self.key.excerpt());
        Writable::Text(self.key.as_bytes())
    }

    pub fn get_current_value(&self, t: &mut impl Tracer) -> &Text {
        step!(t, "KeyValueLineRecordReader.getCurrentValue:call");
        step!(t, "KeyValueLineRecordReader.getCurrentValue:return", value = self.value.excerpt());
        &self.value
    }

    pub fn get_progress(&self) -> f32 {
        self.lines.get_progress()
    }

    pub fn close(&self, t: &mut impl Tracer) {
        step!(t, "KeyValueLineRecordReader.close:call");
        self.lines.close(t);
        step!(t, "KeyValueLineRecordReader.close:return");
    }
}
