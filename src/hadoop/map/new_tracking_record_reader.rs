//! `MapTask.NewTrackingRecordReader`: wraps the real reader, and counts its records and bytes.

use crate::hadoop::counters::{Counter, TaskReporter};
use crate::hadoop::exception::Halt;
use crate::hadoop::input::record_reader::RecordReader;
use crate::hadoop::input::split::InputSplit;
use crate::hadoop::io::text::Text;
use crate::hadoop::io::writable::Writable;
use crate::hadoop::job::Job;
use crate::hadoop::tracer::{Fact, Tracer};
use crate::scenario::keys::Format;

#[derive(Clone)]
pub struct NewTrackingRecordReader {
    pub real: RecordReader,
    /// It finds the file system's statistics by the split's path, so only for a `FileSplit`.
    has_statistics: bool,
}

impl NewTrackingRecordReader {
    pub fn new(
        job: &Job,
        format: Option<Format>,
        split: &InputSplit,
        t: &mut impl Tracer,
    ) -> Result<Self, Halt> {
        t.note(Fact::Built("NewTrackingRecordReader"));
        step!(t, "NewTrackingRecordReader.<init>:call");
        step!(t, "NewTrackingRecordReader.<init>:statistics", isFileSplit = split.is_file_split());
        step!(t, "NewTrackingRecordReader.<init>:create", format = job.format_name(format));
        let real = RecordReader::create(job, format, split, t)?;
        step!(t, "NewTrackingRecordReader.<init>:return", real = real.class_name());
        Ok(Self { real, has_statistics: split.is_file_split() })
    }

    pub fn initialize(
        &mut self,
        job: &Job,
        split: &InputSplit,
        reporter: &TaskReporter,
        t: &mut impl Tracer,
    ) -> Result<(), Halt> {
        step!(t, "NewTrackingRecordReader.initialize:call", real = self.real.class_name());
        let before = self.get_input_bytes();
        t.at("NewTrackingRecordReader.initialize:real");
        self.real.initialize(job, split, t)?;
        let bytes = self.get_input_bytes() - before;
        reporter.increment(Counter::BytesRead, bytes, t);
        step!(t, "NewTrackingRecordReader.initialize:return", bytes = bytes);
        Ok(())
    }

    #[inline(always)]
    pub fn next_key_value<T: Tracer>(
        &mut self,
        job: &Job,
        reporter: &TaskReporter,
        t: &mut T,
    ) -> Result<bool, Halt> {
        step!(t, "NewTrackingRecordReader.nextKeyValue:call", real = self.real.class_name());
        let before = self.get_input_bytes();
        t.at("NewTrackingRecordReader.nextKeyValue:real");
        let result = self.real.next_key_value(job, t)?;
        let bytes = self.get_input_bytes() - before;
        if result {
            reporter.increment(Counter::MapInputRecords, 1, t);
            step!(
                t,
                "NewTrackingRecordReader.nextKeyValue:record",
                records = reporter.get(Counter::MapInputRecords)
            );
        }
        reporter.increment(Counter::BytesRead, bytes, t);
        step!(
            t,
            "NewTrackingRecordReader.nextKeyValue:bytes",
            bytes = bytes,
            total = reporter.get(Counter::BytesRead),
            isFileSplit = self.has_statistics,
        );
        if t.draws() {
            t.note(Fact::Progress(self.get_progress()));
        }
        step!(
            t,
            "NewTrackingRecordReader.nextKeyValue:return",
            result = result,
            percent = (self.get_progress() * 100.0) as i32
        );
        Ok(result)
    }

    #[inline(always)]
    pub fn get_current_key(&self, t: &mut impl Tracer) -> Writable<'_> {
        step!(t, "NewTrackingRecordReader.getCurrentKey:call", real = self.real.class_name());
        let key = self.real.get_current_key(t);
        step!(t, "NewTrackingRecordReader.getCurrentKey:return", key = key);
        key
    }

    #[inline(always)]
    pub fn get_current_value(&self, t: &mut impl Tracer) -> &Text {
        step!(t, "NewTrackingRecordReader.getCurrentValue:call", real = self.real.class_name());
        let value = self.real.get_current_value(t);
        step!(t, "NewTrackingRecordReader.getCurrentValue:return", value = value.excerpt());
        value
    }

    pub fn close(&mut self, reporter: &TaskReporter, t: &mut impl Tracer) -> Result<(), Halt> {
        step!(t, "NewTrackingRecordReader.close:call", real = self.real.class_name());
        t.at("NewTrackingRecordReader.close:real");
        let before = self.get_input_bytes();
        self.real.close(t)?;
        reporter.increment(Counter::BytesRead, self.get_input_bytes() - before, t);
        step!(t, "NewTrackingRecordReader.close:return", total = reporter.get(Counter::BytesRead));
        Ok(())
    }

    #[inline(always)]
    fn get_input_bytes(&self) -> u64 {
        if self.has_statistics { self.real.bytes_read() } else { 0 }
    }

    pub fn weight(&self) -> usize {
        self.real.weight()
    }

    pub fn get_progress(&self) -> f32 {
        self.real.get_progress()
    }

    pub fn draw(&self, reporter: &TaskReporter, t: &mut impl Tracer) {
        self.real.draw(t);
        // Nothing is reported before the first nextKeyValue().
        if reporter.get(Counter::MapInputRecords) > 0 {
            t.note(Fact::Progress(self.get_progress()));
        }
    }
}
