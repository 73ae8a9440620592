//! A quick way through `WritableComparator.compare`, which a sort calls some twenty times a pair.
//!
//! That method reads both keys into two objects that it keeps, and compares those. Most keys'
//! `readFields` only stores one value after another. Rust then stores the same values in the same
//! objects, and only the comparison itself runs in the VM.

use super::objects::{self, PlainClasses};
use crate::hadoop::io::writable::{Class, Writable};
use crate::java::{Callee, Chars, Fill, Ref, Slot, Value, Vm};

/// How a field is read.
#[derive(Clone, Copy)]
enum Read {
    Int,
    Long,
    Float,
    /// `readUTF`
    String,
    /// The field holds one of Hadoop's Writables, which reads itself.
    Writable,
}

pub struct KeyOrder {
    comparator: Ref,
    keys: [Ref; 2],
    fields: Vec<(Slot, Read)>,
    /// The keys' `compareTo`, or else the comparator's override of `compare`.
    pub method: Callee,
    is_overridden: bool,
}

impl KeyOrder {
    /// None if the comparator, or the keys' `readFields`, does anything else.
    pub fn of(vm: &Vm, comparator: Ref) -> Option<Self> {
        let program = vm.program();
        let base = program.class("org.apache.hadoop.io.WritableComparator")?;
        let class = Some(vm.class_of(comparator)).filter(|&it| program.is_subclass(it, base))?;
        let is_overridden = |method| program.implementation(class, method) != Some(method);
        let key = |name| Some(vm.get(comparator, program.field(base, name)?).object());
        let keys = [key("key1")?, key("key2")?];
        let key_class = vm.class_of(keys[0]);
        if is_overridden(program.method(base, "compare(byte[],int,int,byte[],int,int)")?)
            || keys.contains(&Ref::NULL)
            || vm.class_of(keys[1]) != key_class
        {
            return None;
        }
        let declared = |class, name| program.method(program.class(class)?, name);
        let read_fields = declared("org.apache.hadoop.io.Writable", "readFields")?;
        let field = |fill| {
            let (Fill::Assign(slot, method) | Fill::Delegate(slot, method)) = fill;
            let read = match (fill, program.method_name(method)) {
                (Fill::Assign(..), "readInt") => Read::Int,
                (Fill::Assign(..), "readLong" | "readDouble") => Read::Long,
                (Fill::Assign(..), "readFloat") => Read::Float,
                (Fill::Assign(..), "readUTF") => Read::String,
                (Fill::Delegate(..), "readFields") => Read::Writable,
                _ => return None,
            };
            Some((slot, read))
        };
        let fills = program.fills(program.implementation(key_class, read_fields)?)?;
        let fields = fills.into_iter().map(field).collect::<Option<_>>()?;
        let compare = program.method(base, "compare(WritableComparable,WritableComparable)")?;
        let is_overridden = is_overridden(compare);
        let method = if is_overridden {
            vm.callee(class, compare)
        } else {
            vm.callee(key_class, declared("java.lang.Comparable", "compareTo")?)
        };
        Some(Self { comparator, keys, fields, method: method.ok()?, is_overridden })
    }

    /// Reads both keys. None if their bytes do not fit, which the VM then has to find out too.
    #[inline(always)]
    pub fn read(&self, vm: &mut Vm, plain: &PlainClasses, serialized: [&[u8]; 2]) -> Option<()> {
        for (key, mut bytes) in self.keys.into_iter().zip(serialized) {
            for &(slot, read) in &self.fields {
                let value: Value = match read {
                    Read::Int => i32::from_be_bytes(take(&mut bytes)?).into(),
                    // A double's value is its bits.
                    Read::Long => i64::from_be_bytes(take(&mut bytes)?).into(),
                    Read::Float => f32::from_be_bytes(take(&mut bytes)?).into(),
                    Read::String => read_string(vm, &mut bytes)?.into(),
                    Read::Writable => {
                        read_writable(vm, plain, vm.get(key, slot).object(), &mut bytes)?;
                        continue;
                    }
                };
                vm.set(key, slot, value);
            }
        }
        Some(())
    }

    /// Gives `call` the arguments for `method`.
    #[inline(always)]
    pub fn with_args<T>(&self, call: impl FnOnce(&[Value]) -> T) -> T {
        let args = [self.comparator, self.keys[0], self.keys[1]].map(Value::from);
        call(&args[usize::from(!self.is_overridden)..])
    }
}

#[inline(always)]
fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

fn read_string(vm: &mut Vm, bytes: &mut &[u8]) -> Option<Ref> {
    let length = usize::from(u16::from_be_bytes(take(bytes)?));
    let chars: Chars = crate::java::library::decode_utf(bytes.split_off(..length)?).ok()?;
    Some(vm.new_string_from(chars))
}

fn read_writable(vm: &mut Vm, plain: &PlainClasses, object: Ref, bytes: &mut &[u8]) -> Option<()> {
    let writable = match plain.class_of(vm, object) {
        Class::Int => Writable::Int(i32::from_be_bytes(take(bytes)?)),
        Class::Long => Writable::Long(i64::from_be_bytes(take(bytes)?)),
        // A longer text has a length of several bytes.
        Class::Text => {
            let length = usize::try_from(i8::from_be_bytes(take(bytes)?)).ok()?;
            Writable::Text(bytes.split_off(..length)?)
        }
        _ => return None,
    };
    objects::fill(vm, object, writable).ok()
}
