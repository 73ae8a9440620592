//! `LineRecordReader`: turns a split into (offset, line) records.
//!
//! A reader that does not start at 0 drops its first line, and every reader goes on while
//! `pos <= end`. Between them these two rules give each line to one task.

use super::split::FileSplit;
use super::split_line_reader::SplitLineReader;
use crate::hadoop::configuration::Side;
use crate::hadoop::exception::{Halt, IO};
use crate::hadoop::io::compress::CompressionInputStream;
use crate::hadoop::io::text::Text;
use crate::hadoop::io::writable::Writable;
use crate::hadoop::job::Job;
use crate::hadoop::tracer::{Fact, ReaderState, Span, SpanKind, Tracer};
use crate::scenario::keys::Key;
use crate::scenario::limits;
use std::rc::Rc;

pub const BOM: &[u8] = b"\xef\xbb\xbf";

#[derive(Clone, Default)]
pub struct LineRecordReader {
    delimiter: Option<Rc<[u8]>>,
    file: usize,
    start: i64,
    pos: i64,
    end: i64,
    max_line_length: i32,
    /// None until `initialize` has opened the file.
    input: Option<SplitLineReader>,
    /// None where Java's key and value are null.
    key: Option<i64>,
    value: Text,
}

impl LineRecordReader {
    pub fn new(delimiter: Option<Rc<[u8]>>, t: &mut impl Tracer) -> Self {
        t.note(Fact::Built("LineRecordReader"));
        Self { delimiter, ..Self::default() }
    }

    /// `TextInputFormat.createRecordReader`, the only one that passes the delimiter on.
    pub fn for_text_input_format(job: &Job, t: &mut impl Tracer) -> Self {
        let delimiter = job.conf.get(Key::Delimiter, Side::Task).map(str::as_bytes);
        step!(
            t,
            "TextInputFormat.createRecordReader:call",
            custom = delimiter.is_some(),
            delimiter = delimiter.unwrap_or_default()
        );
        let reader = Self::new(delimiter.map(Rc::from), t);
        step!(t, "TextInputFormat.createRecordReader:return");
        reader
    }

    pub fn initialize(
        &mut self,
        job: &Job,
        split: FileSplit,
        t: &mut impl Tracer,
    ) -> Result<(), Halt> {
        step!(
            t,
            "LineRecordReader.initialize:call",
            path = &job.fs.entries[split.file].path,
            start = split.start,
            length = split.length
        );
        t.at("LineRecordReader.initialize:limit");
        self.max_line_length = job.conf.get_int(Key::MaxLineLength, Side::Task, i32::MAX)?;
        (self.file, self.start, self.end) = (split.file, split.start as i64, split.end() as i64);
        self.draw_unopened(job, t);
        step!(
            t,
            "LineRecordReader.initialize:range",
            start = self.start,
            end = self.end,
            length = split.length
        );
        self.open(job, split, t)?;
        if self.start != 0 {
            step!(
                t,
                "LineRecordReader.initialize:notFirst",
                start = self.start,
                compressed = self.compressed().is_some()
            );
            let (mut dropped, most) = (Text::default(), self.max_bytes_to_consume(self.start));
            t.at("LineRecordReader.initialize:skip");
            let from = self.offset();
            let skipped = self
                .input
                .as_mut()
                .map_or(Ok(0), |input| input.read_line(&mut dropped, 0, most, None, t))?;
            if skipped as u64 / split.length.max(1) > limits::SPLITS_IN_LINE {
                let (path, limit) = (&job.fs.entries[split.file].path, limits::SPLITS_IN_LINE);
                return Err(
                    message!("refusal.line-spans-splits", path = path, limit = limit).into()
                );
            }
            self.start += i64::from(skipped);
            self.pass(from, SpanKind::Skipped, t);
            self.draw(t);
            step!(
                t,
                "LineRecordReader.initialize:skip",
                skipped = skipped,
                was = self.start - i64::from(skipped),
                start = self.start,
                end = self.end,
                compressed = self.compressed().is_some(),
                gaveUp = self.input.as_ref().is_some_and(SplitLineReader::is_in_line),
                oneMore = self
                    .input
                    .as_ref()
                    .is_some_and(SplitLineReader::need_additional_record_after_split),
            );
        }
        self.pos = self.start;
        self.draw(t);
        step!(
            t,
            "LineRecordReader.initialize:return",
            atLine = self.pos as u64 == self.offset()
                && !self.input.as_ref().is_some_and(SplitLineReader::is_in_line),
            start = self.start,
            pos = self.pos,
            end = self.end
        );
        Ok(())
    }

