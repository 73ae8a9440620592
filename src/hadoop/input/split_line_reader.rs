//! `SplitLineReader` and its two subclasses: a `LineReader` that knows where the split ends.

use super::line_reader::{Bounds, LineReader};
use crate::hadoop::exception::Halt;
use crate::hadoop::fs::fs_data_input_stream::FsDataInputStream;
use crate::hadoop::io::compress::CompressionInputStream;
use crate::hadoop::io::text::Text;
use crate::hadoop::tracer::{ReaderState, Tracer};
use std::rc::Rc;

#[derive(Clone)]
pub struct SplitLineReader {
    pub lines: LineReader,
    pub stream: SplitStream,
    delimiter: Option<Rc<[u8]>>,
    /// The one line that may begin after the split's end has been read.
    finished: bool,
}

/// The part of the subclasses that `fillBuffer` uses.
#[derive(Clone)]
pub struct SplitStream {
    kind: Kind,
    using_crlf: bool,
    /// The split ended inside a delimiter, so the next task will skip the line after it.
    pub need_additional_record: bool,
    /// `io.file.buffer.size`.
    pub buffer_size: usize,
}

#[derive(Clone)]
enum Kind {
    /// `UncompressedSplitLineReader`.
    Uncompressed { input: FsDataInputStream, end: u64 },
    /// `CompressedSplitLineReader`.
    ByBlock(Box<CompressionInputStream>),
    /// A plain `SplitLineReader`, on a codec that cannot be split.
    Whole(Box<CompressionInputStream>),
    /// A plain `LineReader`, on a stream that a program has given it.
    Program,
}

impl SplitLineReader {
    /// `input` stands at the split's start.
    pub fn uncompressed(
        input: FsDataInputStream,
        split_length: u64,
        buffer_size: usize,
        delimiter: Option<Rc<[u8]>>,
    ) -> Self {
        let start = input.get_pos();
        // No read is longer than the file, and many small files should not each pay for a large buffer.
        let lines = LineReader::new(input.length().min(buffer_size as u64) as usize, start);
        Self::new(
            Kind::Uncompressed { input, end: start + split_length },
            lines,
            buffer_size,
            delimiter,
        )
    }

    pub fn compressed(
        input: CompressionInputStream,
        by_block: bool,
        buffer_size: usize,
        delimiter: Option<Rc<[u8]>>,
    ) -> Self {
        let lines = LineReader::new(buffer_size, input.decoded_start());
        let kind = if by_block { Kind::ByBlock(input.into()) } else { Kind::Whole(input.into()) };
        Self::new(kind, lines, buffer_size, delimiter)
    }

    pub fn of_program(buffer_size: usize, delimiter: Option<Rc<[u8]>>) -> Self {
        Self::new(Kind::Program, LineReader::new(buffer_size, 0), buffer_size, delimiter)
    }

    fn new(kind: Kind, lines: LineReader, buffer_size: usize, delimiter: Option<Rc<[u8]>>) -> Self {
        let stream = SplitStream {
            kind,
            using_crlf: delimiter.is_none(),
            need_additional_record: false,
            buffer_size,
        };
        Self { lines, stream, delimiter, finished: false }
    }

    /// `owner` is the reader whose field `line` is, if that is to be shown. The function is not
    /// inlined, because its callers are the hot loop of a task.
    #[inline(never)]
    pub fn read_line(
        &mut self,
        line: &mut Text,
        max_line_length: i32,
        max_bytes_to_consume: i32,
        owner: Option<&ReaderState>,
        t: &mut impl Tracer,
    ) -> Result<i32, Halt> {
        if self.finished {
            return Ok(0);
        }
        self.finished = self.stream.did_read_after_split();
        let bounds = Bounds {
            max_line_length: max_line_length.into(),
            max_bytes_to_consume: max_bytes_to_consume.into(),
        };
        match &self.delimiter {
            None => self.lines.read_default_line(&mut self.stream, line, bounds, owner, t),
            Some(delimiter) => {
                self.lines.read_custom_line(&mut self.stream, delimiter, line, bounds, owner, t)
            }
        }
    }

    /// Whether the last `read_line` gave up before the end of the line's text. It may also give up
    /// just at the line end or the file's end, without seeing that.
    #[inline(always)]
    pub fn left_text(&self) -> bool {
        self.lines.gave_up && {
            let ahead = self.ahead();
            !ahead.is_empty() && self.line_end_in(&ahead).is_none()
        }
    }

