//! Text to bytes and back. How many U+FFFD stand for bad bytes is as in the JDK, because students
//! often read GBK as UTF-8.

use super::{Natives, STRING_INDEX, charge, code_points, new_str, push_code_point, span};
use crate::i18n::encodings;
use crate::java::{Env, Result, Value};

#[derive(Clone, Copy, PartialEq)]
enum Charset {
    Utf8,
    Latin1,
    Ascii,
    Gbk,
    Gb2312,
    Gb18030,
    Utf16Be,
    Utf16Le,
    Utf16,
}
use Charset::*;

/// In the order of the numbers in Charset's Java text, each with its name and its aliases.
const CHARSETS: [(Charset, &str, &str); 9] = [
    (Utf8, "UTF-8", "utf8 unicode-1-1-utf-8"),
    (Latin1, "ISO-8859-1", "iso8859-1 iso8859_1 iso_8859_1 iso_8859-1 8859_1 latin1 l1 cp819"),
    (Ascii, "US-ASCII", "ascii us 646 iso646-us"),
    (Gbk, "GBK", "cp936 windows-936"),
    (Gb2312, "GB2312", "gb2312-80 gb2312-1980 euc-cn euccn euc_cn"),
    (Gb18030, "GB18030", "gb18030-2022"),
    (Utf16Be, "UTF-16BE", "utf_16be unicodebigunmarked"),
    (Utf16Le, "UTF-16LE", "utf_16le unicodelittleunmarked"),
    (Utf16, "UTF-16", "utf16 utf_16 unicode unicodebig"),
];
const REPLACEMENT: u32 = 0xfffd;

pub const NATIVES: Natives = &[
    ("java.nio.charset.Charset.name", |env, a| {
        let id = env.get(a[0].object(), crate::java::Slot(0));
        new_str(env, CHARSETS[id.int() as usize].1)
    }),
    ("java.nio.charset.Charset.find", |env, a| {
        let given = env.rust_string(a[0].object())?;
        let name = given.to_ascii_lowercase();
        let known = CHARSETS.iter().position(|(_, own, aliases)| {
            own.eq_ignore_ascii_case(&name) || aliases.split(' ').any(|alias| alias == name)
        });
        match known {
            Some(id) => Ok((id as i32).into()),
            None if super::lacks_member("charsets", &name) => {
                Err(env.unsupported(&format!("Charset {given}")))
            }
            None => Ok((-1).into()),
        }
    }),
    ("java.nio.charset.Charset.decode", decode),
    ("java.nio.charset.Charset.encode", encode),
    ("java.nio.charset.Charset.wholeLength", |env, a| {
        let bytes = &env.bytes(a[1].object())?[..a[2].int() as usize];
        let (charset, mut at) = byte_order(charset(a[0]), bytes);
        while let Step::Char(_, length) = step(charset, &bytes[at..]) {
            at += length;
        }
        Ok((at as i32).into())
    }),
];

fn charset(id: Value) -> Charset {
    CHARSETS[id.int() as usize].0
}

/// With the length of the byte-order mark.
fn byte_order(charset: Charset, bytes: &[u8]) -> (Charset, usize) {
    match (charset, bytes) {
        (Utf16, [0xff, 0xfe, ..]) => (Utf16Le, 2),
        (Utf16, [0xfe, 0xff, ..]) => (Utf16Be, 2),
        _ => (charset, 0),
    }
}

fn decode(env: &mut Env, a: &[Value]) -> Result<Value> {
    let (offset, count) = (a[2].int(), a[3].int());
    let bytes = env.bytes(a[1].object())?;
    let size = bytes.len();
    let Some(bytes) = span(offset, count, size).map(|range| &bytes[range]) else {
        let message = format!("offset {offset}, count {count}, length {size}");
        return Err(env.throw(STRING_INDEX, &message));
    };
    let (charset, mut at) = byte_order(charset(a[0]), bytes);
    let text = if charset == Utf8 && bytes.is_ascii() {
        bytes.iter().map(|&byte| u16::from(byte)).collect()
    } else {
        let mut chars = Vec::with_capacity(bytes.len());
        while at < bytes.len() {
            let (code, length) = match step(charset, &bytes[at..]) {
                Step::Char(code, length) => (code, length),
                Step::Incomplete => (REPLACEMENT, bytes.len() - at),
            };
            push_code_point(&mut chars, code);
            at += length;
        }
        chars.into()
    };
    charge(env, count as usize)?;
    Ok(env.new_string_from(text).into())
}

