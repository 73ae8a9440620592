//! `DecompressorStream` over `BuiltInGzipDecompressor` or `BuiltInZlibInflater`.
//!
//! A read decodes what the last refill brought, and refills only if that gives nothing. It checks
//! as much of a trailer as has arrived, and when it throws, the bytes that it decoded are lost.

use super::inflater::{Inflater, TOO_FAR_BACK};
use super::{Codec, Mark};
use crate::hadoop::exception::{EOF, Halt, IO};
use crate::hadoop::fs::fs_data_input_stream::FsDataInputStream;
use crate::i18n::Message;
use adler2::Adler32;
use crc::{CRC_32_ISO_HDLC, Crc, Digest, Table};
use miniz_oxide::inflate::TINFLStatus;
use std::rc::Rc;
use std::sync::LazyLock;

/// Built on first use: the table is 16 KB that would not compress in the wasm file.
pub static CRC32: LazyLock<Crc<u32, Table<16>>> =
    LazyLock::new(|| Crc::<u32, Table<16>>::new(std::hint::black_box(&CRC_32_ISO_HDLC)));

/// Hadoop's buffer may be huge, so only this much of it is held at a time.
const STAGE: u64 = 4096;

const HAS_HEADER_CRC: u8 = 2;
const HAS_EXTRA_FIELD: u8 = 4;
const HAS_NAME: u8 = 8;
const HAS_COMMENT: u8 = 16;
const RESERVED_FLAGS: u8 = 0xe0;
const ZLIB_HAS_DICTIONARY: u8 = 0x20;
const DEFLATE_METHOD: u8 = 8;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Header,
    Body,
    /// Before the CRC or Adler sum.
    Checksum,
    /// Before gzip's length.
    StepSize,
    /// Another member may follow.
    Finished,
    /// Hadoop takes a zlib stream that needs a dictionary for the end of the file.
    NeedsDictionary,
}

#[derive(Clone)]
pub struct DecompressorStream {
    path: Rc<str>,
    is_gzip: bool,
    /// Hadoop's buffer holds the stored bytes from `next` up to this stream's position.
    pub file_in: FsDataInputStream,
    next: u64,
    /// The stored bytes that end at `staged_end`.
    staged: Vec<u8>,
    staged_end: u64,
    state: State,
    inflater: Inflater,
    crc: Digest<'static, u32, Table<16>>,
    adler: Adler32,
    /// The bytes decoded from all members, including those of a read that threw.
    pub decoded: u64,
}

impl DecompressorStream {
    pub const WEIGHT: usize = size_of::<Self>() + Inflater::WEIGHT + STAGE as usize;

    pub fn new(codec: Codec, path: Rc<str>, file_in: FsDataInputStream) -> Self {
        Self {
            path,
            is_gzip: codec == Codec::Gzip,
            next: file_in.get_pos(),
            staged: Vec::new(),
            staged_end: file_in.get_pos(),
            file_in,
            state: State::Header,
            inflater: Inflater::new(),
            crc: CRC32.digest(),
            adler: Adler32::new(),
            decoded: 0,
        }
    }

    /// `into` gives the size of a refill too: `io.file.buffer.size` sets both buffers.
    pub fn read(
        &mut self,
        into: &mut [u8],
        on_member: &mut dyn FnMut(Mark),
    ) -> Result<usize, Halt> {
        let size = into.len();
        loop {
            let mut count = 0;
            match self.state {
                State::Header => {
                    let mark = Mark { stored_bit: 8 * self.next, decoded_offset: self.decoded };
                    self.start_member(size)?;
                    on_member(mark);
                    continue;
                }
                State::Body => count = self.inflate(into)?,
                State::Checksum | State::StepSize => {}
                State::Finished if self.buffered() > 0 || self.file_in.pass(size) > 0 => {
                    self.state = State::Header;
                    continue;
                }
                State::Finished | State::NeedsDictionary => return Ok(0),
            }
            self.check_trailer(size)?;
            if count > 0 {
                return Ok(count);
            }
            if self.state != State::Finished {
                self.refill(size)?;
            }
        }
    }

    fn buffered(&self) -> u64 {
        self.file_in.get_pos() - self.next
    }

    fn refill(&mut self, size: usize) -> Result<(), Halt> {
        if self.file_in.pass(size) > 0 {
            return Ok(());
        }
        let cause = match self.state {
            State::Header if self.file_in.length() == 0 => message!("exception.compressed-empty"),
            State::Header => message!("exception.header-truncated"),
            _ => message!("exception.deflate-truncated"),
        };
        Err(Halt::thrown(EOF, "Unexpected end of input stream", self.placed(cause)))
    }

    /// Gives the part of `staged` that has arrived and is unused.
    fn stage(&mut self) -> Result<std::ops::Range<usize>, Halt> {
        if self.next == self.staged_end {
            self.staged.resize((self.file_in.length() - self.next).min(STAGE) as usize, 0);
            self.file_in.peek(self.next, &mut self.staged)?;
            self.staged_end += self.staged.len() as u64;
        }
        let left = self.staged_end - self.next;
        let start = self.staged.len() - left as usize;
        Ok(start..start + left.min(self.buffered()) as usize)
    }

