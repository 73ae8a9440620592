//! `RawComparator`: the role that orders serialised keys, for sorting, merging and grouping.

use crate::hadoop::exception::Halt;
use crate::hadoop::io::writable::{Class, Writable};
use crate::hadoop::tracer::Tracer;
use std::cmp::Ordering;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparator {
    /// The comparator that one of Hadoop's own key classes registers.
    Natural(Class),
    /// A program's JVM has the comparator.
    ProgramSort,
    ProgramGrouping,
}

impl Comparator {
    #[inline(always)]
    pub fn compare(self, a: &[u8], b: &[u8], t: &mut dyn Tracer) -> Result<Ordering, Halt> {
        match self {
            Self::Natural(class) => Ok(natural_order(class, a, b)),
            _ => t.program().compare(self == Self::ProgramGrouping, a, b),
        }
    }

    /// The key class, if this is its natural order. That order has no side effects, and only the
    /// same bytes are equal in it, so calls may be left out wherever their answer is known.
    #[inline(always)]
    pub fn natural(self) -> Option<Class> {
        match self {
            Self::Natural(class) => Some(class),
            _ => None,
        }
    }
}

#[inline(always)]
pub fn natural_order(class: Class, a: &[u8], b: &[u8]) -> Ordering {
    Writable::deserialize(class, a).cmp(&Writable::deserialize(class, b))
}

/// A number that orders as the key does. Only keys with the same prefix need to be compared.
#[inline(always)]
pub fn prefix(class: Class, key: &[u8]) -> u64 {
    match Writable::deserialize(class, key) {
        Writable::Null | Writable::Raw(_) | Writable::Serialized(_) => 0,
        Writable::Int(number) => i64::from(number) as u64 ^ 1 << 63,
        Writable::Long(number) => number as u64 ^ 1 << 63,
        Writable::Text(bytes) => {
            let placed = bytes.iter().zip((0..8).rev());
            placed.fold(0, |head, (&byte, place)| head | u64::from(byte) << (8 * place))
        }
    }
}
