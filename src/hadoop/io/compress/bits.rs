//! bzip2's blocks are not aligned to bytes: reading, splicing and searching by the bit.

use crate::hadoop::exception::Halt;
use crate::hadoop::fs::fs_data_input_stream::FsDataInputStream;
use std::ops::Range;

/// The digits of pi, with which each block begins.
pub const BLOCK_MARK: u64 = 0x3141_5926_5359;
/// The digits of the square root of pi, with which a stream ends.
pub const END_MARK: u64 = 0x1772_4538_5090;
pub const MARK_BITS: u64 = 48;

/// Up to 56 bits, highest first. Bits past the end are zero.
pub fn bits_at(bytes: &[u8], bit: u64, count: u64) -> u64 {
    let rest = bytes.get((bit / 8) as usize..).unwrap_or_default();
    let mut word = [0; 8];
    let length = rest.len().min(8);
    word[..length].copy_from_slice(&rest[..length]);
    u64::from_be_bytes(word) << (bit % 8) >> (64 - count)
}

/// A bzip2 stream that is being put together.
pub struct Bits {
    bytes: Vec<u8>,
    /// Its lowest `pending` bits do not fill a byte yet.
    buffer: u64,
    pending: u64,
}

impl Bits {
    pub const HEADER: u64 = 32;

    pub fn bzip2_header() -> Self {
        Self { bytes: b"BZh9".to_vec(), buffer: 0, pending: 0 }
    }

    pub fn append(&mut self, from: &[u8], bits: Range<u64>) {
        for bit in bits.clone().step_by(56) {
            let count = (bits.end - bit).min(56);
            self.push(bits_at(from, bit, count), count);
        }
    }

    pub fn end_bzip2(mut self, combined_crc: u32) -> Vec<u8> {
        self.push(END_MARK, MARK_BITS);
        self.push(combined_crc.into(), 32);
        self.padded()
    }

    pub fn padded(mut self) -> Vec<u8> {
        self.push(0, (8 - self.pending) % 8);
        self.bytes
    }

    fn push(&mut self, value: u64, count: u64) {
        self.buffer = self.buffer << count | value;
        self.pending += count;
        while self.pending >= 8 {
            self.pending -= 8;
            self.bytes.push((self.buffer >> self.pending) as u8);
        }
    }
}

/// The first bit at which one of `marks` lies wholly inside `bits`.
pub fn find_mark(
    file: &FsDataInputStream,
    bits: Range<u64>,
    marks: &[u64],
) -> Result<Option<u64>, Halt> {
    // However a mark is shifted, it covers the byte before the one in which it ends.
    let mut may_precede_end = [false; 256];
    for mark in marks {
        (1..=8).for_each(|shift| may_precede_end[usize::from((mark >> shift) as u8)] = true);
    }
    let (mut offset, end) = (bits.start / 8, bits.end.div_ceil(8).min(file.length()));
    let (mut chunk, mut window) = ([0; 1024], 0u64);
    while offset < end {
        let chunk = &mut chunk[..(end - offset).min(1024) as usize];
        file.peek(offset, chunk)?;
        for &byte in &*chunk {
            let is_candidate = may_precede_end[usize::from(window as u8)];
            window = window << 8 | u64::from(byte);
            offset += 1;
            if !is_candidate {
                continue;
            }
            for spare in (0..8).rev() {
                let mark_end = 8 * offset - spare;
                if marks.contains(&(window >> spare & ((1 << MARK_BITS) - 1)))
                    && (bits.start + MARK_BITS..=bits.end).contains(&mark_end)
                {
                    return Ok(Some(mark_end - MARK_BITS));
                }
            }
        }
    }
    Ok(None)
}
