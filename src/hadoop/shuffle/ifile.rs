//! `IFile`: the sorted pairs of one partition, as spills and map outputs hold them.
//!
//! Sizes are counted as Hadoop writes them. The bytes are our own: a run of identical pairs is stored
//! once with its length, and a key's length only where it changes, which keeps a job of many tiny pairs small.

use super::chunks::Chunks;
use super::lineage::PairId;
use crate::hadoop::io::compress::Codec;
use crate::hadoop::io::writable::{vint_size, write_vint};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::ops::Range;
use std::rc::Rc;

/// Each segment ends with two end marks and a checksum, even if it is empty.
pub const TRAILER_BYTES: u64 = 6;
const END_MARKS: [u8; 2] = [0xff; 2];

/// The most that [`put_number`] writes.
pub const NUMBER_BYTES: usize = 5;

/// A serialised pair. It has an id while the job is small enough to be drawn pair by pair.
#[derive(Clone, Copy)]
pub struct RawPair<'a> {
    pub key: &'a [u8],
    pub value: &'a [u8],
    pub id: Option<PairId>,
}

impl RawPair<'_> {
    /// In an IFile, where the lengths of key and value come first.
    #[inline(always)]
    pub fn file_bytes(self) -> u64 {
        let (key, value) = (self.key.len(), self.value.len());
        (vint_size(key) + vint_size(value) + key + value) as u64
    }
}

/// Seven bits to a byte, lowest first.
#[inline(always)]
pub fn put_number(into: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        into.push(number as u8 | 0x80);
        number >>= 7;
    }
    into.push(number as u8);
}

#[inline(always)]
pub fn take_number(data: &[u8], at: &mut usize) -> u32 {
    match data[*at] {
        byte @ ..0x80 => {
            *at += 1;
            byte.into()
        }
        _ => take_long_number(data, at),
    }
}

#[cold]
fn take_long_number(data: &[u8], at: &mut usize) -> u32 {
    let (mut number, mut shift) = (0, 0);
    loop {
        let byte = data[*at];
        *at += 1;
        number |= u32::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return number;
        }
        shift += 7;
    }
}

/// What is known of a segment after its pairs are gone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct IndexRecord {
    pub partition: u32,
    /// The limits on map output keep both counts below 2³².
    pub pairs: u32,
    /// Without the trailer.
    pub bytes: u32,
    pub ids: Vec<PairId>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Segment {
    pub index: IndexRecord,
    first: Rc<Chunk>,
}

impl Segment {
    /// Its length in Hadoop's file, with the trailer. Only the length depends on the codec here.
    pub fn stored_bytes(&self, codec: Option<Codec>) -> u64 {
        let Some(codec) = codec else { return u64::from(self.index.bytes) + TRAILER_BYTES };
        let (mut plain, mut reader) =
            (Vec::with_capacity(self.index.bytes as usize + 2), self.reader());
        while reader.advance() {
            let RawPair { key, value, .. } = reader.pair();
            write_vint(&mut plain, key.len());
            write_vint(&mut plain, value.len());
            plain.extend_from_slice(key);
            plain.extend_from_slice(value);
        }
        plain.extend(END_MARKS);
        codec.compress_as_hadoop(&plain).len() as u64 + TRAILER_BYTES - END_MARKS.len() as u64
    }

    pub fn reader(&self) -> Reader {
        Reader { chunk: self.first.clone(), bounds: (0, 0, 0), next_entry: 0, repeats: 0, id: None }
    }
}

const HAS_TAG: u32 = 1;
const HAS_KEY_LENGTH: u32 = 2;
const FLAG_BITS: u32 = 2;

/// A segment's chunks are linked, so that a merge frees those that its readers have left behind.
#[derive(Default)]
struct Chunk {
    /// Each entry has a header, the key's length if it differs from the one before, the key, the
    /// value, and a tag if the pair has an id or copies. The header is the value's length and two
    /// flags. The tag is twice the id plus one, or twice the copies.
    data: Box<[u8]>,
    next: Option<Rc<Chunk>>,
}

/// The default would recurse once for each chunk, which could overflow the stack.
impl Drop for Chunk {
    fn drop(&mut self) {
        let mut next = self.next.take();
        while let Some(mut unshared) = next.and_then(Rc::into_inner) {
            next = unshared.next.take();
        }
    }
}

/// Joins the chunks that follow to this one.
impl Serialize for Chunk {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let chunks = std::iter::successors(Some(self), |chunk| chunk.next.as_deref());
        serializer.serialize_bytes(&Vec::from_iter(chunks.map(|chunk| &*chunk.data)).concat())
    }
}

impl<'de> Deserialize<'de> for Chunk {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self { data: serde_bytes::deserialize(deserializer)?, next: None })
    }
}

#[derive(Default)]
pub struct Writer {
    index: IndexRecord,
    data: Chunks,
    /// Where the last entry's header, key and value are in the last chunk.
    header: usize,
    last: (Range<usize>, Range<usize>),
    /// The copies of the last entry, for as long as more may follow.
    copies: u32,
}

impl Writer {
    pub fn new(partition: u32) -> Self {
        Self { index: IndexRecord { partition, ..IndexRecord::default() }, ..Self::default() }
    }

    pub fn partition(&self) -> u32 {
        self.index.partition
    }