    fn open(&mut self, job: &Job, split: FileSplit, t: &mut impl Tracer) -> Result<(), Halt> {
        t.at("LineRecordReader.initialize:open");
        let mut file_in = job.fs.open(split.file)?;
        let (buffer_size, delimiter) = (job.buffer_size()?, self.delimiter.clone());
        let path = &job.fs.entries[split.file].path;
        let Some(compressed) = job.fs.compressed(split.file)? else {
            file_in.seek(split.start)?;
            self.input =
                Some(SplitLineReader::uncompressed(file_in, split.length, buffer_size, delimiter));
            self.draw(t);
            step!(t, "LineRecordReader.initialize:seek", path = path, start = self.start);
            return Ok(());
        };
        let codec = compressed.codec();
        if codec.is_splittable() {
            t.at("LineRecordReader.initialize:byBlock");
            let input = compressed.create_input_stream(file_in, split.start, split.end())?;
            (self.start, self.end) = (input.adjusted_start() as i64, input.adjusted_end() as i64);
            self.input = Some(SplitLineReader::compressed(input, true, buffer_size, delimiter));
            self.draw(t);
            step!(
                t,
                "LineRecordReader.initialize:byBlock",
                start = self.start,
                end = self.end,
                block = self
                    .compressed()
                    .and_then(|input| input.block_start())
                    .map_or(-1, |at| at as i64),
            );
            return Ok(());
        }
        if split.start != 0 {
            t.at("LineRecordReader.initialize:cannotSeek");
            let cause = message!("exception.cannot-seek", path = path, start = split.start);
            return Err(Halt::thrown(
                IO,
                format!("Cannot seek in {} compressed stream", codec.simple_name()),
                cause,
            ));
        }
        t.at("LineRecordReader.initialize:decompress");
        let input = compressed.create_input_stream(file_in, split.start, split.end())?;
        self.input = Some(SplitLineReader::compressed(input, false, buffer_size, delimiter));
        self.draw(t);
        step!(
            t,
            "LineRecordReader.initialize:decompress",
            path = path,
            codec = codec.simple_name()
        );
        Ok(())
    }

