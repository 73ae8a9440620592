//! The bytes of DataInput and DataOutput: big-endian numbers and modified UTF-8.

use super::{Natives, charge, span};
use crate::java::{Chars, Env, Result, Value};

const MALFORMED: &str = "java.io.UTFDataFormatException";

pub const NATIVES: Natives = &[
    ("java.io.Wire.put", |env, a| {
        let (offset, length) = (a[1].int() as usize, a[2].int() as usize);
        let bytes = &mut env.bytes_mut(a[0].object())?[offset..][..length];
        bytes.copy_from_slice(&a[3].long().to_be_bytes()[8 - length..]);
        Ok(Value::VOID)
    }),
    ("java.io.Wire.get", |env, a| {
        let bytes = part(env, a)?;
        Ok(bytes.iter().fold(0, |number, &byte| number << 8 | i64::from(byte)).into())
    }),
    ("java.io.Wire.encode", encode),
    ("java.io.Wire.decode", |env, a| match decode_utf(part(env, a)?) {
        Ok(chars) => charge(env, chars.len()).map(|()| env.new_string_from(chars).into()),
        Err(message) => Err(env.throw(MALFORMED, &message)),
    }),
];

/// The part of a `byte[]` that three arguments name.
fn part<'a>(env: &'a Env, a: &[Value]) -> Result<&'a [u8]> {
    let bytes = env.bytes(a[0].object())?;
    let range = span(a[1].int(), a[2].int(), bytes.len());
    Ok(&bytes[range.ok_or_else(|| env.unsupported("DataInputBuffer.reset"))?])
}

fn encode(env: &mut Env, a: &[Value]) -> Result<Value> {
    let text = env.string(a[0].object())?;
    let mut bytes = Vec::with_capacity(text.len() + 2);
    bytes.extend([0, 0]);
    let tail = |bits: u16| 0x80 | (bits & 0x3f) as u8;
    for &c in text.iter() {
        match c {
            1..0x80 => bytes.push(c as u8),
            0 | 0x80..0x800 => bytes.extend([0xc0 | (c >> 6) as u8, tail(c)]),
            _ => bytes.extend([0xe0 | (c >> 12) as u8, tail(c >> 6), tail(c)]),
        }
    }
    charge(env, bytes.len())?;
    let Ok(length) = u16::try_from(bytes.len() - 2) else {
        let [head, end] = [&text[..8], &text[text.len() - 8..]].map(String::from_utf16_lossy);
        let message =
            format!("encoded string ({head}...{end}) too long: {} bytes", bytes.len() - 2);
        return Err(env.throw(MALFORMED, &message));
    };
    bytes[..2].copy_from_slice(&length.to_be_bytes());
    Ok(env.new_bytes(bytes).into())
}

/// What `readUTF` makes of the bytes after their count, or else the message of its exception.
pub fn decode_utf(bytes: &[u8]) -> std::result::Result<Chars, String> {
    if bytes.is_ascii() {
        return Ok(Chars::converted(bytes, bytes.len(), u16::from));
    }
    let (mut chars, mut at) = (Vec::with_capacity(bytes.len()), 0);
    let around = |at| Err(format!("malformed input around byte {at}"));
    while let Some(&first) = bytes.get(at) {
        let (bits, more) = match first >> 4 {
            0..8 => (first, 0),
            12 | 13 => (first & 0x1f, 1),
            14 => (first & 0x0f, 2),
            _ => return around(at),
        };
        let Some(tail) = bytes.get(at + 1..at + 1 + more) else {
            return Err("malformed input: partial character at end".into());
        };
        if tail.iter().any(|byte| byte & 0xc0 != 0x80) {
            return around(at + 2);
        }
        chars.push(tail.iter().fold(u16::from(bits), |c, byte| c << 6 | u16::from(byte & 0x3f)));
        at += 1 + more;
    }
    Ok(chars.into())
}
