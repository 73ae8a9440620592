//! Bytes that grow in small allocations.
//!
//! WebAssembly never gives memory back, so what one stage frees is of use only if the next stage's
//! allocations fit into it. Small chunks always do, and unlike a growing `Vec` they are never moved.

use std::ops::Range;
use std::rc::Rc;

const OFFSET_BITS: u32 = 16;
const CHUNK_BYTES: usize = 1 << OFFSET_BITS;
const FIRST_CHUNK_BYTES: usize = 256;

/// A sequence of entries, each of which lies in one chunk. An entry that is larger than
/// [`CHUNK_BYTES`] has a chunk to itself.
#[derive(Clone, Default)]
pub struct Chunks {
    /// A clone shares all but the one that is written to.
    chunks: Vec<Rc<Vec<u8>>>,
    /// The bytes in all chunks but the last.
    full_bytes: usize,
}

/// Where an entry starts: its chunk, and its offset there. The limits on map output keep the number
/// of chunks below 2¹⁶.
pub type Address = u32;

impl Chunks {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.full_bytes + self.last().len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline(always)]
    pub fn last(&self) -> &[u8] {
        self.chunks.last().map_or(&[], |last| last)
    }

    /// The chunk of the latest entry, which may go on for as long as [`Self::room`] was told.
    #[inline(always)]
    pub fn last_mut(&mut self) -> &mut Vec<u8> {
        Rc::make_mut(self.chunks.last_mut().expect("an entry has begun"))
    }

    /// Begins an entry of at most `length` bytes, and gives the chunk to append it to.
    #[inline(always)]
    pub fn room(&mut self, length: usize) -> &mut Vec<u8> {
        let fits = |last: &Rc<Vec<u8>>| last.len() + length <= last.capacity().min(CHUNK_BYTES);
        if !self.chunks.last().is_some_and(fits) {
            self.add_chunk(length);
        }
        self.last_mut()
    }

    #[cold]
    fn add_chunk(&mut self, length: usize) {
        self.full_bytes = self.len();
        if let Some(last) = self.chunks.last_mut().and_then(Rc::get_mut) {
            last.shrink_to_fit();
        }
        // A job may have thousands of small files, so the unused room stays a small share of each.
        let capacity = (self.full_bytes / 4).clamp(FIRST_CHUNK_BYTES, CHUNK_BYTES);
        self.chunks.push(Vec::with_capacity(capacity.max(length)).into());
    }

    pub fn push(&mut self, entry: &[u8]) -> Address {
        let chunk = self.room(entry.len());
        let offset = chunk.len();
        chunk.extend_from_slice(entry);
        address(self.chunks.len() - 1, offset)
    }

    /// The bytes from an entry's start to the end of its chunk.
    #[inline(always)]
    pub fn at(&self, address: Address) -> &[u8] {
        &self.chunks[(address >> OFFSET_BITS) as usize][address as usize % CHUNK_BYTES..]
    }

    /// Goes through the entries. `read` gets the bytes from an entry's start on, and gives what it
    /// makes of the entry, and the entry's length.
    pub fn entries<'a, T>(
        &'a self,
        read: impl Fn(&'a [u8]) -> (T, usize),
    ) -> impl Iterator<Item = (Address, T)> {
        let (mut chunk, mut offset) = (0, 0);
        std::iter::from_fn(move || {
            while offset == self.chunks.get(chunk)?.len() {
                (chunk, offset) = (chunk + 1, 0);
            }
            let start = address(chunk, offset);
            let (entry, length) = read(&self.chunks[chunk][offset..]);
            offset += length;
            Some((start, entry))
        })
    }

    pub fn chunks(&self) -> &[Rc<Vec<u8>>] {
        &self.chunks
    }

    pub fn into_chunks(self) -> impl DoubleEndedIterator<Item = Vec<u8>> {
        self.chunks.into_iter().map(Rc::unwrap_or_clone)
    }

    /// A copy of as much of the range as there is.
    pub fn read(&self, Range { mut start, end }: Range<usize>) -> Vec<u8> {
        let length = end.min(self.len()).saturating_sub(start);
        let mut bytes = Vec::with_capacity(length);
        for chunk in &self.chunks {
            let rest = chunk.get(start..).unwrap_or_default();
            bytes.extend_from_slice(&rest[..rest.len().min(length - bytes.len())]);
            start = start.saturating_sub(chunk.len());
            if bytes.len() == length {
                break;
            }
        }
        bytes
    }
}

/// Takes the bytes as one entry, without copying them.
impl From<Vec<u8>> for Chunks {
    fn from(entry: Vec<u8>) -> Self {
        Self { chunks: vec![entry.into()], full_bytes: 0 }
    }
}

#[inline(always)]
fn address(chunk: usize, offset: usize) -> Address {
    (chunk << OFFSET_BITS | offset) as Address
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_of_any_size_are_found_again() {
        let mut random = fastrand::Rng::with_seed(12);
        let (mut chunks, mut whole, mut pushed) = (Chunks::default(), Vec::new(), Vec::new());
        for number in 0..200 {
            let most = 1 << random.u32(3..19);
            let length = random.u32(4..most);
            let mut entry = length.to_le_bytes().to_vec();
            entry.resize(length as usize, number);
            whole.extend_from_slice(&entry);
            pushed.push((chunks.push(&entry), entry));
        }
        assert!(pushed.iter().all(|(address, entry)| chunks.at(*address).starts_with(entry)));
        let walked = chunks.entries(|bytes| {
            let length = u32::from_le_bytes(*bytes.first_chunk().unwrap()) as usize;
            (bytes[..length].to_vec(), length)
        });
        assert!(walked.eq(pushed));
        for _ in 0..200 {
            let start = random.usize(..whole.len());
            let end = start + random.usize(..3 * CHUNK_BYTES);
            assert!(chunks.read(start..end) == whole[start..end.min(whole.len())]);
        }
    }
}
