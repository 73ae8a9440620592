//! Random access to a file's bytes, wherever they are kept.

use crate::i18n::Message;
use std::cell::RefCell;
use std::rc::Rc;

pub trait ByteSource {
    /// Fills all of `into`. Callers never ask past the file's end.
    fn read_at(&self, offset: u64, into: &mut [u8]) -> Result<(), Message>;
}

/// A pattern that starts again wherever it runs out.
pub struct Repeated(Rc<[u8]>);

impl Repeated {
    /// Shorter patterns are laid end to end first, so that a read is a few long copies.
    const SHORTEST: usize = 4096;

    pub fn new(pattern: Rc<[u8]>, length: u64) -> Self {
        if (1..Self::SHORTEST).contains(&pattern.len()) && length > 2 * Self::SHORTEST as u64 {
            return Self(pattern.repeat(Self::SHORTEST.div_ceil(pattern.len())).into());
        }
        Self(pattern)
    }
}

impl ByteSource for Repeated {
    fn read_at(&self, mut offset: u64, mut into: &mut [u8]) -> Result<(), Message> {
        while !into.is_empty() {
            let rest = &self.0[(offset % self.0.len() as u64) as usize..];
            let (now, later) = into.split_at_mut(rest.len().min(into.len()));
            now.copy_from_slice(&rest[..now.len()]);
            offset += now.len() as u64;
            into = later;
        }
        Ok(())
    }
}

/// Reads slow files in long slices. All files of a run share one, so its memory is fixed.
#[derive(Default)]
pub struct SliceCache(RefCell<Vec<Slice>>);

#[derive(Default)]
struct Slice {
    file: usize,
    offset: u64,
    bytes: Vec<u8>,
}

impl Slice {
    fn end(&self) -> u64 {
        self.offset + self.bytes.len() as u64
    }
}

impl SliceCache {
    /// The running pass, a replay and the byte view each read in a place of their own.
    const SLICES: usize = 4;
    /// Small enough to stay in the processor's cache.
    pub const SHORTEST: usize = 128 * 1024;

    pub fn wrap(
        self: &Rc<Self>,
        file: usize,
        length: u64,
        longest: usize,
        slow: impl ByteSource + 'static,
    ) -> Rc<dyn ByteSource> {
        Rc::new(Sliced { cache: self.clone(), file, length, longest, slow })
    }
}

struct Sliced<S> {
    cache: Rc<SliceCache>,
    file: usize,
    length: u64,
    longest: usize,
    slow: S,
}

impl<S: ByteSource> Sliced<S> {
    /// A jump reads little. Reading on from the end of a slice reads twice as much as before.
    fn fetch(&self, offset: u64, slices: &mut Vec<Slice>) -> Result<Slice, Message> {
        let before =
            slices.iter().position(|slice| (slice.file, slice.end()) == (self.file, offset));
        let length = before.map_or(0, |before| 2 * slices[before].bytes.len());
        let length = length.min(self.longest).max(SliceCache::SHORTEST) as u64;
        let offset = offset - offset % SliceCache::SHORTEST as u64;
        // The slice that was used longest ago gives up its memory.
        let mut bytes =
            if slices.len() == SliceCache::SLICES { slices.remove(0).bytes } else { Vec::new() };
        bytes.resize(length.min(self.length - offset) as usize, 0);
        self.slow.read_at(offset, &mut bytes)?;
        Ok(Slice { file: self.file, offset, bytes })
    }
}

impl<S: ByteSource> ByteSource for Sliced<S> {
    fn read_at(&self, mut offset: u64, mut into: &mut [u8]) -> Result<(), Message> {
        // Most recently used last.
        let mut slices = self.cache.0.borrow_mut();
        while !into.is_empty() {
            let holds = |slice: &Slice| {
                slice.file == self.file && (slice.offset..slice.end()).contains(&offset)
            };
            let slice = match slices.iter().position(holds) {
                Some(found) => slices.remove(found),
                None => self.fetch(offset, &mut slices)?,
            };
            let rest = &slice.bytes[(offset - slice.offset) as usize..];
            let (now, later) = into.split_at_mut(rest.len().min(into.len()));
            now.copy_from_slice(&rest[..now.len()]);
            offset += now.len() as u64;
            into = later;
            slices.push(slice);
        }
        Ok(())
    }
}