    /// Whether the next `read_line` begins within a line, or within its line end.
    #[inline(always)]
    pub fn is_in_line(&self) -> bool {
        self.lines.gave_up && {
            let ahead = self.ahead();
            !ahead.is_empty() && self.line_end_in(&ahead) != Some(self.lines.pending)
        }
    }

    /// The bytes that follow the text of the last line, as many as a line end can have.
    #[cold]
    fn ahead(&self) -> Vec<u8> {
        let Kind::Uncompressed { input, .. } = &self.stream.kind else { return Vec::new() };
        let from = self.offset().saturating_sub(self.lines.pending as u64);
        let longest = self.delimiter.as_ref().map_or(2, |delimiter| delimiter.len());
        let mut bytes = vec![0; (input.length() - from).min(longest as u64) as usize];
        input.peek(from, &mut bytes).map_or(Vec::new(), |()| bytes)
    }

    /// The length of the line end with which `bytes` begin.
    fn line_end_in(&self, bytes: &[u8]) -> Option<usize> {
        match (&self.delimiter, bytes) {
            (Some(delimiter), _) => bytes.starts_with(delimiter).then_some(delimiter.len()),
            (None, [b'\r', b'\n', ..]) => Some(2),
            (None, [b'\r' | b'\n', ..]) => Some(1),
            (None, _) => None,
        }
    }

    #[inline(always)]
    pub fn need_additional_record_after_split(&self) -> bool {
        !self.finished && self.stream.need_additional_record
    }

    #[inline(always)]
    pub fn offset(&self) -> u64 {
        self.lines.offset()
    }

    pub fn weight(&self) -> usize {
        self.lines.weight() + self.stream.compressed().map_or(0, CompressionInputStream::weight)
    }
}

impl SplitStream {
    #[inline(always)]
    pub fn compressed(&self) -> Option<&CompressionInputStream> {
        match &self.kind {
            Kind::Uncompressed { .. } | Kind::Program => None,
            Kind::ByBlock(input) | Kind::Whole(input) => Some(input),
        }
    }

    #[inline(always)]
    pub fn bytes_read(&self) -> u64 {
        match &self.kind {
            Kind::Uncompressed { input, .. } => input.bytes_read(),
            Kind::ByBlock(input) | Kind::Whole(input) => input.bytes_read(),
            Kind::Program => 0,
        }
    }

    #[inline(always)]
    pub fn did_read_after_split(&self) -> bool {
        match &self.kind {
            Kind::Uncompressed { input, end } => input.get_pos() > *end,
            Kind::ByBlock(input) => input.get_pos() > input.adjusted_end(),
            Kind::Whole(_) | Kind::Program => false,
        }
    }

    pub fn fill_buffer(
        &mut self,
        buffer: &mut [u8],
        in_delimiter: bool,
        t: &mut dyn Tracer,
    ) -> Result<usize, Halt> {
        let was_inside = !self.did_read_after_split();
        let count = match &mut self.kind {
            Kind::Uncompressed { input, end } => {
                let in_split = end.saturating_sub(input.get_pos());
                let wanted = if in_split > 0 {
                    in_split.min(buffer.len() as u64) as usize
                } else {
                    buffer.len()
                };
                input.read(&mut buffer[..wanted])?
            }
            Kind::ByBlock(input) | Kind::Whole(input) => input.read(buffer)?,
            Kind::Program => t.program().fill_buffer(buffer, in_delimiter)?,
        };
        if was_inside && self.did_read_after_split() && in_delimiter && count > 0 {
            self.need_additional_record = !self.using_crlf || buffer[0] != b'\n';
        }
        Ok(count)
    }

    /// Whether the text has no byte at `offset`. This may decode ahead, so it is only for narration.
    pub fn ends_at(&self, offset: u64) -> bool {
        match &self.kind {
            Kind::Uncompressed { input, .. } => offset >= input.length(),
            Kind::ByBlock(input) | Kind::Whole(input) => input.decoded_length(offset + 1) <= offset,
            Kind::Program => false,
        }
    }

    /// Why the last refill, of `count` bytes, brought no more.
    pub fn last_stop(&self, count: usize) -> &'static str {
        match &self.kind {
            Kind::ByBlock(_) | Kind::Whole(_) | Kind::Program => "codec",
            _ if count == self.buffer_size => "buffer",
            Kind::Uncompressed { input, .. } if input.get_pos() == input.length() => "file",
            Kind::Uncompressed { input, end } if input.get_pos() == *end => "split",
            Kind::Uncompressed { .. } => "block",
        }
    }
}
