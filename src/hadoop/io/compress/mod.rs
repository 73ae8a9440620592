//! The codecs, as Hadoop runs them without its native libraries.
//!
//! Libraries do the decoding. This module adds what Hadoop's streams do around it: how much each
//! read gives, which position they report, how far they read ahead and what they throw.

mod bits;
mod buffered_input_stream;
mod bzip2_block;
mod bzip2_index;
mod bzip2_input_stream;
mod codec;
mod compressed_file;
mod decompressor_stream;
mod deflate_index;
mod deflater;
mod encode;
mod inflater;

pub use codec::Codec;
pub use compressed_file::{CompressedFile, CompressionInputStream};

use serde::{Deserialize, Serialize};

/// Where a bzip2 block or a gzip member begins.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub stored_bit: u64,
    pub decoded_offset: u64,
}

/// The damage in a file that Hadoop's stream passes over without a word.
#[derive(Debug, Default, PartialEq)]
pub struct Unread {
    /// Stored bytes in no block, header or trailer: the decoded offset at which they would have
    /// come, and their count.
    pub ignored: Vec<(u64, u64)>,
    /// The file ends before the mark that ends its stream.
    pub is_truncated: bool,
}