    fn take<const N: usize>(&mut self, size: usize) -> Result<[u8; N], Halt> {
        let mut bytes = [0; N];
        self.take_into(&mut bytes, size).map(|()| bytes)
    }

    fn take_into(&mut self, bytes: &mut [u8], size: usize) -> Result<(), Halt> {
        for byte in &mut *bytes {
            if self.buffered() == 0 {
                self.refill(size)?;
            }
            let at = self.stage()?.start;
            *byte = self.staged[at];
            self.next += 1;
        }
        self.crc.update(bytes);
        Ok(())
    }

    fn start_member(&mut self, size: usize) -> Result<(), Halt> {
        self.state = if self.is_gzip { self.gzip_header(size)? } else { self.zlib_header(size)? };
        self.inflater.reset();
        (self.crc, self.adler) = (CRC32.digest(), Adler32::new());
        Ok(())
    }

    fn gzip_header(&mut self, size: usize) -> Result<State, Halt> {
        let start = self.next;
        self.crc = CRC32.digest();
        let [first, second, method, flags, ..] = self.take::<10>(size)?;
        if [first, second] != [0x1f, 0x8b] {
            return Err(self.bad_header("not a gzip file", start));
        } else if method != DEFLATE_METHOD {
            return Err(self.bad_header("gzip data not compressed with deflate method", start));
        } else if flags & RESERVED_FLAGS != 0 {
            return Err(self.bad_header("unknown gzip format (reserved flagbits set)", start));
        }
        if flags & HAS_EXTRA_FIELD != 0 {
            for _ in 0..u16::from_le_bytes(self.take(size)?) {
                self.take::<1>(size)?;
            }
        }
        for text in [HAS_NAME, HAS_COMMENT] {
            while flags & text != 0 && self.take(size)? != [0] {}
        }
        let crc = self.crc.clone().finalize() as u16;
        if flags & HAS_HEADER_CRC != 0 && self.take(size)? != crc.to_le_bytes() {
            return Err(self.bad_header("gzip header CRC failure", start));
        }
        Ok(State::Body)
    }

    fn zlib_header(&mut self, size: usize) -> Result<State, Halt> {
        let start = self.next;
        let [method, flags] = self.take(size)?;
        if !u16::from_be_bytes([method, flags]).is_multiple_of(31) {
            Err(self.bad_header("incorrect header check", start))
        } else if method & 15 != DEFLATE_METHOD {
            Err(self.bad_header("unknown compression method", start))
        } else if method >> 4 > 7 {
            Err(self.bad_header("invalid window size", start))
        } else if flags & ZLIB_HAS_DICTIONARY != 0 {
            self.take::<4>(size).map(|_| State::NeedsDictionary)
        } else {
            Ok(State::Body)
        }
    }

    /// Like zlib, it decodes on when `into` is full, until it has a byte to write.
    fn inflate(&mut self, into: &mut [u8]) -> Result<usize, Halt> {
        let mut count = 0;
        loop {
            let input = self.stage()?;
            let step = self.inflater.inflate(&self.staged[input], &mut into[count..]);
            let fresh = &into[count..count + step.produced];
            if self.is_gzip {
                self.crc.update(fresh)
            } else {
                self.adler.write_slice(fresh)
            }
            self.next += step.consumed as u64;
            self.decoded += step.produced as u64;
            count += step.produced;
            match step.status {
                TINFLStatus::Done => self.state = State::Checksum,
                TINFLStatus::NeedsMoreInput | TINFLStatus::HasMoreOutput => {
                    if step.consumed + step.produced > 0 {
                        continue;
                    }
                }
                _ => match self.inflater.failure() {
                    // zlib looks at a distance only when it has room to copy.
                    Some(TOO_FAR_BACK) if count == into.len() => {}
                    Some(text) => return Err(self.thrown(text, message!("exception.deflate-data"))),
                    None => return Err(self.placed(message!("compress.malformed-block")).into()),
                },
            }
            return Ok(count);
        }
    }

    fn check_trailer(&mut self, size: usize) -> Result<(), Halt> {
        if self.state == State::Checksum && self.buffered() >= 4 {
            let (sum, text, next) = if self.is_gzip {
                (
                    self.crc.clone().finalize().to_le_bytes(),
                    "gzip stream CRC failure",
                    State::StepSize,
                )
            } else {
                (self.adler.checksum().to_be_bytes(), "incorrect data check", State::Finished)
            };
            if self.take(size)? != sum {
                return Err(self.thrown(text, message!("exception.deflate-checksum")));
            }
            self.state = next;
        }
        if self.state == State::StepSize && self.buffered() >= 4 {
            if self.take(size)? != (self.inflater.written as u32).to_le_bytes() {
                let text = "stored gzip size doesn't match decompressed size";
                return Err(self.thrown(text, message!("exception.gzip-size")));
            }
            self.state = State::Finished;
        }
        Ok(())
    }

    fn bad_header(&self, text: &str, start: u64) -> Halt {
        let format = if self.is_gzip { "gzip" } else { "zlib" };
        self.thrown(text, message!("exception.bad-header", format = format, start = start))
    }

    fn thrown(&self, text: &str, cause: Message) -> Halt {
        Halt::thrown(IO, text, self.placed(cause))
    }

    fn placed(&self, message: Message) -> Message {
        message.with("path", &*self.path).with("offset", self.next)
    }
}
