//! The encodings besides UTF-8 that students' files have.
//!
//! build.rs takes the tables from `encoding_rs`. That library is not linked itself, because it
//! would bring its Japanese, Korean and Big5 tables too, which are a tenth of the page's download.

use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// GB18030's codes of two bytes, and those of four that stand for the basic plane.
const PAIRS: usize = 126 * 190;
const QUADS: usize = 39_420;
/// The number of the four-byte code for U+10000.
const FIRST_SUPPLEMENTARY: u32 = 189_000;

/// The pairs, the quads, and the 256 bytes of windows-1252. The file has each as the difference
/// from the one before, which compresses far better.
static TABLE: LazyLock<Vec<u16>> = LazyLock::new(|| {
    let (differences, _) = include_bytes!(concat!(env!("OUT_DIR"), "/encodings")).as_chunks();
    let add = |code: &mut u16, &difference| {
        *code = code.wrapping_add(u16::from_le_bytes(difference));
        Some(*code)
    };
    differences.iter().scan(0, add).collect()
});

/// The character of one code of two or four bytes.
pub fn gb18030_char(code: &[u8]) -> Option<char> {
    let offset = |byte: u8, first: u8| u32::from(byte - first);
    let index = match *code {
        [a @ 0x81..=0xfe, b @ (0x40..=0x7e | 0x80..=0xfe)] => {
            offset(a, 0x81) * 190 + offset(b, if b < 0x7f { 0x40 } else { 0x41 })
        }
        [a @ 0x81..=0xfe, b @ b'0'..=b'9', c @ 0x81..=0xfe, d @ b'0'..=b'9'] => {
            let number = (offset(a, 0x81) * 10 + offset(b, b'0')) * 126 + offset(c, 0x81);
            match number * 10 + offset(d, b'0') {
                number if number < QUADS as u32 => PAIRS as u32 + number,
                number => {
                    return char::from_u32(number.checked_sub(FIRST_SUPPLEMENTARY)? + 0x10000);
                }
            }
        }
        _ => return None,
    };
    char::from_u32(TABLE[index as usize].into())
}

pub fn gb18030_code(c: char) -> Option<Vec<u8>> {
    static INDEXES: LazyLock<FxHashMap<u32, u32>> = LazyLock::new(|| {
        (0..PAIRS + QUADS).rev().map(|index| (TABLE[index].into(), index as u32)).collect()
    });
    let number = match u32::from(c).checked_sub(0x10000) {
        Some(beyond) => FIRST_SUPPLEMENTARY + beyond,
        None => {
            let index = *INDEXES.get(&c.into())?;
            let (lead, trail) = ((index / 190) as u8, (index % 190) as u8);
            let Some(number) = index.checked_sub(PAIRS as u32) else {
                return Some(vec![0x81 + lead, trail + if trail < 0x3f { 0x40 } else { 0x41 }]);
            };
            number
        }
    };
    let digits = [number / 12_600, number / 1260 % 10, number / 10 % 126, number % 10];
    Some(
        digits
            .iter()
            .zip([0x81, b'0', 0x81, b'0'])
            .map(|(&digit, zero)| zero + digit as u8)
            .collect(),
    )
}

/// None if the bytes are not GB18030.
pub fn gb18030(mut bytes: &[u8]) -> Option<String> {
    let mut text = String::new();
    loop {
        text.push(match bytes {
            [] => return Some(text),
            [..0x80, ..] => char::from(*bytes.split_off_first()?),
            [_, b'0'..=b'9', ..] => gb18030_char(bytes.split_off(..4)?)?,
            _ => gb18030_char(bytes.split_off(..2)?)?,
        });
    }
}

pub fn windows_1252(bytes: &[u8]) -> String {
    let units = bytes.iter().map(|&byte| TABLE[PAIRS + QUADS + usize::from(byte)]);
    String::from_utf16_lossy(&Vec::from_iter(units))
}

/// `unit` gives the order of the bytes. An odd last byte is left out.
pub fn utf_16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    String::from_utf16_lossy(&Vec::from_iter(bytes.as_chunks().0.iter().copied().map(unit)))
}

/// UTF-8, or UTF-16 after its byte order mark.
pub fn unicode(bytes: &[u8]) -> String {
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf_16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf_16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8_lossy(rest).into_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gb18030_is_as_in_the_library() {
        let is_private = |c: &char| ('\u{e000}'..'\u{f900}').contains(c);
        let characters = ('\u{80}'..'\u{10100}').chain(['\u{10ffff}']).filter(|c| !is_private(c));
        for c in characters {
            let text = c.to_string();
            let code = encoding_rs::GB18030.encode(&text).0;
            assert_eq!(gb18030_code(c).as_deref(), Some(&*code), "{c:?}");
            assert_eq!(gb18030(&code), Some(text));
        }
        assert_eq!(
            [&b"\x81"[..], b"\x81\x7f", b"\x84\x31\xa5\x30"].map(gb18030),
            [None, None, None]
        );
    }
}
