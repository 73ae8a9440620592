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
    /// An object of any other class, as bytes that are only shown.
    Raw(&'a [u8]),
    /// Such an object on its way into the sort buffer.
    Serialized(&'a Serialized),
}

/// What an object's `write` has written.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Serialized {
    pub bytes: Vec<u8>,
    /// The length of each call.
    pub writes: Vec<usize>,
    /// The object as the shuffle picture shows it, if it may be drawn.
    pub shown: Option<Value>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Class {
    #[default]
    Null,
    Int,
    Long,
    Text,
    /// Only a program's JVM can read it.
    Other,
}

impl Class {
    /// The classes that the engine can hash, compare and serialise itself.
    pub const PLAIN: [Self; 4] = [Self::Text, Self::Int, Self::Long, Self::Null];

    pub fn name(self) -> &'static str {
        match self {
            Self::Null => "NullWritable",
            Self::Int => "IntWritable",
            Self::Long => "LongWritable",
            Self::Text => "Text",
            Self::Other => "Writable",
        }
    }
}

impl<'a> Writable<'a> {
    #[inline(always)]
    pub fn class(self) -> Class {
        match self {
            Self::Null => Class::Null,
            Self::Int(_) => Class::Int,
            Self::Long(_) => Class::Long,
            Self::Text(_) => Class::Text,
            Self::Raw(_) | Self::Serialized(_) => Class::Other,
        }
    }

    pub fn class_name(self) -> &'static str {
        self.class().name()
    }

    #[inline(always)]
    pub fn hash_code(self) -> i32 {
        match self {
            Self::Null | Self::Raw(_) | Self::Serialized(_) => 0,
            Self::Int(number) => number,
            Self::Long(number) => number as i32,
            // Java's bytes are signed.
            Self::Text(bytes) => bytes.iter().fold(1, |hash: i32, &byte| {
                hash.wrapping_mul(31).wrapping_add((byte as i8).into())
            }),
        }
    }

    #[inline(always)]
    pub fn serialized_length(self) -> usize {
        match self {
            Self::Null => 0,
            Self::Int(_) => 4,
            Self::Long(_) => 8,
            Self::Text(bytes) => vint_size(bytes.len()) + bytes.len(),
            Self::Raw(bytes) => bytes.len(),
            Self::Serialized(object) => object.bytes.len(),
        }
    }

    /// The lengths of the calls in which Java writes it. The sort buffer may spill between two.
    pub fn write_lengths(self) -> impl Iterator<Item = usize> {
        let own = if let Self::Serialized(object) = self { &object.writes[..] } else { &[] };
        let (single_bytes, rest) = match self {
            Self::Null | Self::Serialized(_) => (0, None),
            Self::Int(_) | Self::Long(_) | Self::Raw(_) => (0, Some(self.serialized_length())),
            Self::Text(bytes) => (vint_size(bytes.len()), Some(bytes.len())),
        };
        std::iter::repeat_n(1, single_bytes).chain(rest).chain(own.iter().copied())
    }

    #[inline(always)]
    pub fn serialize(self, into: &mut Vec<u8>) {
        match self {
            Self::Null => {}
            Self::Int(number) => into.extend_from_slice(&number.to_be_bytes()),
            Self::Long(number) => into.extend_from_slice(&number.to_be_bytes()),
            Self::Text(bytes) => {
                write_vint(into, bytes.len());
                into.extend_from_slice(bytes);
            }
            Self::Raw(_) | Self::Serialized(_) => self.print(into),
        }
    }

    /// Reads what `serialize` wrote at the start of `from`.
    #[inline(always)]
    pub fn deserialize(class: Class, from: &'a [u8]) -> Self {
        let number =
            |bytes: &[u8]| bytes.iter().fold(0, |number, &byte| number << 8 | i64::from(byte));
        match class {
            Class::Null => Self::Null,
            Class::Other => Self::Raw(from),
            Class::Int => Self::Int(i32::from_be_bytes([from[0], from[1], from[2], from[3]])),
            Class::Long => Self::Long(i64::from_be_bytes(std::array::from_fn(|at| from[at]))),
            Class::Text if from[0] < 128 => Self::Text(&from[1..][..from[0].into()]),
            Class::Text => {
                let (length, rest) = from[1..].split_at((VINT_MARK - from[0]).into());
                Self::Text(&rest[..number(length) as usize])
            }
        }
    }

    #[inline(always)]
    pub fn printed_length(self) -> usize {
        match self {
            Self::Null => 0,
            Self::Int(number) => Self::Long(number.into()).printed_length(),
            Self::Long(number) => {
                usize::from(number < 0) + number.unsigned_abs().max(1).ilog10() as usize + 1
            }
            Self::Text(bytes) | Self::Raw(bytes) => bytes.len(),
            Self::Serialized(object) => object.bytes.len(),
        }
    }

    /// As TextOutputFormat writes it.
    pub fn print(self, into: &mut Vec<u8>) {
        match self {
            Self::Null => {}
            Self::Int(number) => Self::Long(number.into()).print(into),
            Self::Long(number) => drop(write!(into, "{number}")),
            Self::Text(bytes) | Self::Raw(bytes) => into.extend_from_slice(bytes),
            Self::Serialized(object) => into.extend_from_slice(&object.bytes),
        }
    }
}

/// A VInt above 127 is this minus the number of its bytes, and then those bytes.
const VINT_MARK: u8 = -112i8 as u8;

/// The bytes that `WritableUtils.writeVInt` takes for a length.
#[inline(always)]
pub fn vint_size(length: usize) -> usize {
    1 + length_bytes(length)
}

#[inline(always)]
pub fn write_vint(into: &mut Vec<u8>, length: usize) {
    match length_bytes(length) {
        0 => into.push(length as u8),
        count => {
            into.push(VINT_MARK - count as u8);
            into.extend_from_slice(&(length as u32).to_be_bytes()[4 - count..]);
        }
    }
}

#[inline(always)]
fn length_bytes(length: usize) -> usize {
    if length < 128 { 0 } else { length.ilog2() as usize / 8 + 1 }
}

impl From<Writable<'_>> for Value {
    fn from(writable: Writable) -> Self {
        match writable {
            Writable::Null => "NullWritable".into(),
            Writable::Int(number) => number.into(),
            Writable::Long(number) => number.into(),
            Writable::Text(bytes) | Writable::Raw(bytes) => bytes.into(),
            Writable::Serialized(object) => {
                object.shown.clone().unwrap_or_else(|| object.bytes[..].into())
            }
        }
    }
}
