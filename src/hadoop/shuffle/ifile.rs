//! `IFile`: the sorted pairs of one partition, as spills and map outputs hold them.
//!
//! Sizes are counted as Hadoop writes them. The bytes are our own: a run of identical pairs is stored
//! once with its length, which keeps a job of many tiny pairs small.

use super::lineage::PairId;
use crate::hadoop::io::writable::vint_size;
use std::ops::Range;
use std::rc::Rc;

/// Each segment ends with two end marks and a checksum, even if it is empty.
pub const TRAILER_BYTES: u64 = 6;

/// A serialised pair. It has an id while the job is small enough to be drawn pair by pair.
#[derive(Clone, Copy)]
pub struct RawPair<'a> {
    pub key: &'a [u8],
    pub value: &'a [u8],
    pub id: Option<PairId>,
}

impl<'a> RawPair<'a> {
    /// In an IFile, where the lengths of key and value come first.
    #[inline]
    pub fn file_bytes(self) -> u64 {
        let (key, value) = (self.key.len(), self.value.len());
        (vint_size(key) + vint_size(value) + key + value) as u64
    }

    /// Appends the lengths, the key and the value.
    #[inline]
    pub fn encode(self, into: &mut Vec<u8>) {
        put_number(into, self.key.len() as u32);
        put_number(into, self.value.len() as u32);
        into.extend_from_slice(self.key);
        into.extend_from_slice(self.value);
    }
}

/// Reads the lengths that `encode` wrote at `at`. Gives where the key starts, where the value starts
/// and where it ends.
#[inline]
pub fn decode(data: &[u8], mut at: usize) -> (usize, usize, usize) {
    let key = take_number(data, &mut at) as usize;
    let value = take_number(data, &mut at) as usize;
    (at, at + key, at + key + value)
}

/// Seven bits to a byte, lowest first.
#[inline]
pub fn put_number(into: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        into.push(number as u8 | 0x80);
        number >>= 7;
    }
    into.push(number as u8);
}

#[inline]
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
#[derive(Clone, Debug, Default, PartialEq)]
pub struct IndexRecord {
    pub partition: u32,
    /// The limits on map output keep both counts below 2³².
    pub pairs: u32,
    /// Without the trailer.
    pub bytes: u32,
    pub ids: Vec<PairId>,
}

#[derive(Clone, Default)]
pub struct Segment {
    pub index: IndexRecord,
    /// Each entry is an encoded pair and then a tag: twice its id plus one, or twice its copies.
    data: Rc<Vec<u8>>,
}

impl Segment {
    /// Of our own bytes.
    pub fn stored_bytes(&self) -> usize {
        self.data.len()
    }

    pub fn reader(&self) -> Reader {
        Reader { data: self.data.clone(), ..Reader::default() }
    }
}

#[derive(Default)]
pub struct Writer {
    index: IndexRecord,
    data: Vec<u8>,
    /// The last entry's key and value, and its copies. Its tag is not written while `copies` > 0.
    last: (Range<usize>, Range<usize>),
    copies: u32,
}

impl Writer {
    /// `room` spares a large segment from being moved as it grows.
    pub fn new(partition: u32, room: usize) -> Self {
        let index = IndexRecord { partition, ..IndexRecord::default() };
        Self { index, data: Vec::with_capacity(room), ..Self::default() }
    }

    pub fn partition(&self) -> u32 {
        self.index.partition
    }

    #[inline]
    pub fn append(&mut self, pair: RawPair, copies: u32) {
        self.index.pairs += copies;
        self.index.bytes += pair.file_bytes() as u32 * copies;
        let is_repeat = self.copies > 0
            && pair.id.is_none()
            && self.data[self.last.0.clone()] == *pair.key
            && self.data[self.last.1.clone()] == *pair.value;
        if is_repeat {
            self.copies += copies;
            return;
        }
        self.end_entry();
        pair.encode(&mut self.data);
        if let Some(id) = pair.id {
            self.index.ids.push(id);
            put_number(&mut self.data, 2 * id + 1);
            return;
        }
        let value = self.data.len() - pair.value.len();
        (self.last, self.copies) =
            ((value - pair.key.len()..value, value..self.data.len()), copies);
    }

    /// Appends another copy of the last pair, which must have no id.
    #[inline]
    pub fn repeat(&mut self) {
        let pair = RawPair {
            key: &self.data[self.last.0.clone()],
            value: &self.data[self.last.1.clone()],
            id: None,
        };
        self.index.pairs += 1;
        self.index.bytes += pair.file_bytes() as u32;
        self.copies += 1;
    }

    #[inline]
    fn end_entry(&mut self) {
        if self.copies > 0 {
            put_number(&mut self.data, 2 * std::mem::take(&mut self.copies));
        }
    }

    pub fn close(mut self) -> Segment {
        self.end_entry();
        self.data.shrink_to_fit();
        Segment { index: self.index, data: self.data.into() }
    }
}

/// A place in a segment. It starts before the first pair, and a clone keeps its pair readable.
#[derive(Clone, Default)]
pub struct Reader {
    data: Rc<Vec<u8>>,
    /// Where the key starts, where the value starts, and where it ends.
    bounds: (usize, usize, usize),
    next_entry: usize,
    /// Copies of the current pair that follow it.
    repeats: u32,
    id: Option<PairId>,
}

impl Reader {
    /// Moves to the next pair, if there is one.
    #[inline]
    pub fn advance(&mut self) -> bool {
        if self.repeats > 0 {
            self.repeats -= 1;
            return true;
        }
        if self.next_entry == self.data.len() {
            return false;
        }
        self.bounds = decode(&self.data, self.next_entry);
        self.next_entry = self.bounds.2;
        let tag = take_number(&self.data, &mut self.next_entry);
        (self.id, self.repeats) =
            if tag % 2 == 1 { (Some(tag / 2), 0) } else { (None, tag / 2 - 1) };
        true
    }

    /// Moves over up to `most` copies of the current pair, and gives their number.
    #[inline]
    pub fn skip_repeats(&mut self, most: u32) -> u32 {
        let skipped = self.repeats.min(most);
        self.repeats -= skipped;
        skipped
    }

    #[inline]
    pub fn key(&self) -> &[u8] {
        &self.data[self.bounds.0..self.bounds.1]
    }

    #[inline]
    pub fn pair(&self) -> RawPair<'_> {
        RawPair { key: self.key(), value: &self.data[self.bounds.1..self.bounds.2], id: self.id }
    }
}
