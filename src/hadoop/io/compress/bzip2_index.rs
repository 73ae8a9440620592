//! What is known about the blocks of one bzip2 file.

use super::bits::{BLOCK_MARK, Bits, END_MARK, MARK_BITS, find_mark};
use super::bzip2_block::{self, Damage, Decoded};
use super::{Mark, Unread};
use crate::hadoop::exception::Halt;
use crate::hadoop::fs::fs_data_input_stream::FsDataInputStream;
use std::collections::VecDeque;
use std::rc::{Rc, Weak};
use std::{cell::RefCell, ops::Range};

/// Blocks are met in any order. A bucket for each stored mebibyte keeps each insertion short.
const BUCKET_BITS: u64 = 8 << 20;

#[derive(Clone)]
pub struct Block {
    pub mark: u64,
    pub end: u64,
    pub length: usize,
    pub damage: Option<Damage>,
    bytes: Weak<Vec<u8>>,
}

pub struct Bzip2Index {
    file: FsDataInputStream,
    buckets: Vec<Vec<Block>>,
    /// A search from any of these bits finds this mark. Many small splits repeat one search.
    last_search: (Range<u64>, Option<u64>),
    /// The blocks from the file's start, with none missing.
    marks: Vec<Mark>,
    /// Where the search for the next of `marks` begins, and that block's offset.
    frontier: Mark,
}

impl Bzip2Index {
    pub fn new(file: FsDataInputStream) -> Self {
        let frontier = Mark { stored_bit: 0, decoded_offset: 0 };
        Self { file, buckets: Vec::new(), last_search: (0..0, None), marks: Vec::new(), frontier }
    }

    pub fn next_mark(&mut self, from: u64) -> Result<Option<u64>, Halt> {
        if !self.last_search.0.contains(&from) {
            let found = find_mark(&self.file, from..u64::MAX, &[BLOCK_MARK])?;
            self.last_search = (from..found.map_or(u64::MAX, |mark| mark + 1), found);
        }
        Ok(self.last_search.1)
    }

    pub fn block(&mut self, mark: u64) -> Result<Block, Halt> {
        #[cfg(not(target_family = "wasm"))]
        if self.known(mark).is_none() {
            for decoded in bzip2_block::decode_ahead(&self.file, mark) {
                self.remember(decoded);
            }
        }
        Ok(match self.known(mark) {
            Some(block) => block.clone(),
            None => self.decode(mark)?.0,
        })
    }

    pub fn bytes(&mut self, mark: u64) -> Result<Rc<Vec<u8>>, Halt> {
        Ok(match self.known(mark).and_then(|block| block.bytes.upgrade()) {
            Some(bytes) => bytes,
            None => self.decode(mark)?.1,
        })
    }

    fn known(&self, mark: u64) -> Option<&Block> {
        let bucket = self.buckets.get((mark / BUCKET_BITS) as usize)?;
        bucket.get(bucket.partition_point(|block| block.mark < mark)).filter(|b| b.mark == mark)
    }

    fn decode(&mut self, mark: u64) -> Result<(Block, Rc<Vec<u8>>), Halt> {
        Ok(self.remember(bzip2_block::decode(&self.file, mark)?))
    }

    fn remember(&mut self, Decoded { mark, bytes, end, damage }: Decoded) -> (Block, Rc<Vec<u8>>) {
        let bytes = Rc::new(bytes);
        RECENT.with_borrow_mut(|recent| recent.keep(bytes.clone()));
        let block = Block { mark, end, length: bytes.len(), damage, bytes: Rc::downgrade(&bytes) };
        let number = (mark / BUCKET_BITS) as usize;
        self.buckets.resize(self.buckets.len().max(number + 1), Vec::new());
        let bucket = &mut self.buckets[number];
        let place = bucket.partition_point(|block| block.mark < mark);
        match bucket.get_mut(place) {
            Some(known) if known.mark == mark => *known = block.clone(),
            _ => bucket.insert(place, block.clone()),
        }
        (block, bytes)
    }

    /// Extends `marks` while `wanted` says so of the next one. A damaged block counts with the
    /// bytes that it gives, because later splits read on behind it.
    fn walk(&mut self, wanted: &dyn Fn(&Self, Mark) -> bool) {
        while let Ok(Some(stored_bit)) = self.next_mark(self.frontier.stored_bit)
            && let mark = (Mark { stored_bit, ..self.frontier })
            && wanted(self, mark)
            && let Ok(block) = self.block(stored_bit)
        {
            self.marks.push(mark);
            self.frontier = Mark {
                stored_bit: if block.damage.is_some() { stored_bit + MARK_BITS } else { block.end },
                decoded_offset: mark.decoded_offset + block.length as u64,
            };
        }
    }

