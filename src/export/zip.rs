//! Packs files into a .zip, uncompressed.

use super::{ProjectFile, SCRIPT};
use crate::i18n::Message;
use std::io::{Cursor, Write};
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

/// More files need the zip64 format, which some systems' own unzip cannot read.
const MOST_FILES: usize = 0xfffe;

/// Puts the files into `directory`. They have a fixed date, so a project always gives the same bytes.
pub fn zip(directory: &str, files: &[ProjectFile]) -> Result<Vec<u8>, Message> {
    if files.len() > MOST_FILES {
        return Err(message!("export.too-many-files", files = files.len(), limit = MOST_FILES));
    }
    write(directory, files).map_err(|error| message!("export.zip", detail = error.to_string()))
}

fn write(directory: &str, files: &[ProjectFile]) -> ZipResult<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for file in files {
        let mode = if file.path == SCRIPT { 0o755 } else { 0o644 };
        archive.start_file(format!("{directory}/{}", file.path), stored.unix_permissions(mode))?;
        archive.write_all(&file.bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}