    pub fn next_key_value(&mut self, t: &mut impl Tracer) -> Result<bool, Halt> {
        step!(t, "LineRecordReader.nextKeyValue:call", pos = self.pos);
        self.key = Some(self.pos);
        self.draw(t);
        step!(
            t,
            "LineRecordReader.nextKeyValue:key",
            key = self.pos,
            compressed = self.compressed().is_some()
        );
        let mut new_size = 0;
        t.begin_loop();
        loop {
            t.next_turn();
            let Some(input) = &self.input else { break };
            let (position, from, began_mid_line) =
                (self.get_file_position(), input.offset(), input.is_in_line());
            let goes_on = self.goes_on();
            step!(
                t,
                "LineRecordReader.nextKeyValue:while",
                result = goes_on,
                position = position,
                fileEnds = input.stream.ends_at(from),
                end = self.end,
                compressed = self.compressed().is_some(),
            );
            if !goes_on {
                break;
            }
            let was = self.pos;
            new_size = if was == 0 {
                t.at("LineRecordReader.nextKeyValue:mark");
                self.skip_utf_byte_order_mark(t)?
            } else {
                t.at("LineRecordReader.nextKeyValue:read");
                self.read_line(self.max_line_length, t)?
            };
            let too_long = new_size != 0 && new_size >= self.max_line_length;
            self.pass_line(from, began_mid_line, new_size, too_long, t);
            self.draw(t);
            let is_piece =
                || began_mid_line || self.input.as_ref().is_some_and(SplitLineReader::left_text);
            if was == 0 {
                step!(
                    t,
                    "LineRecordReader.nextKeyValue:advanceFirst",
                    newSize = new_size,
                    piece = is_piece(),
                    pos = self.pos,
                    past = self.pos - self.end,
                    compressed = self.compressed().is_some()
                );
            } else {
                step!(
                    t,
                    "LineRecordReader.nextKeyValue:advance",
                    newSize = new_size,
                    was = was,
                    pos = self.pos,
                    end = self.end,
                    past = self.pos - self.end,
                    piece = is_piece(),
                    compressed = self.compressed().is_some(),
                );
            }
            if !too_long {
                break;
            }
            step!(
                t,
                "LineRecordReader.nextKeyValue:tooLong",
                newSize = new_size,
                maxLineLength = self.max_line_length,
                key = self.key.unwrap_or(0),
                isLast = !self.goes_on(),
                value = self.value.excerpt(),
            );
        }
        t.end_loop();
        if new_size == 0 {
            self.key = None;
            self.draw(t);
            step!(
                t,
                "LineRecordReader.nextKeyValue:returnFalse",
                result = false,
                start = self.start,
                pos = self.pos,
                end = self.end
            );
            return Ok(false);
        }
        step!(
            t,
            "LineRecordReader.nextKeyValue:returnTrue",
            result = true,
            start = self.start,
            pos = self.pos,
            end = self.end,
            key = self.key.unwrap_or(0),
            value = self.value.excerpt(),
            began = self.pos - i64::from(new_size),
        );
        Ok(true)
    }

    /// The condition of the loop in `nextKeyValue`.
    #[inline]
    fn goes_on(&self) -> bool {
        self.get_file_position() <= self.end
            || self.input.as_ref().is_some_and(SplitLineReader::need_additional_record_after_split)
    }

    /// Says what becomes of the line just read.
    #[inline]
    fn pass_line(
        &self,
        from: u64,
        began_mid_line: bool,
        new_size: i32,
        too_long: bool,
        t: &mut impl Tracer,
    ) {
        let Some(input @ SplitLineReader { lines, .. }) = &self.input else { return };
        let kind = match () {
            _ if new_size == 0 => SpanKind::Mark,
            _ if too_long && self.goes_on() => SpanKind::TooLong,
            // The loop ends, so the split's last line is delivered as far as it was kept.
            _ if lines.has_discarded => {
                let to = lines.offset().min(from + self.value.get_length() as u64);
                t.note(Fact::Passed(Span { file: self.file, from, to, kind: SpanKind::Piece }));
                return self.pass(to, SpanKind::TooLong, t);
            }
            _ if began_mid_line || input.left_text() => SpanKind::Piece,
            _ => SpanKind::Record,
        };
        self.pass(from, kind, t);
    }

    /// Reads into `value` and moves `pos`.
    #[inline]
    fn read_line<T: Tracer>(&mut self, max_line_length: i32, t: &mut T) -> Result<i32, Halt> {
        let fields = t.draws().then(|| self.fields(self.offset()));
        let most = self.max_bytes_to_consume(self.pos);
        let Some(input) = &mut self.input else { return Ok(0) };
        let size = input.read_line(&mut self.value, max_line_length, most, fields.as_ref(), t)?;
        self.pos += i64::from(size);
        Ok(size)
    }

    #[cold]
    fn skip_utf_byte_order_mark(&mut self, t: &mut impl Tracer) -> Result<i32, Halt> {
        step!(t, "LineRecordReader.skipUtfByteOrderMark:call");
        t.at("LineRecordReader.skipUtfByteOrderMark:read");
        let mut new_size = self.read_line(self.max_line_length.saturating_add(3), t)?;
        let found = self.value.as_bytes().starts_with(BOM);
        if found {
            self.value.drop_first(BOM.len());
            new_size -= 3;
            self.draw(t);
            step!(
                t,
                "LineRecordReader.skipUtfByteOrderMark:drop",
                value = self.value.excerpt(),
                pos = self.pos
            );
        }
        self.draw(t);
        step!(
            t,
            "LineRecordReader.skipUtfByteOrderMark:return",
            result = new_size,
            start = self.start,
            pos = self.pos,
            end = self.end,
            found = found,
        );
        Ok(new_size)
    }

