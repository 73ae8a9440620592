//! Random access to a gzip or zlib file, from copies of the streams that pass through it.

use super::decompressor_stream::DecompressorStream;
use super::{Codec, Mark};
use crate::hadoop::exception::Halt;
use crate::hadoop::fs::fs_data_input_stream::FsDataInputStream;
use std::rc::Rc;

/// About 12 MB. When they run out, every other one is dropped.
const MOST_RESTARTS: usize = 256;
const FIRST_SPACING: u64 = 4 << 20;
/// A file may have a member every 20 bytes, and nobody can look at them all.
const MOST_MARKS: usize = 100_000;
const CHUNK: usize = 16 * 1024;

pub struct DeflateIndex {
    codec: Codec,
    path: Rc<str>,
    file: FsDataInputStream,
    restarts: Vec<DecompressorStream>,
    spacing: u64,
    /// Where the byte view last began, since it will next ask for bytes close by.
    bookmark: Option<DecompressorStream>,
    pub marks: Vec<Mark>,
    /// The most that any stream has decoded.
    reached: u64,
    is_complete: bool,
}

impl DeflateIndex {
    pub fn new(codec: Codec, path: Rc<str>, file: FsDataInputStream) -> Self {
        Self {
            codec,
            path,
            file,
            restarts: Vec::new(),
            spacing: FIRST_SPACING,
            bookmark: None,
            marks: Vec::new(),
            reached: 0,
            is_complete: false,
        }
    }

    /// Reads from `stream`, and notes what that shows.
    pub fn read(
        &mut self,
        stream: &mut DecompressorStream,
        into: &mut [u8],
    ) -> Result<usize, Halt> {
        let result = stream.read(into, &mut |mark| {
            let is_new = self.marks.last().is_none_or(|last| last.stored_bit < mark.stored_bit);
            if is_new && self.marks.len() < MOST_MARKS {
                self.marks.push(mark);
            }
        });
        self.reached = self.reached.max(stream.decoded);
        match result {
            Ok(0) | Err(Halt::Thrown(_)) => self.is_complete = true,
            Ok(_) => self.note_restart(stream),
            Err(_) => {}
        }
        result
    }

    fn note_restart(&mut self, stream: &DecompressorStream) {
        if stream.decoded < self.restarts.last().map_or(0, |last| last.decoded) + self.spacing {
            return;
        }
        if self.restarts.len() == MOST_RESTARTS {
            let mut keep = true;
            self.restarts.retain(|_| {
                keep = !keep;
                keep
            });
            self.spacing *= 2;
        }
        self.restarts.push(stream.clone());
    }

    fn stream_before(&self, offset: u64) -> DecompressorStream {
        let known = self.restarts.iter().chain(&self.bookmark);
        match known.filter(|stream| stream.decoded <= offset).max_by_key(|stream| stream.decoded) {
            Some(stream) => stream.clone(),
            None => DecompressorStream::new(self.codec, self.path.clone(), self.file.clone()),
        }
    }

    /// Decodes up to `end`, or a little further, and keeps the bytes from `start` to `end`.
    /// Gives `None` for the stream if it ended or broke.
    fn advance(
        &mut self,
        mut stream: DecompressorStream,
        (start, end): (u64, u64),
        kept: &mut Vec<u8>,
    ) -> Option<DecompressorStream> {
        let mut chunk = vec![0; CHUNK];
        while stream.decoded < end {
            let before = stream.decoded;
            let result = self.read(&mut stream, &mut chunk);
            let place = |offset: u64| (offset.clamp(before, stream.decoded) - before) as usize;
            kept.extend_from_slice(&chunk[place(start)..place(end)]);
            result.ok().filter(|&count| count > 0)?;
        }
        Some(stream)
    }

    pub fn decoded_length(&mut self, limit: u64) -> u64 {
        if limit > self.reached && !self.is_complete {
            self.advance(self.stream_before(limit), (limit, limit), &mut Vec::new());
        }
        self.reached.min(limit)
    }

    pub fn decoded_bytes(&mut self, offset: u64, length: usize) -> Vec<u8> {
        let mut kept = Vec::new();
        if self.is_complete && offset >= self.reached {
            return kept;
        }
        let mut stream = self.stream_before(offset);
        // Far enough back for a reader who steps backwards.
        let margin = 4 * CHUNK as u64;
        if offset - stream.decoded > 2 * margin {
            let near = offset - margin;
            self.bookmark = self.advance(stream, (near, near), &mut kept);
            let Some(bookmark) = &self.bookmark else { return kept };
            stream = bookmark.clone();
        }
        self.advance(stream, (offset, offset.saturating_add(length as u64)), &mut kept);
        kept
    }
}
