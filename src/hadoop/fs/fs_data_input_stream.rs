//! An open file, as HDFS serves it.

use crate::hadoop::exception::{EOF, Halt};
use crate::scenario::source::ByteSource;
use std::rc::Rc;

#[derive(Clone)]
pub struct FsDataInputStream {
    source: Rc<dyn ByteSource>,
    length: u64,
    block_size: u64,
    pos: u64,
    bytes_read: u64,
}

impl FsDataInputStream {
    pub fn new(source: Rc<dyn ByteSource>, length: u64, block_size: u64) -> Self {
        Self { source, length, block_size, pos: 0, bytes_read: 0 }
    }

    pub fn length(&self) -> u64 {
        self.length
    }

    pub fn get_pos(&self) -> u64 {
        self.pos
    }

    /// What this stream has added to the file system's statistics, which feed BYTES_READ.
    pub fn bytes_read(&self) -> u64 {
        self.bytes_read
    }

    pub fn seek(&mut self, target: u64) -> Result<(), Halt> {
        if target > self.length {
            let cause = message!("exception.seek-past-end", target = target, length = self.length);
            return Err(Halt::thrown(EOF, "Cannot seek after EOF", cause));
        }
        self.pos = target;
        Ok(())
    }

    /// Stops at the end of a block. Gives 0 where Java gives -1.
    pub fn read(&mut self, into: &mut [u8]) -> Result<usize, Halt> {
        let from = self.pos;
        let count = self.pass(into.len());
        self.peek(from, &mut into[..count])?;
        Ok(count)
    }

    /// Moves and counts as `read` does, without fetching the bytes.
    pub fn pass(&mut self, wanted: usize) -> usize {
        let left_in_block = self.block_size - self.pos % self.block_size;
        let count = (wanted as u64).min(self.length - self.pos).min(left_in_block);
        self.pos += count;
        self.bytes_read += count;
        count as usize
    }

    /// Fetches bytes of the file without moving or counting.
    pub fn peek(&self, offset: u64, into: &mut [u8]) -> Result<(), Halt> {
        Ok(self.source.read_at(offset, into)?)
    }
}
