//! The hot methods of `Text` and `WritableComparator`.

use crate::hadoop::io::text;
use crate::hadoop::io::writable::Writable;
use crate::hadoop::program::objects::{CONTENT, LENGTH, byte_range, text_bytes};
use crate::java::{Bytes, Chars, Env, Native, Result, Value};

pub const NATIVES: &[(&str, Native)] = &[
    ("org.apache.hadoop.io.Text.set(String)", set),
    ("org.apache.hadoop.io.Text.toString", to_string),
    ("org.apache.hadoop.io.WritableComparator.compareBytes", compare_bytes),
    ("org.apache.hadoop.io.WritableComparator.hashBytes", hash_bytes),
];

/// The text takes over the encoder's array, which starts a tenth longer than the string.
fn set(env: &mut Env, args: &[Value]) -> Result<Value> {
    let chars = env.chars(args[1].object())?;
    let (count, mut capacity) = (chars.len(), (chars.len() as f32 * 1.1) as usize);
    let (length, bytes) = if chars.iter().fold(0, |all, unit| all | unit) < 0x80 {
        (count, Bytes::converted(chars, capacity, |unit| unit as u8))
    } else {
        let decoded = char::decode_utf16(chars.iter().copied()).map(|it| it.unwrap_or('?'));
        let text = String::from_iter(decoded);
        while capacity < text.len() {
            capacity = 2 * capacity + 1;
        }
        (text.len(), Bytes::converted(text.as_bytes(), capacity, |byte| byte))
    };
    env.burn(count)?;
    let array = env.new_bytes(bytes);
    env.set(args[0].object(), CONTENT, array.into());
    env.set(args[0].object(), LENGTH, (length as i32).into());
    Ok(Value::VOID)
}

fn to_string(env: &mut Env, args: &[Value]) -> Result<Value> {
    let bytes = text_bytes(env, args[0].object())?;
    let chars = match bytes.is_ascii() {
        true => Chars::converted(bytes, bytes.len(), u16::from),
        false => text::to_string(bytes).encode_utf16().collect(),
    };
    env.burn(chars.len() / 8)?;
    Ok(env.new_string_from(chars).into())
}

fn compare_bytes(env: &mut Env, args: &[Value]) -> Result<Value> {
    let ((a, in_a), (b, in_b)) = (byte_range(env, args)?, byte_range(env, &args[3..])?);
    env.burn(in_a.len() / 8)?;
    let (a, b) = (&env.bytes(a)?[in_a], &env.bytes(b)?[in_b]);
    let difference =
        a.iter().zip(b).find(|(a, b)| a != b).map(|(&a, &b)| i32::from(a) - i32::from(b));
    Ok(difference.unwrap_or(a.len() as i32 - b.len() as i32).into())
}

fn hash_bytes(env: &mut Env, args: &[Value]) -> Result<Value> {
    let (array, range) = byte_range(env, args)?;
    env.burn(range.len() / 8)?;
    Ok(Writable::Text(&env.bytes(array)?[range]).hash_code().into())
}
