//! `Text`: bytes that are reused from record to record and never validated.

use crate::i18n::Excerpt;
use std::borrow::Cow;

#[derive(Default)]
pub struct Text {
    /// The start of Java's array, which is zero from here on. Past `length` it holds what is left
    /// of longer values.
    bytes: Vec<u8>,
    length: usize,
    /// `getBytes().length`.
    capacity: usize,
}

impl Text {
    /// An empty one whose array has this length.
    pub fn with_capacity(capacity: usize) -> Self {
        Self { capacity, ..Self::default() }
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    #[inline(always)]
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes.as_slice()[..self.length]
    }

    #[inline(always)]
    pub fn get_length(&self) -> usize {
        self.length
    }

    /// `getBytes()`: the whole array, of which only `get_length()` bytes are the value.
    pub fn get_bytes(&self) -> Excerpt {
        let mut head = Excerpt::of(&self.bytes).head;
        head.resize(self.capacity.min(Excerpt::HEAD), 0);
        Excerpt { head, length: self.capacity as u64 }
    }

    pub fn excerpt(&self) -> Excerpt {
        let head = Excerpt::of(&self.bytes[..self.length.min(self.bytes.len())]).head;
        Excerpt { head, length: self.length as u64 }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.length = 0;
    }

    pub fn set(&mut self, bytes: &[u8]) {
        self.clear();
        self.append(bytes);
    }

    /// `set` from a fresh array that `fill` writes, without holding the bytes twice.
    pub fn set_with<E>(
        &mut self,
        length: usize,
        fill: impl FnOnce(&mut [u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        *self = Self { bytes: vec![0; length], length, capacity: length };
        fill(&mut self.bytes)
    }

    #[inline(always)]
    pub fn append(&mut self, more: &[u8]) {
        let needed = self.length + more.len();
        match self.bytes.get_mut(self.length..needed) {
            Some(room) => room.copy_from_slice(more),
            None => self.grow(more, needed),
        }
        self.length = needed;
    }

    fn grow(&mut self, more: &[u8], needed: usize) {
        if needed > self.capacity {
            self.capacity = needed.max(self.capacity + self.capacity / 2);
        }
        self.bytes.truncate(self.length);
        self.bytes.extend_from_slice(more);
    }

    /// Shifts the value down, as `set(copyBytes(), count, …)` does.
    pub fn drop_first(&mut self, count: usize) {
        self.bytes.copy_within(count..self.length, 0);
        self.length -= count;
    }
}

/// Clones are made between records, when the value is spent. One keeps only what can be shown,
/// so that a checkpoint after a huge record is small; it must be cleared or set before it is read.
impl Clone for Text {
    fn clone(&self) -> Self {
        Self { bytes: Excerpt::of(&self.bytes).head, ..*self }
    }
}

/// `toString()`: each malformed sequence becomes U+FFFD.
pub fn to_string(mut bytes: &[u8]) -> Cow<'_, str> {
    let mut repaired = String::new();
    loop {
        let error = match str::from_utf8(bytes) {
            Ok(valid) if repaired.is_empty() => return valid.into(),
            Ok(valid) => return (repaired + valid).into(),
            Err(error) => error,
        };
        let (valid, rest) = bytes.split_at(error.valid_up_to());
        repaired += &String::from_utf8_lossy(valid);
        repaired.push(char::REPLACEMENT_CHARACTER);
        // Java takes an encoded surrogate as one mistake; Rust takes each of its bytes as one.
        let malformed = match rest {
            [0xed, 0xa0..=0xbf, 0x80..=0xbf, ..] => 3,
            [0xed, 0xa0..=0xbf, ..] => 2,
            _ => error.error_len().unwrap_or(rest.len()),
        };
        bytes = &rest[malformed..];
    }
}
