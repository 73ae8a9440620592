//! StringBuilder and StringBuffer.

use super::numbers::decimal_chars;
use super::{Natives, charge};
use crate::java::{Env, Ref, Result, Slot, Value, Vm};
use std::ops::Range;

const VALUE: Slot = Slot(0);
const COUNT: Slot = Slot(1);

pub const NATIVES: Natives = &[
    ("java.lang.StringBuilder.append(String)", append_string),
    ("java.lang.StringBuilder.append(char)", append_char),
    ("java.lang.StringBuilder.append(int)", append_int),
    ("java.lang.StringBuffer.append(String)", append_string),
    ("java.lang.StringBuffer.append(char)", append_char),
    ("java.lang.StringBuffer.append(int)", append_int),
    ("java.lang.AbstractStringBuilder.splice", |env, a| {
        let text = env.string(a[3].object())?;
        splice(env, a[0].object(), a[1].int() as usize..a[2].int() as usize, &text)?;
        Ok(Value::VOID)
    }),
    ("java.lang.AbstractStringBuilder.toString", |env, a| {
        let (array, count) = contents(env, a[0].object());
        charge(env, count)?;
        let text = env.char_array(array)?[..count].into();
        Ok(env.new_string_from(text).into())
    }),
    ("java.lang.AbstractStringBuilder.reverseText", |env, a| {
        let (array, count) = contents(env, a[0].object());
        charge(env, count)?;
        let chars = &mut env.char_array_mut(array)?[..count];
        chars.reverse();
        let mut at = 1;
        while at < count {
            if let (0xdc00..0xe000, 0xd800..0xdc00) = (chars[at - 1], chars[at]) {
                chars.swap(at - 1, at);
                at += 1;
            }
            at += 1;
        }
        Ok(Value::VOID)
    }),
];

fn contents(vm: &Vm, this: Ref) -> (Ref, usize) {
    (vm.get(this, VALUE).object(), vm.get(this, COUNT).int() as usize)
}

fn append_string(env: &mut Env, a: &[Value]) -> Result<Value> {
    if a[1].object().is_null() {
        return append(env, a[0], &b"null".map(u16::from));
    }
    let text = env.string(a[1].object())?;
    append(env, a[0], &text)
}

fn append_char(env: &mut Env, a: &[Value]) -> Result<Value> {
    append(env, a[0], &[a[1].char()])
}

fn append_int(env: &mut Env, a: &[Value]) -> Result<Value> {
    append(env, a[0], decimal_chars(a[1].int().into(), &mut [0; 20]))
}

fn append(vm: &mut Vm, this: Value, text: &[u16]) -> Result<Value> {
    let (_, count) = contents(vm, this.object());
    splice(vm, this.object(), count..count, text).map(|()| this)
}

fn splice(vm: &mut Vm, this: Ref, range: Range<usize>, text: &[u16]) -> Result<()> {
    let (mut array, count) = contents(vm, this);
    let new_count = count - range.len() + text.len();
    charge(vm, text.len() + count - range.end)?;
    let capacity = vm.char_array(array)?.len();
    if new_count > capacity {
        let capacity = new_count.max(2 * capacity + 2);
        vm.reserve(2 * capacity)?;
        let mut wider = vec![0; capacity];
        wider[..count].copy_from_slice(&vm.char_array(array)?[..count]);
        array = vm.new_chars(wider);
        vm.set(this, VALUE, array.into());
    }
    let chars = vm.char_array_mut(array)?;
    chars.copy_within(range.end..count, range.start + text.len());
    chars[range.start..][..text.len()].copy_from_slice(text);
    vm.set(this, COUNT, (new_count as i32).into());
    Ok(())
}