enum Step {
    /// A code point, and how many bytes it took.
    Char(u32, usize),
    Incomplete,
}

fn step(charset: Charset, bytes: &[u8]) -> Step {
    let Some(&first) = bytes.first() else { return Step::Incomplete };
    match charset {
        Utf16 | Utf16Be | Utf16Le => utf16_step(charset, bytes),
        _ if first < 128 || charset == Latin1 => Step::Char(first.into(), 1),
        Ascii => Step::Char(REPLACEMENT, 1),
        Utf8 => utf8_step(bytes),
        _ => chinese_step(charset, bytes),
    }
}

fn utf8_step(bytes: &[u8]) -> Step {
    // An encoded surrogate is one error in the JDK, and three in Rust.
    match bytes {
        [0xed, 0xa0..0xc0] => return Step::Incomplete,
        [0xed, 0xa0..0xc0, 0x80..0xc0, ..] => return Step::Char(REPLACEMENT, 3),
        [0xed, 0xa0..0xc0, ..] => return Step::Char(REPLACEMENT, 2),
        _ => {}
    }
    let start = &bytes[..bytes.len().min(4)];
    match start.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next()) {
        Some(c) => Step::Char(c.into(), c.len_utf8()),
        None => match str::from_utf8(start).err().and_then(|error| error.error_len()) {
            Some(length) => Step::Char(REPLACEMENT, length),
            None => Step::Incomplete,
        },
    }
}

fn utf16_step(charset: Charset, bytes: &[u8]) -> Step {
    let read = if charset == Utf16Le { u16::from_le_bytes } else { u16::from_be_bytes };
    let unit = |at: usize| Some(u32::from(read([*bytes.get(at)?, *bytes.get(at + 1)?])));
    match (unit(0), unit(2)) {
        (None, _) | (Some(0xd800..0xdc00), None) => Step::Incomplete,
        (Some(high @ 0xd800..0xdc00), Some(low @ 0xdc00..0xe000)) => {
            Step::Char(0x10000 + ((high - 0xd800) << 10) + low - 0xdc00, 4)
        }
        (Some(0xd800..0xdc00), _) => Step::Char(REPLACEMENT, 4),
        (Some(0xdc00..0xe000), _) => Step::Char(REPLACEMENT, 2),
        (Some(unit), _) => Step::Char(unit, 2),
    }
}

/// Where the JDK's tables differ from the web's GB18030: first and last pair of bytes, and the
/// first of their code points. U+FFFD means that the pairs stand for nothing.
const GBK_DIFFERENCES: &[(u16, u16, u16)] = &[
    (0xa3a0, 0xa3a0, 0xe5e5),
    (0xa6d9, 0xa6df, 0xe78d),
    (0xa6ec, 0xa6ed, 0xe794),
    (0xa6f3, 0xa6f3, 0xe796),
    (0xa892, 0xa892, 0x2641),
    (0xa8bc, 0xa8bc, 0xe7c7),
    (0xa8bf, 0xa8bf, 0xe7c8),
    (0xa989, 0xa995, 0xe7e7),
    (0xfe50, 0xfe50, 0xe815),
    (0xfe54, 0xfe6b, 0xe819),
    (0xfe6d, 0xfe75, 0xe832),
    (0xfe77, 0xfe7e, 0xe83c),
    (0xfe80, 0xfe90, 0xe844),
    (0xfe92, 0xfea0, 0xe856),
];
const GB2312_DIFFERENCES: &[(u16, u16, u16)] = &[
    (0xa1a4, 0xa1a4, 0x30fb),
    (0xa1aa, 0xa1aa, 0x2015),
    (0xa2a1, 0xa2aa, 0xfffd),
    (0xa2e3, 0xa2e3, 0xfffd),
    (0xa6d9, 0xa6f5, 0xfffd),
    (0xa8bb, 0xa8c0, 0xfffd),
];
const GB18030_DIFFERENCES: &[(u16, u16, u16)] = &[(0xa3a0, 0xa3a0, 0xe5e5)];

fn differences(charset: Charset) -> &'static [(u16, u16, u16)] {
    match charset {
        Gbk => GBK_DIFFERENCES,
        Gb2312 => GB2312_DIFFERENCES,
        _ => GB18030_DIFFERENCES,
    }
}

