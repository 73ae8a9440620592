//! `BZip2CompressionInputStream` over `CBZip2InputStream`, in BYBLOCK mode.
//!
//! It looks for block marks and nothing else, so stream headers, end marks, combined CRCs and
//! garbage between blocks all go unchecked. Its position moves only as it enters a block.

use super::buffered_input_stream::BufferedInputStreams;
use super::bzip2_block::Damage;
use super::bzip2_index::{Block, Bzip2Index};
use crate::hadoop::exception::{Halt, IO};
use crate::hadoop::fs::fs_data_input_stream::FsDataInputStream;
use std::rc::Rc;

/// "BZh9".
const HEADER: u64 = 4;

#[derive(Clone)]
pub struct Bzip2InputStream {
    path: Rc<str>,
    buffers: BufferedInputStreams,
    /// Where the search for the first block began.
    pub first_bit: u64,
    /// `None` when no mark is left.
    block: Option<Block>,
    /// How much of the block has been given out.
    given: usize,
    /// Header bytes that Hadoop counts although the file is too short to have them.
    overcount: u64,
    /// A stream that starts inside the file begins as if it had just finished a block.
    owes_position: bool,
    pub pos: u64,
}

impl Bzip2InputStream {
    pub fn new(
        path: Rc<str>,
        index: &mut Bzip2Index,
        mut file_in: FsDataInputStream,
        start: u64,
    ) -> Result<Self, Halt> {
        file_in.seek(start)?;
        let mut buffers = BufferedInputStreams::new(file_in);
        let counted = match start {
            0 => strip_header(&mut buffers)?,
            // The first block belongs to the split that starts at 0, so step past its mark.
            1..=HEADER => {
                buffers.skip((HEADER + 1 - start) as usize);
                HEADER + 1
            }
            _ => start,
        };
        let mut stream = Self {
            path,
            first_bit: 8 * buffers.offset(),
            overcount: counted - buffers.offset(),
            buffers,
            block: None,
            given: 0,
            owes_position: start > 0,
            pos: 0,
        };
        stream.enter_block(index, stream.first_bit)?;
        if start > 0 {
            stream.pos = stream.processed_byte_count();
        }
        Ok(stream)
    }

    pub fn file_in(&self) -> &FsDataInputStream {
        &self.buffers.file_in
    }

    /// Never crosses a block's end, and gives the first byte of a new block alone.
    pub fn read(&mut self, index: &mut Bzip2Index, into: &mut [u8]) -> Result<usize, Halt> {
        match &self.block {
            _ if self.owes_position => self.owes_position = false,
            Some(block) if self.given == block.length => self.enter_block(index, block.end)?,
            _ => return self.give(index, into),
        }
        let count = self.give(index, &mut into[..1])?;
        self.pos = self.processed_byte_count() + 1;
        Ok(count)
    }

    /// The byte in which the block's mark begins.
    pub fn block_start(&self) -> Option<u64> {
        self.block.as_ref().map(|block| block.mark / 8)
    }

    fn processed_byte_count(&self) -> u64 {
        self.block_start().unwrap_or(self.file_in().length()) + self.overcount
    }

    fn enter_block(&mut self, index: &mut Bzip2Index, from: u64) -> Result<(), Halt> {
        self.block = index.next_mark(from)?.map(|mark| index.block(mark)).transpose()?;
        self.given = 0;
        self.buffers.consume_to(self.block.as_ref().map_or(u64::MAX, |b| b.end.div_ceil(8)));
        let Some(block) = &self.block else { return Ok(()) };
        let (path, offset) = (&*self.path, block.mark / 8);
        match block.damage {
            Some(Damage::Truncated) => {
                let cause = message!("exception.bzip2-truncated", path = path, offset = offset);
                Err(Halt::thrown(IO, "unexpected end of stream", cause))
            }
            Some(Damage::Malformed) => {
                Err(message!("compress.malformed-block", path = path, offset = offset).into())
            }
            Some(Damage::WrongCrc) | None => Ok(()),
        }
    }

    fn give(&mut self, index: &mut Bzip2Index, into: &mut [u8]) -> Result<usize, Halt> {
        let Some(block) = &self.block else { return Ok(0) };
        let (path, offset) = (&*self.path, block.mark / 8);
        let count = into.len().min(block.length - self.given);
        if block.damage.is_some() && self.given + count == block.length {
            let cause = message!("exception.bzip2-crc", path = path, offset = offset);
            return Err(Halt::thrown(IO, "crc error", cause));
        }
        let bytes = index.bytes(block.mark)?;
        if bytes.len() != block.length {
            return Err(message!("compress.file-changed", path = path).into());
        }
        into[..count].copy_from_slice(&bytes[self.given..][..count]);
        self.given += count;
        Ok(count)
    }
}

/// `readStreamHeader`. Gives the number of bytes that Hadoop believes it took.
fn strip_header(buffers: &mut BufferedInputStreams) -> Result<u64, Halt> {
    buffers.mark();
    let mut magic = [0; 2];
    let count = buffers.read(magic.len());
    buffers.file_in.peek(0, &mut magic[..count])?;
    if &magic != b"BZ" {
        buffers.reset();
        return Ok(0);
    }
    Ok(if buffers.read(2) > 0 { HEADER } else { 2 })
}
