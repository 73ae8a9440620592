//! `LineReader`: finds line ends in a buffer. Its faults at a refill are Hadoop's, and are kept.

use super::split_line_reader::SplitStream;
use crate::hadoop::exception::{Halt, IO};
use crate::hadoop::io::text::Text;
use crate::hadoop::tracer::{Fact, ReaderState, Tracer};
use crate::scenario::limits;
use memchr::{memchr, memchr2};

const CR: u8 = b'\r';
const LF: u8 = b'\n';

#[derive(Clone)]
pub struct LineReader {
    /// Only the first `length` bytes are from the last refill.
    buffer: Box<[u8]>,
    length: usize,
    /// The first byte that no line has consumed; at most `length`.
    posn: usize,
    /// Where `buffer[0]` is in the file.
    buffer_offset: u64,
    /// The search for the last line's end was given up, because of `maxBytesToConsume`.
    pub gave_up: bool,
    /// The bytes of a possible line end that the search had passed when it was given up.
    pub pending: usize,
    /// Some of the last line was not kept, for `maxLineLength`.
    pub has_discarded: bool,
}

/// The two bounds of one `readLine`.
#[derive(Clone, Copy)]
pub struct Bounds {
    /// Bytes beyond this are consumed but not kept.
    pub max_line_length: i64,
    /// Looked at only when the buffer runs out.
    pub max_bytes_to_consume: i64,
}

impl LineReader {
    pub fn new(buffer_size: usize, offset: u64) -> Self {
        Self {
            buffer: vec![0; buffer_size].into(),
            length: 0,
            posn: 0,
            buffer_offset: offset,
            gave_up: false,
            pending: 0,
            has_discarded: false,
        }
    }

    #[inline(always)]
    pub fn offset(&self) -> u64 {
        self.buffer_offset + self.posn as u64
    }

    /// The bytes in the buffer that no line has consumed.
    pub fn unread(&self) -> usize {
        self.length - self.posn
    }

