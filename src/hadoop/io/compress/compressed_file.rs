//! A compressed file and its streams, whatever the codec.

use super::bzip2_index::Bzip2Index;
use super::bzip2_input_stream::Bzip2InputStream;
use super::decompressor_stream::DecompressorStream;
use super::deflate_index::DeflateIndex;
use super::{Codec, Mark, Unread};
use crate::hadoop::exception::Halt;
use crate::hadoop::fs::fs_data_input_stream::FsDataInputStream;
use std::cell::RefCell;
use std::rc::Rc;

/// Shared by a file's streams and the byte view. What it remembers never changes a result.
pub struct CompressedFile {
    codec: Codec,
    path: Rc<str>,
    index: Index,
}

enum Index {
    Deflate(Rc<RefCell<DeflateIndex>>),
    Bzip2(Rc<RefCell<Bzip2Index>>),
}

impl CompressedFile {
    /// Reads nothing.
    pub fn new(codec: Codec, path: &str, stored: FsDataInputStream) -> Self {
        let path: Rc<str> = path.into();
        let index = match codec {
            Codec::BZip2 => Index::Bzip2(Rc::new(Bzip2Index::new(stored).into())),
            _ => Index::Deflate(Rc::new(DeflateIndex::new(codec, path.clone(), stored).into())),
        };
        Self { codec, path, index }
    }

    pub fn codec(&self) -> Codec {
        self.codec
    }

    /// `createInputStream`. Only bzip2 heeds `start`; the others need `file_in` at 0.
    pub fn create_input_stream(
        &self,
        file_in: FsDataInputStream,
        start: u64,
        end: u64,
    ) -> Result<CompressionInputStream, Halt> {
        let path = self.path.clone();
        let stream = match &self.index {
            Index::Deflate(index) => {
                let stream = DecompressorStream::new(self.codec, path, file_in);
                Stream::Deflate(Box::new(stream), index.clone())
            }
            Index::Bzip2(index) => {
                let stream = Bzip2InputStream::new(path, &mut index.borrow_mut(), file_in, start)?;
                Stream::Bzip2(Box::new(stream), index.clone())
            }
        };
        Ok(CompressionInputStream { stream, start, end })
    }

    /// Gives fewer bytes at the file's end, or where it is broken.
    pub fn decoded_bytes(&self, offset: u64, length: usize) -> Vec<u8> {
        match &self.index {
            Index::Deflate(index) => index.borrow_mut().decoded_bytes(offset, length),
            Index::Bzip2(index) => index.borrow_mut().decoded_bytes(offset, length),
        }
    }

    /// How much can be decoded, up to `limit`. Decodes only what no stream has yet.
    pub fn decoded_length(&self, limit: u64) -> u64 {
        match &self.index {
            Index::Deflate(index) => index.borrow_mut().decoded_length(limit),
            Index::Bzip2(index) => index.borrow_mut().decoded_length(limit),
        }
    }

    /// The decoded offset of the first bzip2 block from this stored offset on, or else 0.
    pub fn decoded_before(&self, offset: u64) -> u64 {
        let Index::Bzip2(index) = &self.index else { return 0 };
        index.borrow_mut().decoded_before(8 * offset)
    }

    /// Only bzip2 can have any: the other codecs throw at such a file.
    pub fn unread(&self) -> Unread {
        let Index::Bzip2(index) = &self.index else { return Unread::default() };
        index.borrow_mut().unread()
    }

    /// The bzip2 blocks, or the first 100,000 gzip members, as far as the file has been decoded.
    pub fn marks(&self) -> Vec<Mark> {
        match &self.index {
            Index::Deflate(index) => index.borrow().marks.clone(),
            Index::Bzip2(index) => index.borrow_mut().marks(),
        }
    }
}

/// A clone is a checkpoint: it goes on exactly as the original would.
#[derive(Clone)]
pub struct CompressionInputStream {
    stream: Stream,
    start: u64,
    end: u64,
}

#[derive(Clone)]
enum Stream {
    Deflate(Box<DecompressorStream>, Rc<RefCell<DeflateIndex>>),
    Bzip2(Box<Bzip2InputStream>, Rc<RefCell<Bzip2Index>>),
}

impl CompressionInputStream {
    /// `into` must be `io.file.buffer.size` long. Gives 0 where Java gives -1.
    pub fn read(&mut self, into: &mut [u8]) -> Result<usize, Halt> {
        match &mut self.stream {
            _ if into.is_empty() => Ok(0),
            Stream::Deflate(stream, index) => index.borrow_mut().read(stream, into),
            Stream::Bzip2(stream, index) => stream.read(&mut index.borrow_mut(), into),
        }
    }

    /// What `LineRecordReader`'s `filePosition` gives.
    #[inline]
    pub fn get_pos(&self) -> u64 {
        match &self.stream {
            Stream::Deflate(stream, _) => stream.file_in.get_pos(),
            Stream::Bzip2(stream, _) => stream.pos,
        }
    }

    /// Despite the name, `BZip2Codec` leaves a split's bounds as they are.
    pub fn adjusted_start(&self) -> u64 {
        self.start
    }

    pub fn adjusted_end(&self) -> u64 {
        self.end
    }

    /// The number of stored bytes that have been read.
    #[inline]
    pub fn bytes_read(&self) -> u64 {
        match &self.stream {
            Stream::Deflate(stream, _) => stream.file_in.bytes_read(),
            Stream::Bzip2(stream, _) => stream.file_in().bytes_read(),
        }
    }

    /// The offset of this stream's first byte in the decoded file. To know it, every earlier
    /// bzip2 block must have been decoded once, so ask only when it is to be shown.
    pub fn decoded_start(&self) -> u64 {
        match &self.stream {
            Stream::Deflate(..) => 0,
            Stream::Bzip2(stream, index) => index.borrow_mut().decoded_before(stream.first_bit),
        }
    }

    /// See [`CompressedFile::decoded_length`].
    pub fn decoded_length(&self, limit: u64) -> u64 {
        match &self.stream {
            Stream::Deflate(_, index) => index.borrow_mut().decoded_length(limit),
            Stream::Bzip2(_, index) => index.borrow_mut().decoded_length(limit),
        }
    }

    /// The stored byte in which the mark of the current bzip2 block begins.
    pub fn block_start(&self) -> Option<u64> {
        let Stream::Bzip2(stream, _) = &self.stream else { return None };
        stream.block_start()
    }

    /// The heap bytes that a clone keeps alive.
    pub fn weight(&self) -> usize {
        match &self.stream {
            Stream::Deflate(..) => DecompressorStream::WEIGHT,
            Stream::Bzip2(..) => size_of::<Bzip2InputStream>(),
        }
    }
}
