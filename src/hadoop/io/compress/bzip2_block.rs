//! Decodes one bzip2 block, by handing it to the library as a stream of its own.

use super::bits::{BLOCK_MARK, Bits, END_MARK, MARK_BITS, bits_at, find_mark};
use crate::hadoop::exception::Halt;
use crate::hadoop::fs::fs_data_input_stream::FsDataInputStream;
use bzip2::{Decompress, Status};

/// 900,000 symbols of 20 bits, and their tables.
const LONGEST_BLOCK_BITS: u64 = 20_000_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Damage {
    /// The file ends inside the block.
    Truncated,
    /// It decodes, but not to the bytes that were compressed.
    WrongCrc,
    /// The library rejects it. Hadoop checks less, and what it would do is unknown.
    Malformed,
}

pub struct Decoded {
    pub mark: u64,
    pub bytes: Vec<u8>,
    /// The bit after the last that decoding took. Of a damaged block, it may be 7 too high.
    pub end: u64,
    pub damage: Option<Damage>,
}

pub fn decode(file: &FsDataInputStream, mark: u64) -> Result<Decoded, Halt> {
    if let Some(sound) = Stored::up_to_next_mark(file, mark)?.and_then(|s| s.decode_up_to(s.limit))
    {
        return Ok(sound);
    }
    let limit = (mark + LONGEST_BLOCK_BITS).min(8 * file.length());
    Ok(Stored::fetch(file, mark, limit)?.examine(limit == 8 * file.length()))
}

/// Decodes a run of large blocks, one on each core. Gives the sound ones, the last first.
#[cfg(not(target_family = "wasm"))]
pub fn decode_ahead(file: &FsDataInputStream, mut mark: u64) -> Vec<Decoded> {
    /// A smaller block is not worth a thread.
    const SMALLEST_BITS: u64 = 8 * 16 * 1024;
    static THREADS: std::sync::LazyLock<usize> =
        std::sync::LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));

    let mut run = Vec::new();
    while run.len() < THREADS.min(4)
        && let Ok(Some(stored)) = Stored::up_to_next_mark(file, mark)
        && stored.limit - mark >= SMALLEST_BITS
    {
        // Another stream's first block comes within a trailer and a header.
        let next = find_mark(file, stored.limit..stored.limit + 256, &[BLOCK_MARK]);
        run.push(stored);
        let Ok(Some(next)) = next else { break };
        mark = next;
    }
    std::thread::scope(|scope| {
        let spawn = |stored: Stored| {
            let decode = move || stored.decode_up_to(stored.limit);
            std::thread::Builder::new().spawn_scoped(scope, decode).ok()
        };
        let threads: Vec<_> = run.into_iter().filter_map(spawn).collect();
        threads.into_iter().rev().filter_map(|thread| thread.join().ok()?).collect()
    })
}

/// The bytes that hold the bits `mark..limit` of a file.
struct Stored {
    bytes: Vec<u8>,
    mark: u64,
    limit: u64,
}

impl Stored {
    /// The library does not tell where a block ends, but a sound one ends at the next mark.
    fn up_to_next_mark(file: &FsDataInputStream, mark: u64) -> Result<Option<Self>, Halt> {
        let bits = mark + MARK_BITS..mark + LONGEST_BLOCK_BITS;
        let end = find_mark(file, bits, &[BLOCK_MARK, END_MARK])?;
        end.map(|end| Self::fetch(file, mark, end)).transpose()
    }

    fn fetch(file: &FsDataInputStream, mark: u64, limit: u64) -> Result<Self, Halt> {
        let mut bytes = vec![0; (limit.div_ceil(8) - mark / 8) as usize];
        file.peek(mark / 8, &mut bytes)?;
        Ok(Self { bytes, mark, limit })
    }

    fn realigned(&self, end: u64) -> Bits {
        let (mut stream, first) = (Bits::bzip2_header(), self.mark % 8);
        stream.append(&self.bytes, first..first + end - self.mark);
        stream
    }

    /// Succeeds if the block is sound and ends exactly at `end`.
    fn decode_up_to(&self, end: u64) -> Option<Decoded> {
        let crc = bits_at(&self.bytes, self.mark % 8 + MARK_BITS, 32) as u32;
        let stream = self.realigned(end).end_bzip2(crc);
        let (mut decoder, mut bytes) = (Decompress::new(false), Vec::new());
        loop {
            bytes.reserve(8 * stream.len());
            let rest = &stream[decoder.total_in() as usize..];
            if decoder.decompress_vec(rest, &mut bytes).ok()? == Status::StreamEnd {
                bytes.shrink_to_fit();
                let is_exact = decoder.total_in() == stream.len() as u64;
                return is_exact.then_some(Decoded { mark: self.mark, bytes, end, damage: None });
            }
            if bytes.len() < bytes.capacity() {
                return None;
            }
        }
    }

    /// Feeds and drains the library a byte at a time, to learn where the block ends or breaks.
    fn examine(&self, reaches_file_end: bool) -> Decoded {
        let (mut decoder, mut bytes) = (Decompress::new(false), Vec::new());
        let mut step = |input: &[u8], bytes: &mut Vec<u8>| {
            let mut byte = [0];
            let is_ok = decoder.decompress(input, &mut byte).is_ok();
            let gave_byte = decoder.total_out() > bytes.len() as u64;
            bytes.extend(gave_byte.then_some(byte[0]));
            is_ok.then_some(gave_byte)
        };
        let (mut fed, mut last) = (0, Some(false));
        for byte in self.realigned(self.limit).padded() {
            (fed, last) = (fed + 8, step(&[byte], &mut bytes));
            if last != Some(false) {
                break;
            }
        }
        while last == Some(true) {
            last = step(&[], &mut bytes);
        }
        let end = self.mark + fed - Bits::HEADER;
        if last.is_some()
            && !bytes.is_empty()
            && let Some(sound) = (end - 7..=end.min(self.limit)).find_map(|e| self.decode_up_to(e))
        {
            return sound;
        }
        let is_starved = end > self.limit || last.is_some();
        let (bytes, damage) = match is_starved {
            true if reaches_file_end => (Vec::new(), Damage::Truncated),
            false if !bytes.is_empty() => (bytes, Damage::WrongCrc),
            _ => (Vec::new(), Damage::Malformed),
        };
        Decoded { mark: self.mark, bytes, end: end.min(self.limit), damage: Some(damage) }
    }
}
