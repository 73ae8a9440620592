//! Reads and fills the Writables in a JVM's heap.

use crate::hadoop::input::record_reader::RecordReader;
use crate::hadoop::io::text::Text;
use crate::hadoop::io::writable::{Class, Writable};
use crate::hadoop::tracer::Silent;
use crate::java::{ClassId, Program, Ref, Result, Slot, Value, Vm};

/// `Text.bytes`, or the `value` of a number's Writable.
pub const CONTENT: Slot = Slot(0);
/// `Text.length`.
pub const LENGTH: Slot = Slot(1);

/// The JVM's classes for [`Class::PLAIN`].
pub struct PlainClasses([ClassId; 4]);

impl PlainClasses {
    pub fn of(program: &Program) -> Self {
        let find = |class: Class| program.class(&format!("org.apache.hadoop.io.{}", class.name()));
        Self(Class::PLAIN.map(|class| find(class).expect("io.java has it")))
    }

    /// A subclass may override anything, so it is not plain.
    #[inline]
    pub fn class_of(&self, vm: &Vm, object: Ref) -> Class {
        if object.is_null() {
            return Class::Other;
        }
        let class = vm.class_of(object);
        self.0.iter().position(|&plain| plain == class).map_or(Class::Other, |at| Class::PLAIN[at])
    }

    /// The object as the engine's own Writable, if it is plain.
    #[inline]
    pub fn read<'a>(&self, vm: &'a Vm, object: Ref) -> Option<Writable<'a>> {
        match self.class_of(vm, object) {
            Class::Null => Some(Writable::Null),
            Class::Int => Some(Writable::Int(vm.get(object, CONTENT).int())),
            Class::Long => Some(Writable::Long(vm.get(object, CONTENT).long())),
            Class::Text => text_bytes(vm, object).ok().map(Writable::Text),
            Class::Other => None,
        }
    }

    /// Like `read`, with the bytes copied out of the heap. Any other object is described there, if
    /// it is to be shown.
    #[inline]
    pub fn copy<'a>(
        &self,
        vm: &Vm,
        object: Ref,
        into: &'a mut Vec<u8>,
        is_shown: bool,
    ) -> Writable<'a> {
        into.clear();
        match self.read(vm, object) {
            Some(Writable::Null) => Writable::Null,
            Some(Writable::Int(number)) => Writable::Int(number),
            Some(Writable::Long(number)) => Writable::Long(number),
            Some(Writable::Text(bytes)) => {
                into.extend_from_slice(bytes);
                Writable::Text(into)
            }
            _ => {
                if is_shown {
                    *into = super::values::label(vm, object).into_bytes();
                }
                Writable::Raw(into)
            }
        }
    }
}

/// A key that is kept to be shown.
#[derive(Clone)]
pub enum Shown {
    Null,
    Number(i64),
    Bytes(Vec<u8>),
}

impl Shown {
    pub fn of(writable: Writable) -> Self {
        match writable {
            Writable::Int(number) => Self::Number(number.into()),
            Writable::Long(number) => Self::Number(number),
            Writable::Text(bytes) | Writable::Raw(bytes) => Self::Bytes(bytes.to_vec()),
            _ => Self::Null,
        }
    }

    pub fn writable(&self) -> Writable<'_> {
        match self {
            Self::Null => Writable::Null,
            Self::Number(number) => Writable::Long(*number),
            Self::Bytes(bytes) => Writable::Text(bytes),
        }
    }
}

#[inline]
pub fn text_bytes(vm: &Vm, text: Ref) -> Result<&[u8]> {
    let array = vm.bytes(vm.get(text, CONTENT).object())?;
    Ok(&array[..array.len().min(vm.get(text, LENGTH).int() as usize)])
}

/// `Text.set(bytes, 0, length)`. An array that is too short is replaced by one of `capacity` bytes,
/// or else grows by half.
pub fn set_text(vm: &mut Vm, text: Ref, bytes: &[u8], capacity: Option<usize>) -> Result<()> {
    let array = vm.bytes_mut(vm.get(text, CONTENT).object())?;
    if let Some(room) = array.get_mut(..bytes.len()) {
        room.copy_from_slice(bytes);
    } else {
        let capacity = capacity.unwrap_or(array.len() + array.len() / 2).max(bytes.len());
        vm.reserve(capacity)?;
        let mut grown = Vec::with_capacity(capacity);
        grown.extend_from_slice(bytes);
        grown.resize(capacity, 0);
        let array = vm.new_bytes(grown);
        vm.set(text, CONTENT, array.into());
    }
    vm.set(text, LENGTH, (bytes.len() as i32).into());
    Ok(())
}

pub fn copy_text(vm: &mut Vm, text: Ref, from: &Text) -> Result<()> {
    set_text(vm, text, from.as_bytes(), Some(from.capacity()))
}

/// `readFields`, for a plain object.
#[inline]
pub fn fill(vm: &mut Vm, object: Ref, from: Writable) -> Result<()> {
    match from {
        Writable::Int(number) => vm.set(object, CONTENT, number.into()),
        Writable::Long(number) => vm.set(object, CONTENT, number.into()),
        Writable::Text(bytes) => set_text(vm, object, bytes, None)?,
        _ => {}
    }
    Ok(())
}

/// Fills a key and a value object from a line reader that has just been asked for a record.
#[inline]
pub fn fill_record(
    vm: &mut Vm,
    [key, value]: [Ref; 2],
    reader: &RecordReader,
    has_record: bool,
) -> Result<()> {
    if has_record {
        fill(vm, key, reader.get_current_key(&mut Silent))?;
        return copy_text(vm, value, reader.get_current_value(&mut Silent));
    }
    // A mapper that has kept the objects sees what the last attempt has done to them.
    if let RecordReader::Line(reader) = reader {
        let [.., pos] = reader.offsets();
        fill(vm, key, Writable::Long(pos))?;
        if reader.get_current_value(&mut Silent).get_length() == 0 {
            vm.set(value, LENGTH, 0.into());
        }
    }
    Ok(())
}

pub fn new_strings<S: AsRef<str>>(vm: &mut Vm, strings: impl IntoIterator<Item = S>) -> Value {
    let strings = strings.into_iter().map(|text| vm.new_str(text.as_ref()).into()).collect();
    vm.new_strings(strings).into()
}

pub fn strings(vm: &Vm, array: Value) -> Result<Vec<String>> {
    vm.values(array.object())?.iter().map(|text| vm.rust_string(text.object())).collect()
}

/// The part of a `byte[]` that three arguments name.
#[inline]
pub fn byte_range(vm: &mut Vm, args: &[Value]) -> Result<(Ref, std::ops::Range<usize>)> {
    let (array, offset, length) = (args[0].object(), args[1].int(), args[2].int());
    if offset < 0 || length < 0 || offset as usize + length as usize > vm.array_length(array)? {
        return Err(vm.throw_bare("java.lang.ArrayIndexOutOfBoundsException"));
    }
    Ok((array, offset as usize..offset as usize + length as usize))
}