    pub fn buffered(&self) -> Fact<'static> {
        Fact::Buffered { from: self.buffer_offset, to: self.buffer_offset + self.length as u64 }
    }

    pub fn weight(&self) -> usize {
        self.buffer.len()
    }

    /// Shows the buffer, and `line` too if it is the field `value` of the reader `owner`.
    #[inline(always)]
    fn draw(&self, owner: Option<&ReaderState>, line: &Text, t: &mut impl Tracer) {
        if let Some(&owner) = owner {
            t.note(Fact::Reader(ReaderState { value: Some(line), ..owner }));
        }
        t.note(self.buffered());
    }

    /// It is not inlined, so that the search through the buffer stays a short loop.
    #[inline(never)]
    fn refill(
        &mut self,
        stream: &mut SplitStream,
        line: &Text,
        in_delimiter: bool,
        t: &mut dyn Tracer,
    ) -> Result<(), Halt> {
        check_length(line)?;
        self.buffer_offset += self.length as u64;
        (self.posn, self.length) = (0, 0);
        self.length = stream.fill_buffer(&mut self.buffer, in_delimiter, t)?;
        Ok(())
    }

    /// A line ends at LF, CR or CRLF. Gives the bytes consumed, line end included.
    #[inline(always)]
    pub fn read_default_line(
        &mut self,
        stream: &mut SplitStream,
        line: &mut Text,
        bounds: Bounds,
        owner: Option<&ReaderState>,
        t: &mut impl Tracer,
    ) -> Result<i32, Halt> {
        step!(t, "LineReader.readDefaultLine:call", buffered = self.length - self.posn);
        line.clear();
        self.has_discarded = false;
        let (mut consumed, mut newline_length, mut ends_in_cr) = (0, 0, false);
        t.begin_loop();
        self.gave_up = loop {
            if self.posn >= self.length {
                t.next_turn();
                consumed += i64::from(ends_in_cr);
                t.at("LineReader.readDefaultLine:fill");
                self.refill(stream, line, ends_in_cr, t)?;
                self.draw(owner, line, t);
                step!(
                    t,
                    "LineReader.readDefaultLine:fill",
                    count = self.length,
                    from = self.buffer_offset,
                    bufferSize = stream.buffer_size,
                    stop = stream.last_stop(self.length),
                    beyond = stream.did_read_after_split(),
                    afterCR = ends_in_cr,
                );
                if self.length == 0 {
                    break false;
                }
            }
            let rest = &self.buffer[self.posn..self.length];
            // Bytes of text, and bytes that this buffer gives to the line end.
            let (text, ending);
            if ends_in_cr {
                (text, ending) = (0, usize::from(rest[0] == LF));
                newline_length = 1 + ending;
            } else if let Some(found) = memchr2(LF, CR, rest) {
                newline_length = match (rest[found], rest.get(found + 1)) {
                    (CR, Some(&LF)) => 2,
                    // Only the next refill can tell CR from CRLF; it counts this byte.
                    (CR, None) => 0,
                    _ => 1,
                };
                ends_in_cr = newline_length == 0;
                (text, ending) = (found, newline_length);
            } else {
                (text, ending) = (rest.len(), 0);
            }
            let kept = (text as i64).min(bounds.max_line_length - line.get_length() as i64);
            self.has_discarded |= kept.max(0) < text as i64;
            if kept > 0 {
                line.append(&rest[..kept as usize]);
            }
            consumed += (text + ending) as i64;
            if newline_length > 0 {
                self.posn += text + ending;
                break false;
            }
            self.posn = self.length;
            if consumed >= bounds.max_bytes_to_consume {
                break true;
            }
        };
        t.end_loop();
        self.pending = usize::from(ends_in_cr);
        let consumed = checked(consumed, line, "Too many bytes before newline: ")?;
        self.draw(owner, line, t);
        step!(
            t,
            "LineReader.readDefaultLine:return",
            result = consumed,
            line = line.excerpt(),
            kept = line.get_length(),
            newlineLength = newline_length.max(usize::from(ends_in_cr && !self.gave_up)),
            gaveUp = self.gave_up,
            maxLineLength = bounds.max_line_length,
        );
        Ok(consumed)
    }

    /// A line ends at `delimiter`.
    pub fn read_custom_line(
        &mut self,
        stream: &mut SplitStream,
        delimiter: &[u8],
        line: &mut Text,
        bounds: Bounds,
        owner: Option<&ReaderState>,
        t: &mut impl Tracer,
    ) -> Result<i32, Halt> {
        step!(t, "LineReader.readCustomLine:call", delimiter = delimiter);
        line.clear();
        self.has_discarded = false;
        // `matched` is delPosn. `ambiguous` bytes ended the last buffer and may begin a delimiter.
        let (mut consumed, mut text_length, mut matched, mut ambiguous) = (0, 0, 0, 0);
        t.begin_loop();
        self.gave_up = loop {
            if self.posn >= self.length {
                t.next_turn();
                t.at("LineReader.readCustomLine:fill");
                self.refill(stream, line, ambiguous > 0, t)?;
                self.draw(owner, line, t);
                step!(
                    t,
                    "LineReader.readCustomLine:fill",
                    count = self.length,
                    from = self.buffer_offset,
                    bufferSize = stream.buffer_size,
                    stop = stream.last_stop(self.length),
                    beyond = stream.did_read_after_split(),
                    ambiguousByteCount = ambiguous,
                );
                if self.length == 0 {
                    line.append(&delimiter[..ambiguous]);
                    consumed += ambiguous as i64;
                    break false;
                }
            }
            let start = self.posn;
            matched = self.scan(delimiter, matched);
            let read = (self.posn - start) as i64;
            consumed += read + ambiguous as i64;
            let kept = (read - matched as i64).min(bounds.max_line_length - text_length);
            self.has_discarded |= kept.max(0) < read - matched as i64;
            if kept >= 0 && ambiguous > 0 {
                line.append(&delimiter[..ambiguous]);
                ambiguous = 0;
                stream.need_additional_record = false;
            }
            if kept > 0 {
                line.append(&self.buffer[start..][..kept as usize]);
                text_length += kept;
            }
            if matched == delimiter.len() {
                break false;
            }
            if matched > 0 {
                ambiguous = matched;
                consumed -= ambiguous as i64;
            }
            if consumed >= bounds.max_bytes_to_consume {
                break true;
            }
        };
        t.end_loop();
        self.pending = matched;
        let consumed = checked(consumed, line, "Too many bytes before delimiter: ")?;
        self.draw(owner, line, t);
        step!(
            t,
            "LineReader.readCustomLine:return",
            result = consumed,
            line = line.excerpt(),
            kept = line.get_length(),
            found = matched == delimiter.len(),
            gaveUp = self.gave_up,
            maxLineLength = bounds.max_line_length,
        );
        Ok(consumed)
    }

    /// Moves past the next delimiter or to the buffer's end. Gives how much of it is matched.
    #[inline(always)]
    fn scan(&mut self, delimiter: &[u8], mut matched: usize) -> usize {
        let (buffer, mut posn) = (&self.buffer[..self.length], self.posn);
        while posn < buffer.len() && matched < delimiter.len() {
            if buffer[posn] == delimiter[matched] {
                (posn, matched) = (posn + 1, matched + 1);
            } else if matched == 0 {
                posn = memchr(delimiter[0], &buffer[posn..])
                    .map_or(buffer.len(), |found| posn + found);
            } else {
                // It cannot back up into the last buffer, and so can miss a delimiter.
                (posn, matched) = ((posn + 1).saturating_sub(matched), 0);
            }
        }
        self.posn = posn;
        matched
    }
}

#[inline(always)]
fn check_length(line: &Text) -> Result<(), Halt> {
    if line.get_length() as u64 > limits::RECORD_BYTES { Err(record_too_large()) } else { Ok(()) }
}

#[cold]
pub fn record_too_large() -> Halt {
    message!("refusal.record-too-large", mib = limits::RECORD_BYTES / limits::MIB).into()
}

#[inline(always)]
fn checked(consumed: i64, line: &Text, complaint: &str) -> Result<i32, Halt> {
    check_length(line)?;
    if consumed > i64::from(i32::MAX) {
        Err(too_many_bytes(consumed, complaint))
    } else {
        Ok(consumed as i32)
    }
}

#[cold]
fn too_many_bytes(consumed: i64, complaint: &str) -> Halt {
    Halt::thrown(
        IO,
        format!("{complaint}{consumed}"),
        message!("exception.line-too-long", consumed = consumed),
    )
}
