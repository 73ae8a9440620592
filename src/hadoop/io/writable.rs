//! Keys and values: how they are serialised, hashed and printed.

use crate::i18n::Value;
use std::io::Write;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
// A tag as wide as the rest spares the processor a stall each time one is copied.
#[repr(usize)]
pub enum Writable<'a> {
    Null,
    Int(i32),
    Long(i64),
    Text(&'a [u8]),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Class {
    #[default]
    Null,
    Int,
    Long,
    Text,
}

impl<'a> Writable<'a> {
    #[inline]
    pub fn class(self) -> Class {
        match self {
            Self::Null => Class::Null,
            Self::Int(_) => Class::Int,
            Self::Long(_) => Class::Long,
            Self::Text(_) => Class::Text,
        }
    }

    pub fn class_name(self) -> &'static str {
        ["NullWritable", "IntWritable", "LongWritable", "Text"][self.class() as usize]
    }

    pub fn hash_code(self) -> i32 {
        match self {
            Self::Null => 0,
            Self::Int(number) => number,
            Self::Long(number) => number as i32,
            // Java's bytes are signed.
            Self::Text(bytes) => bytes.iter().fold(1, |hash: i32, &byte| {
                hash.wrapping_mul(31).wrapping_add((byte as i8).into())
            }),
        }
    }

    /// `HashPartitioner`. With one reducer, Hadoop does not ask it.
    #[inline]
    pub fn partition(self, partitions: u32) -> u32 {
        if partitions > 1 { (self.hash_code() & i32::MAX) as u32 % partitions } else { 0 }
    }

    #[inline]
    pub fn serialized_length(self) -> usize {
        match self {
            Self::Null => 0,
            Self::Int(_) => 4,
            Self::Long(_) => 8,
            Self::Text(bytes) => 1 + length_bytes(bytes.len()) + bytes.len(),
        }
    }

    #[inline]
    pub fn serialize(self, into: &mut Vec<u8>) {
        match self {
            Self::Null => {}
            Self::Int(number) => into.extend_from_slice(&number.to_be_bytes()),
            Self::Long(number) => into.extend_from_slice(&number.to_be_bytes()),
            Self::Text(bytes) => {
                match length_bytes(bytes.len()) {
                    0 => into.push(bytes.len() as u8),
                    count => {
                        into.push(VINT_MARK - count as u8);
                        into.extend_from_slice(&(bytes.len() as u32).to_be_bytes()[4 - count..]);
                    }
                }
                into.extend_from_slice(bytes);
            }
        }
    }

    /// Reads what `serialize` wrote at the start of `from`.
    #[inline]
    pub fn deserialize(class: Class, from: &'a [u8]) -> Self {
        let number =
            |bytes: &[u8]| bytes.iter().fold(0, |number, &byte| number << 8 | i64::from(byte));
        match class {
            Class::Null => Self::Null,
            Class::Int => Self::Int(i32::from_be_bytes([from[0], from[1], from[2], from[3]])),
            Class::Long => Self::Long(number(&from[..8])),
            Class::Text if from[0] < 128 => Self::Text(&from[1..][..from[0].into()]),
            Class::Text => {
                let (length, rest) = from[1..].split_at((VINT_MARK - from[0]).into());
                Self::Text(&rest[..number(length) as usize])
            }
        }
    }

    /// As TextOutputFormat writes it.
    pub fn print(self, into: &mut Vec<u8>) {
        match self {
            Self::Null => {}
            Self::Int(number) => Self::Long(number.into()).print(into),
            Self::Long(number) => drop(write!(into, "{number}")),
            Self::Text(bytes) => into.extend_from_slice(bytes),
        }
    }
}

/// A VInt above 127 is this minus the number of its bytes, and then those bytes.
const VINT_MARK: u8 = -112i8 as u8;

#[inline]
fn length_bytes(length: usize) -> usize {
    if length < 128 { 0 } else { length.ilog2() as usize / 8 + 1 }
}

impl From<Writable<'_>> for Value {
    fn from(writable: Writable) -> Self {
        match writable {
            Writable::Null => "NullWritable".into(),
            Writable::Int(number) => number.into(),
            Writable::Long(number) => number.into(),
            Writable::Text(bytes) => bytes.into(),
        }
    }
}
