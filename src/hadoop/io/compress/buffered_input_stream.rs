//! The two `BufferedInputStream`s under Hadoop's bzip2 decoder. They hold no bytes here: all that
//! shows of them is how far they read ahead, in BYTES_READ.

use crate::hadoop::fs::fs_data_input_stream::FsDataInputStream;

/// `BZip2CompressionInputStream`'s buffer, next to the file.
const INNER: usize = 8192;
/// `CBZip2InputStream`'s buffer, which is filled from the inner one.
const OUTER: usize = 9216;

#[derive(Clone)]
pub struct BufferedInputStreams {
    pub file_in: FsDataInputStream,
    /// The state of the inner buffer, as Java keeps it.
    pos: usize,
    count: usize,
    /// A mark at the inner buffer's start makes refills append, until the buffer is full.
    is_marked: bool,
}

impl BufferedInputStreams {
    pub fn new(file_in: FsDataInputStream) -> Self {
        Self { file_in, pos: 0, count: 0, is_marked: false }
    }

    /// The offset of the next byte that the inner stream gives.
    pub fn offset(&self) -> u64 {
        self.file_in.get_pos() - (self.count - self.pos) as u64
    }

    pub fn mark(&mut self) {
        self.is_marked = true;
    }

    pub fn reset(&mut self) {
        self.pos = 0;
    }

    /// With nothing buffered, a skip goes to the file, which reads just those bytes.
    pub fn skip(&mut self, mut count: usize) {
        while let passed @ 1.. = self.file_in.pass(count) {
            count -= passed;
        }
    }

    /// `read(bytes, 0, wanted)` on the inner stream.
    pub fn read(&mut self, wanted: usize) -> usize {
        let mut done = 0;
        loop {
            done += self.read_once(wanted - done);
            if done == wanted || self.file_in.get_pos() == self.file_in.length() {
                return done;
            }
        }
    }

    /// Refills the outer buffer until the decoder has had every byte before `end`.
    pub fn consume_to(&mut self, end: u64) {
        while self.offset() < end && self.read(OUTER) > 0 {}
    }

    fn read_once(&mut self, wanted: usize) -> usize {
        if self.pos == self.count {
            if wanted >= INNER && !self.is_marked {
                return self.file_in.pass(wanted);
            }
            if !self.is_marked || self.pos == INNER {
                (self.pos, self.is_marked) = (0, false);
            }
            self.count = self.pos + self.file_in.pass(INNER - self.pos);
        }
        let taken = wanted.min(self.count - self.pos);
        self.pos += taken;
        taken
    }
}