    pub fn marks(&mut self) -> Vec<Mark> {
        self.walk(&|index, mark| index.known(mark.stored_bit).is_some());
        self.marks.clone()
    }

    pub fn unread(&mut self) -> Unread {
        self.decoded_length(u64::MAX);
        let file_end = Mark { stored_bit: 8 * self.file.length(), ..self.frontier };
        let (mut unread, mut bit, mut is_in_stream) = (Unread::default(), 0, false);
        for next in self.marks.iter().chain([&file_end]) {
            while bit < next.stored_bit {
                if !is_in_stream && self.has_header_at(bit) {
                    (bit, is_in_stream) = (bit + Bits::HEADER, true);
                } else if find_mark(&self.file, bit..bit + MARK_BITS, &[END_MARK]) == Ok(Some(bit))
                {
                    // A trailer is this mark, a CRC and padding.
                    (bit, is_in_stream) = ((bit + MARK_BITS + 32).next_multiple_of(8), false);
                } else {
                    break;
                }
            }
            let gap = next.stored_bit.saturating_sub(bit);
            // What is too short for a mark at the file's end is the beginning of one.
            unread.is_truncated = is_in_stream && gap < MARK_BITS && *next == file_end;
            if gap >= 8 && !unread.is_truncated {
                unread.ignored.push((next.decoded_offset, gap / 8));
            }
            if let Some(block) = self.known(next.stored_bit) {
                (bit, is_in_stream) = (block.end, true);
            }
        }
        unread
    }

    fn has_header_at(&self, bit: u64) -> bool {
        let mut header = [0; 4];
        bit + Bits::HEADER <= 8 * self.file.length()
            && self.file.peek(bit / 8, &mut header).is_ok()
            && matches!(header, [b'B', b'Z', b'h', b'1'..=b'9'])
    }

    /// How much the blocks that begin before `bit` decode to.
    pub fn decoded_before(&mut self, bit: u64) -> u64 {
        self.walk(&|_, mark| mark.stored_bit < bit);
        let next = self.marks.partition_point(|mark| mark.stored_bit < bit);
        self.marks.get(next).unwrap_or(&self.frontier).decoded_offset
    }

    pub fn decoded_length(&mut self, limit: u64) -> u64 {
        self.walk(&|_, mark| mark.decoded_offset < limit);
        self.frontier.decoded_offset.min(limit)
    }

    pub fn decoded_bytes(&mut self, offset: u64, length: usize) -> Vec<u8> {
        let end = self.decoded_length(offset.saturating_add(length as u64));
        let (mut found, mut at) = (Vec::new(), offset);
        while at < end {
            let mark = self.marks[self.marks.partition_point(|mark| mark.decoded_offset <= at) - 1];
            let bytes = self.bytes(mark.stored_bit).unwrap_or_default();
            let rest = bytes.get((at - mark.decoded_offset) as usize..).unwrap_or_default();
            if rest.is_empty() {
                break;
            }
            found.extend_from_slice(&rest[..(end - at).min(rest.len() as u64) as usize]);
            at = offset + found.len() as u64;
        }
        found
    }
}

thread_local! {
    /// Shared by all files, so that a thousand of them need no more memory than one.
    static RECENT: RefCell<Recent> = RefCell::default();
}

/// The only lasting owner of decoded blocks.
#[derive(Default)]
struct Recent {
    blocks: VecDeque<Rc<Vec<u8>>>,
    weight: usize,
}

impl Recent {
    const BUDGET: usize = 8 << 20;
    /// The running pass, a replay and the byte view each need a block, however large.
    const FEWEST: usize = 3;
    const OVERHEAD: usize = 64;

    fn keep(&mut self, bytes: Rc<Vec<u8>>) {
        self.weight += bytes.len() + Self::OVERHEAD;
        self.blocks.push_back(bytes);
        while self.weight > Self::BUDGET
            && self.blocks.len() > Self::FEWEST
            && let Some(oldest) = self.blocks.pop_front()
        {
            self.weight -= oldest.len() + Self::OVERHEAD;
        }
    }
}
