//! `CompressionCodecFactory`: which codec a file's name selects.

use super::encode;
use crate::i18n::Message;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Codec {
    Gzip,
    /// The zlib format of `DefaultCodec`.
    Default,
    BZip2,
}

const NOT_MODELLED: [(&str, &str); 3] =
    [(".snappy", "SnappyCodec"), (".lz4", "Lz4Codec"), (".zst", "ZStandardCodec")];

impl Codec {
    pub const ALL: [Codec; 3] = [Codec::Gzip, Codec::Default, Codec::BZip2];

    /// `getCodec`. Refuses a file that Hadoop would give to a codec which we lack.
    pub fn for_path(path: &str) -> Result<Option<Codec>, Message> {
        let name = path.rsplit('/').next().unwrap_or_default().as_bytes();
        // A name that is all suffix selects nothing.
        let has = |suffix: &str| {
            name.len() > suffix.len()
                && name[name.len() - suffix.len()..].eq_ignore_ascii_case(suffix.as_bytes())
        };
        match NOT_MODELLED.into_iter().find(|(suffix, _)| has(suffix)) {
            Some((_, codec)) => Err(message!("compress.unknown-codec", path = path, codec = codec)),
            None => Ok(Self::ALL.into_iter().find(|codec| has(codec.suffix()))),
        }
    }

    pub fn suffix(self) -> &'static str {
        match self {
            Codec::Gzip => ".gz",
            Codec::Default => ".deflate",
            Codec::BZip2 => ".bz2",
        }
    }

    pub fn simple_name(self) -> &'static str {
        match self {
            Codec::Gzip => "GzipCodec",
            // This alias of DefaultCodec is registered after it, and takes over its suffix.
            Codec::Default => "DeflateCodec",
            Codec::BZip2 => "BZip2Codec",
        }
    }

    pub fn is_splittable(self) -> bool {
        self == Codec::BZip2
    }

    /// As an output format writes it.
    pub fn compress_as_hadoop(self, bytes: &[u8]) -> Vec<u8> {
        match self {
            Codec::Gzip => encode::hadoops_gzip(bytes),
            Codec::Default => encode::hadoops_zlib(bytes),
            Codec::BZip2 => encode::bzip2_stream(bytes, 9),
        }
    }

    /// Every `piece` bytes start a new bzip2 block of the one stream, or a new gzip member.
    pub fn compress(self, bytes: &[u8], piece: Option<usize>) -> Vec<u8> {
        let piece = piece.unwrap_or(usize::MAX).max(1);
        match self {
            Codec::Gzip => encode::members(bytes, piece, encode::gzip),
            Codec::Default => encode::members(bytes, piece, encode::zlib),
            Codec::BZip2 => encode::bzip2(bytes, piece),
        }
    }
}