    #[inline]
    pub fn get_current_key(&self, t: &mut impl Tracer) -> Writable<'_> {
        step!(t, "LineRecordReader.getCurrentKey:call");
        let key = self.key.map_or(Writable::Null, Writable::Long);
        step!(
            t,
            "LineRecordReader.getCurrentKey:return",
            start = self.start,
            pos = self.pos,
            end = self.end,
            key = key
        );
        key
    }

    #[inline]
    pub fn get_current_value(&self, t: &mut impl Tracer) -> &Text {
        step!(t, "LineRecordReader.getCurrentValue:call");
        step!(
            t,
            "LineRecordReader.getCurrentValue:return",
            start = self.start,
            pos = self.pos,
            end = self.end,
            value = self.value.excerpt(),
            length = self.value.get_length(),
            capacity = self.value.get_bytes().length,
        );
        &self.value
    }

    pub fn get_progress(&self) -> f32 {
        if self.start == self.end {
            return 0.0;
        }
        ((self.get_file_position() - self.start) as f32 / (self.end - self.start) as f32).min(1.0)
    }

    pub fn close(&self, t: &mut impl Tracer) {
        step!(t, "LineRecordReader.close:call");
        step!(
            t,
            "LineRecordReader.close:return",
            start = self.start,
            pos = self.pos,
            end = self.end
        );
    }

    #[inline]
    fn max_bytes_to_consume(&self, pos: i64) -> i32 {
        let in_split = (self.end - pos).min(i32::MAX.into());
        if self.compressed().is_some() {
            i32::MAX
        } else {
            in_split.max(self.max_line_length.into()) as i32
        }
    }

    #[inline]
    fn get_file_position(&self) -> i64 {
        self.compressed().map_or(self.pos, |input| input.get_pos() as i64)
    }

    #[inline]
    fn compressed(&self) -> Option<&CompressionInputStream> {
        self.input.as_ref()?.stream.compressed()
    }

    #[inline]
    fn offset(&self) -> u64 {
        self.input.as_ref().map_or(0, SplitLineReader::offset)
    }

    #[inline]
    pub fn bytes_read(&self) -> u64 {
        self.input.as_ref().map_or(0, |input| input.stream.bytes_read())
    }

    /// The fields `start`, `end` and `pos`.
    pub fn offsets(&self) -> [i64; 3] {
        [self.start, self.end, self.pos]
    }

    pub fn weight(&self) -> usize {
        self.input.as_ref().map_or(0, SplitLineReader::weight)
    }

    #[inline]
    fn pass(&self, from: u64, kind: SpanKind, t: &mut impl Tracer) {
        t.note(Fact::Passed(Span { file: self.file, from, to: self.offset(), kind }));
    }

    #[inline]
    pub fn draw<T: Tracer>(&self, t: &mut T) {
        if let (true, Some(input)) = (t.draws(), &self.input) {
            let value = self.key.map(|_| &self.value);
            t.note(Fact::Reader(ReaderState { value, ..self.fields(input.offset()) }));
            t.note(input.lines.buffered());
        }
    }

    /// Before the file is open, the reader is shown where its split starts.
    fn draw_unopened<T: Tracer>(&self, job: &Job, t: &mut T) {
        if t.draws() {
            let (start, compressed) = (self.start as u64, job.fs.compressed(self.file));
            let offset = compressed.ok().flatten().map_or(start, |file| file.decoded_before(start));
            t.note(Fact::Reader(self.fields(offset)));
        }
    }

    /// All that is shown of the reader, except `value`.
    fn fields(&self, offset: u64) -> ReaderState<'static> {
        let Self { file, start, pos, end, key, .. } = *self;
        ReaderState { file, start, pos, end, offset, key: key.map(Writable::Long), value: None }
    }
}
