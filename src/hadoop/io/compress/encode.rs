//! Makes compressed files, for the editor and as Hadoop writes them.

use super::bits::{BLOCK_MARK, Bits, END_MARK, MARK_BITS, bits_at};
use super::decompressor_stream::CRC32;
use super::deflater::deflate;
use bzip2::{Action, Compress, Compression, Status};
use miniz_oxide::deflate::{compress_to_vec, compress_to_vec_zlib};

const DEFLATE_LEVEL: u8 = 6;

/// No name, no time, an unknown operating system.
const GZIP_HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff];

/// What surely fits a bzip2 block, for each level: its first stage may grow data by a quarter.
const BYTES_PER_LEVEL: usize = 79_000;

pub fn members(bytes: &[u8], piece: usize, member: impl Fn(&[u8]) -> Vec<u8>) -> Vec<u8> {
    if bytes.is_empty() { member(bytes) } else { bytes.chunks(piece).flat_map(member).collect() }
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    gzip_member(GZIP_HEADER, &compress_to_vec(bytes, DEFLATE_LEVEL), bytes)
}

pub fn hadoops_gzip(bytes: &[u8]) -> Vec<u8> {
    gzip_member([0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0], &deflate(bytes), bytes)
}

fn gzip_member(header: [u8; 10], deflated: &[u8], plain: &[u8]) -> Vec<u8> {
    let (crc, size) = (CRC32.checksum(plain).to_le_bytes(), (plain.len() as u32).to_le_bytes());
    [&header[..], deflated, &crc, &size].concat()
}

pub fn hadoops_zlib(bytes: &[u8]) -> Vec<u8> {
    [&[0x78, 0x9c][..], &deflate(bytes), &adler2::adler32_slice(bytes).to_be_bytes()].concat()
}

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    compress_to_vec_zlib(bytes, DEFLATE_LEVEL)
}

/// The library ends a block only when it is full, so each piece is compressed alone and its block
/// is spliced into one stream.
pub fn bzip2(bytes: &[u8], piece: usize) -> Vec<u8> {
    let mut stream = Bits::bzip2_header();
    let mut combined_crc = 0u32;
    for piece in bytes.chunks(piece.min(9 * BYTES_PER_LEVEL)) {
        let alone = bzip2_stream(piece, piece.len().div_ceil(BYTES_PER_LEVEL) as u32);
        let start = Bits::HEADER;
        debug_assert_eq!(bits_at(&alone, start, MARK_BITS), BLOCK_MARK);
        // The end mark is followed by a CRC and up to seven bits of padding.
        let latest = 8 * alone.len() as u64 - 32 - MARK_BITS;
        let end = (latest - 7..=latest).find(|&bit| bits_at(&alone, bit, MARK_BITS) == END_MARK);
        stream.append(&alone, start..end.expect("a bzip2 stream has an end mark"));
        combined_crc = combined_crc.rotate_left(1) ^ bits_at(&alone, start + MARK_BITS, 32) as u32;
    }
    stream.end_bzip2(combined_crc)
}

pub fn bzip2_stream(piece: &[u8], level: u32) -> Vec<u8> {
    let level = Compression::new(level);
    // The library promises at most 1% and 600 bytes of growth.
    let mut stream = Vec::with_capacity(piece.len() + piece.len() / 50 + 1000);
    let status = Compress::new(level, 0).compress_vec(piece, &mut stream, Action::Finish);
    assert!(status == Ok(Status::StreamEnd));
    stream
}