fn web_gb18030(bytes: &[u8]) -> Option<u32> {
    encodings::gb18030_char(bytes).map(u32::from)
}

fn is_lead(charset: Charset, byte: u8) -> bool {
    match charset {
        Gb2312 => matches!(byte, 0xa1..=0xa9 | 0xb0..=0xf7),
        _ => matches!(byte, 0x81..=0xfe),
    }
}

fn chinese_pair(charset: Charset, pair: [u8; 2]) -> Option<u32> {
    if !is_lead(charset, pair[0]) || charset == Gb2312 && pair[1] < 0xa1 {
        return None;
    }
    let number = u16::from_be_bytes(pair);
    match differences(charset).iter().find(|row| (row.0..=row.1).contains(&number)) {
        Some(&(_, _, 0xfffd)) => None,
        Some(&(first, _, code)) => Some(u32::from(code + (number - first))),
        None => web_gb18030(&pair).filter(|code| charset != Gb2312 || code >> 12 != 0xe),
    }
}

fn chinese_step(charset: Charset, bytes: &[u8]) -> Step {
    let bad = |length| Step::Char(REPLACEMENT, length);
    match (charset, bytes) {
        (Gb18030, [0x80 | 0xff, ..]) => bad(1),
        (Gb18030, [_, b'0'..=b'9', 0x81..=0xfe, b'0'..=b'9', ..]) => {
            Step::Char(web_gb18030(&bytes[..4]).unwrap_or(REPLACEMENT), 4)
        }
        (Gb18030, [_, b'0'..=b'9', 0x81..=0xfe, _, ..]) => bad(4),
        (Gb18030, [_, b'0'..=b'9', _, _, ..]) => bad(3),
        (Gb18030, [_, b'0'..=b'9', ..]) => Step::Incomplete,
        (_, &[first, second, ..]) => match chinese_pair(charset, [first, second]) {
            Some(code) => Step::Char(code, 2),
            None if charset == Gb18030 => bad(if second < b'0' { 1 } else { 2 }),
            None if !is_lead(charset, first) || is_lead(charset, second) || second < 128 => bad(1),
            None => bad(2),
        },
        _ => Step::Incomplete,
    }
}

fn encode_chinese(charset: Charset, c: char, bytes: &mut Vec<u8>) {
    let code = u32::from(c);
    let listed = differences(charset).iter().find_map(|&(first, last, start)| {
        let offset = u16::try_from(code.checked_sub(start.into())?).ok()?;
        (start != 0xfffd && offset <= last - first).then(|| (first + offset).to_be_bytes())
    });
    match (listed, encodings::gb18030_code(c).as_deref()) {
        (Some(pair), _) => bytes.extend(pair),
        (_, Some(&[a, b])) if chinese_pair(charset, [a, b]) == Some(code) => bytes.extend([a, b]),
        (_, Some(other)) if charset == Gb18030 => bytes.extend(other),
        _ => bytes.push(b'?'),
    }
}

fn encode(env: &mut Env, a: &[Value]) -> Result<Value> {
    let (charset, text) = (charset(a[0]), env.chars(a[1].object())?);
    let mut bytes = Vec::with_capacity(text.len());
    if charset == Utf16 && !text.is_empty() {
        bytes.extend([0xfe, 0xff]);
    }
    for (code, _) in code_points(text) {
        match (charset, char::from_u32(code)) {
            (Utf16 | Utf16Be | Utf16Le, c) => {
                let write = if charset == Utf16Le { u16::to_le_bytes } else { u16::to_be_bytes };
                let c = c.unwrap_or(char::REPLACEMENT_CHARACTER);
                bytes.extend(c.encode_utf16(&mut [0; 2]).iter().flat_map(|&unit| write(unit)));
            }
            _ if code < 128 || charset == Latin1 && code < 256 => bytes.push(code as u8),
            (Utf8, Some(c)) => bytes.extend(c.encode_utf8(&mut [0; 4]).bytes()),
            (Gbk | Gb2312 | Gb18030, Some(c)) => encode_chinese(charset, c, &mut bytes),
            _ => bytes.push(b'?'),
        }
    }
    charge(env, bytes.len())?;
    Ok(env.new_bytes(bytes).into())
}
