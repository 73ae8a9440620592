//! Packs files into a .zip, uncompressed.

use super::{ProjectFile, SCRIPT};
use crate::hadoop::compress::CRC32;
use crate::message::Message;

/// 1 January 1980, the format's first day, so that the same project gives the same bytes.
const DATE: u32 = (1 << 5 | 1) << 16;
/// It counts them in 16 bits, whose highest value has another meaning.
const MOST_FILES: usize = 0xfffe;
const VERSION: u32 = 20;
const MADE_ON_UNIX: u32 = 3 << 8;
const NAMES_ARE_UTF8: u32 = 1 << 11;

/// Puts the files into `directory`. The limits of a run keep them below the format's 4 GiB.
pub fn zip(directory: &str, files: &[ProjectFile]) -> Result<Vec<u8>, Message> {
    if files.len() > MOST_FILES {
        return Err(message!("export.too-many-files", files = files.len(), limit = MOST_FILES));
    }
    let (mut zip, mut index) = (Vec::new(), Vec::new());
    for file in files {
        let name = [directory, "/", &file.path].concat();
        let (offset, size) = (zip.len() as u32, file.bytes.len() as u32);
        let crc = CRC32.checksum(&file.bytes);
        let mut header = Vec::new();
        put(&mut header, 2, &[VERSION, NAMES_ARE_UTF8, 0]);
        put(&mut header, 4, &[DATE, crc, size, size]);
        put(&mut header, 2, &[name.len() as u32, 0]);
        zip.extend([b"PK\x03\x04", &header[..], name.as_bytes(), &file.bytes].concat());

        let mode = if file.path == SCRIPT { 0o100755 } else { 0o100644 };
        index.extend(b"PK\x01\x02");
        put(&mut index, 2, &[MADE_ON_UNIX | VERSION]);
        index.extend(header);
        put(&mut index, 2, &[0, 0, 0]);
        put(&mut index, 4, &[mode << 16, offset]);
        index.extend(name.as_bytes());
    }
    let (count, offset) = (files.len() as u32, zip.len() as u32);
    zip.extend(&index);
    zip.extend(b"PK\x05\x06");
    put(&mut zip, 2, &[0, 0, count, count]);
    put(&mut zip, 4, &[index.len() as u32, offset]);
    put(&mut zip, 2, &[0]);
    Ok(zip)
}

fn put(to: &mut Vec<u8>, width: usize, numbers: &[u32]) {
    for number in numbers {
        to.extend(&number.to_le_bytes()[..width]);
    }
}
