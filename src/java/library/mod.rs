//! The JDK and a few common libraries: Java text in `source/`, and the native methods that it
//! declares. Results are those of JDK 17. docs/java.md lists the classes.

mod beans;
mod big_numbers;
mod builder;
mod character;
mod charset;
mod decimal;
mod format;
mod math;
mod numbers;
mod real_names;
mod regex;
mod string;
mod system;
mod wire;

pub use numbers::{double_to_string, float_to_string};

pub use real_names::{is_real_class, is_real_package, lacks_member};
pub use wire::decode_utf;

use super::{Library, Native, Result, Value, Vm};

type Natives = &'static [(&'static str, Native)];

pub static JDK: Library = Library {
    sources: &[
        include_str!("source/arrays.java"),
        include_str!("source/atomics.java"),
        include_str!("source/big-numbers.java"),
        include_str!("source/boxes.java"),
        include_str!("source/boxes-other.java"),
        include_str!("source/builders.java"),
        include_str!("source/byte-buffer.java"),
        include_str!("source/byte-streams.java"),
        include_str!("source/calendar.java"),
        include_str!("source/collection-interfaces.java"),
        include_str!("source/collections.java"),
        include_str!("source/collectors.java"),
        include_str!("source/commons.java"),
        include_str!("source/data-streams.java"),
        include_str!("source/date-format.java"),
        include_str!("source/exceptions.java"),
        include_str!("source/files.java"),
        include_str!("source/functions.java"),
        include_str!("source/guava.java"),
        include_str!("source/hash-maps.java"),
        include_str!("source/hashtable.java"),
        include_str!("source/lists.java"),
        include_str!("source/loggers.java"),
        include_str!("source/maps.java"),
        include_str!("source/number-format.java"),
        include_str!("source/number-streams.java"),
        include_str!("source/optionals.java"),
        include_str!("source/printing.java"),
        include_str!("source/queues.java"),
        include_str!("source/readers-writers.java"),
        include_str!("source/regex.java"),
        include_str!("source/streams.java"),
        include_str!("source/strings.java"),
        include_str!("source/system.java"),
        include_str!("source/tim-sort.java"),
        include_str!("source/time.java"),
        include_str!("source/tree-maps.java"),
        include_str!("source/uri.java"),
    ],
    natives: &[
        beans::NATIVES,
        big_numbers::NATIVES,
        builder::NATIVES,
        character::NATIVES,
        charset::NATIVES,
        format::NATIVES,
        math::NATIVES,
        numbers::NATIVES,
        regex::NATIVES,
        string::NATIVES,
        system::NATIVES,
        wire::NATIVES,
    ],
    host_native: |_| None,
};

const ARITHMETIC: &str = "java.lang.ArithmeticException";
const ILLEGAL_ARGUMENT: &str = "java.lang.IllegalArgumentException";
const INDEX: &str = "java.lang.IndexOutOfBoundsException";
const NUMBER_FORMAT: &str = "java.lang.NumberFormatException";
const STRING_INDEX: &str = "java.lang.StringIndexOutOfBoundsException";

/// Charges for a pass over so many chars or bytes, eight of which cost about one instruction.
fn charge(vm: &mut Vm, length: usize) -> Result<()> {
    vm.burn(length / 8)
}

fn new_string(vm: &mut Vm, chars: &[u16]) -> Result<Value> {
    charge(vm, chars.len())?;
    Ok(vm.new_string(chars).into())
}

fn new_str(vm: &mut Vm, text: &str) -> Result<Value> {
    charge(vm, text.len())?;
    Ok(vm.new_str(text).into())
}

/// The range, if it lies within an array or a string of this size.
fn span(offset: i32, length: i32, size: usize) -> Option<std::ops::Range<usize>> {
    let start = usize::try_from(offset).ok()?;
    let end = start + usize::try_from(length).ok()?;
    (end <= size).then_some(start..end)
}

/// With their lengths in chars. A lone surrogate is a code point of its own.
fn code_points(chars: &[u16]) -> impl Iterator<Item = (u32, usize)> {
    char::decode_utf16(chars.iter().copied()).map(|c| match c {
        Ok(c) => (c.into(), c.len_utf16()),
        Err(lone) => (lone.unpaired_surrogate().into(), 1),
    })
}

fn push_code_point(chars: &mut Vec<u16>, code: u32) {
    match char::from_u32(code) {
        Some(c) => chars.extend_from_slice(c.encode_utf16(&mut [0; 2])),
        None => chars.push(code as u16),
    }
}