    #[inline(always)]
    pub fn append(&mut self, pair: RawPair, copies: u32) {
        self.index.pairs += copies;
        self.index.bytes += pair.file_bytes() as u32 * copies;
        if self.copies > 0 && pair.id.is_none() {
            let last = self.last_pair();
            if last.key == pair.key && last.value == pair.value {
                self.copies += copies;
                return;
            }
        }
        self.end_entry();
        let data = self.data.room(pair.key.len() + pair.value.len() + 3 * NUMBER_BYTES);
        let has_key_length = pair.key.len() != self.last.0.len();
        self.header = data.len();
        let flags = if has_key_length { HAS_KEY_LENGTH } else { 0 };
        put_number(data, (pair.value.len() as u32) << FLAG_BITS | flags);
        if has_key_length {
            put_number(data, pair.key.len() as u32);
        }
        let (key, value) = (data.len(), data.len() + pair.key.len());
        data.extend_from_slice(pair.key);
        data.extend_from_slice(pair.value);
        self.last = (key..value, value..data.len());
        match pair.id {
            Some(id) => {
                self.index.ids.push(id);
                self.put_tag(2 * id + 1);
            }
            None => self.copies = copies,
        }
    }

    /// Appends another copy of the last pair, which must have no id.
    #[inline(always)]
    pub fn repeat(&mut self) {
        self.index.pairs += 1;
        self.index.bytes += self.last_pair().file_bytes() as u32;
        self.copies += 1;
    }

    #[inline(always)]
    fn last_pair(&self) -> RawPair<'_> {
        let (data, (key, value)) = (self.data.last(), self.last.clone());
        RawPair { key: &data[key], value: &data[value], id: None }
    }

    #[inline(always)]
    fn end_entry(&mut self) {
        if let copies @ 2.. = std::mem::take(&mut self.copies) {
            self.put_tag(2 * copies);
        }
    }

    fn put_tag(&mut self, tag: u32) {
        let data = self.data.last_mut();
        // A number's lowest bits are in its first byte.
        data[self.header] |= HAS_TAG as u8;
        put_number(data, tag);
    }

    pub fn close(mut self) -> Segment {
        self.end_entry();
        let link = |next, data: Vec<u8>| Some(Rc::new(Chunk { data: data.into(), next }));
        let first = self.data.into_chunks().rfold(None, link);
        Segment { index: self.index, first: first.unwrap_or_default() }
    }
}

/// A place in a segment. It starts before the first pair, and a clone keeps its pair readable.
#[derive(Clone, Default)]
pub struct Reader {
    chunk: Rc<Chunk>,
    /// Where the key starts, where the value starts, and where it ends.
    bounds: (usize, usize, usize),
    next_entry: usize,
    /// Copies of the current pair that follow it.
    repeats: u32,
    id: Option<PairId>,
}

impl Reader {
    /// Moves to the next pair, if there is one.
    #[inline(always)]
    pub fn advance(&mut self) -> bool {
        if self.repeats > 0 {
            self.repeats -= 1;
            return true;
        }
        if self.next_entry == self.chunk.data.len() {
            let Some(next) = self.chunk.next.clone() else { return false };
            (self.chunk, self.next_entry) = (next, 0);
        }
        let (data, mut at) = (&self.chunk.data, self.next_entry);
        let header = take_number(data, &mut at);
        let key_length = match header & HAS_KEY_LENGTH {
            0 => self.bounds.1 - self.bounds.0,
            _ => take_number(data, &mut at) as usize,
        };
        self.next_entry = at + key_length + (header >> FLAG_BITS) as usize;
        (self.bounds, self.id) = ((at, at + key_length, self.next_entry), None);
        if header & HAS_TAG != 0 {
            match take_number(data, &mut self.next_entry) {
                tag if tag % 2 == 1 => self.id = Some(tag / 2),
                tag => self.repeats = tag / 2 - 1,
            }
        }
        true
    }

    /// Moves over up to `most` copies of the current pair, and gives their number.
    #[inline(always)]
    pub fn skip_repeats(&mut self, most: u32) -> u32 {
        let skipped = self.repeats.min(most);
        self.repeats -= skipped;
        skipped
    }

    #[inline(always)]
    pub fn key(&self) -> &[u8] {
        &self.chunk.data[self.bounds.0..self.bounds.1]
    }

    #[inline(always)]
    pub fn pair(&self) -> RawPair<'_> {
        RawPair {
            key: self.key(),
            value: &self.chunk.data[self.bounds.1..self.bounds.2],
            id: self.id,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hadoop::shuffle::packed::Packed;

    #[test]
    fn pairs_are_read_as_written_across_chunks_and_after_packing() {
        let mut random = fastrand::Rng::with_seed(12);
        let (mut writer, mut written) = (Writer::new(0), Vec::new());
        for number in 0..3000 {
            let mut bytes = || {
                let most = if random.u8(..) == 0 { 100_000 } else { 3 };
                vec![random.u8(..2); random.usize(..most)]
            };
            let (key, value) = (bytes(), bytes());
            let id = (random.u8(..8) == 0).then_some(number);
            let copies = if id.is_some() { 1 } else { random.u32(1..3) };
            writer.append(RawPair { key: &key, value: &value, id }, copies);
            written.extend(vec![(key, value, id); copies as usize]);
        }
        let segment = writer.close();
        assert_eq!(segment.index.pairs as usize, written.len());
        for mut reader in [segment.reader(), Packed::new(&segment).unpack().reader()] {
            for (key, value, id) in &written {
                assert!(reader.advance());
                let pair = reader.pair();
                assert!((pair.key, pair.value, pair.id) == (key, value, *id));
            }
            assert!(!reader.advance());
        }
    }

    #[test]
    fn a_reader_frees_the_chunks_that_it_has_left() {
        let mut writer = Writer::new(0);
        for number in 0..1000u32 {
            writer.append(RawPair { key: &number.to_be_bytes(), value: &[], id: None }, 1);
        }
        let mut reader = writer.close().reader();
        let first = Rc::downgrade(&reader.chunk);
        while reader.advance() {}
        assert!(first.upgrade().is_none());
    }
}
