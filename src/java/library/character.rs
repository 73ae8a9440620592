//! Character, with Unicode 13 as in JDK 17.

use super::Natives;
use crate::java::Value;
use regex_syntax::hir::{Class, HirKind};
use std::sync::LazyLock;

pub const NATIVES: Natives = &[
    ("java.lang.Character.getType", |_, a| Ok(i32::from(category(code(a))).into())),
    ("java.lang.Character.isDigit", |_, a| Ok((category(code(a)) == DIGIT).into())),
    ("java.lang.Character.isLetter", |_, a| Ok(matches!(category(code(a)), 1..=5).into())),
    ("java.lang.Character.isLetterOrDigit", |_, a| {
        Ok(matches!(category(code(a)), 1..=5 | DIGIT).into())
    }),
    ("java.lang.Character.isSpaceChar", |_, a| Ok(matches!(category(code(a)), 12..=14).into())),
    ("java.lang.Character.isWhitespace", |_, a| Ok(is_whitespace(code(a)).into())),
    ("java.lang.Character.isUpperCase", |_, a| Ok(has(code(a), char::is_uppercase).into())),
    ("java.lang.Character.isLowerCase", |_, a| Ok(has(code(a), char::is_lowercase).into())),
    ("java.lang.Character.isAlphabetic", |_, a| Ok(has(code(a), char::is_alphabetic).into())),
    ("java.lang.Character.toUpperCase", |_, a| Ok((to_upper(code(a)) as i32).into())),
    ("java.lang.Character.toLowerCase", |_, a| Ok((to_lower(code(a)) as i32).into())),
    ("java.lang.Character.digit", |_, a| {
        Ok(digit(code(a), a[1].int() as u32).map_or(-1, |digit| digit as i32).into())
    }),
];

/// The general categories, at the numbers that `Character.getType` gives them.
const CATEGORIES: [&str; 31] = [
    "", "Lu", "Ll", "Lt", "Lm", "Lo", "Mn", "Me", "Mc", "Nd", "Nl", "No", "Zs", "", "", "Cc", "Cf",
    "", "Co", "", "Pd", "Ps", "Pe", "Pc", "Po", "Sm", "Sc", "Sk", "So", "Pi", "Pf",
];
const DIGIT: u8 = 9;

/// First and last code point, and category, in order.
static RANGES: LazyLock<Vec<(u32, u32, u8)>> = LazyLock::new(|| {
    let mut ranges = vec![(0x2028, 0x2028, 13), (0x2029, 0x2029, 14), (0xd800, 0xdfff, 19)];
    for (number, name) in (0..).zip(CATEGORIES).filter(|(_, name)| !name.is_empty()) {
        let parsed = regex_syntax::parse(&format!(r"[\p{{{name}}}&&\p{{age=13.0}}]"));
        if let Ok(HirKind::Class(Class::Unicode(class))) = parsed.map(|hir| hir.into_kind()) {
            ranges.extend(class.iter().map(|r| (r.start().into(), r.end().into(), number)));
        }
    }
    ranges.sort_unstable();
    ranges
});

fn code(a: &[Value]) -> u32 {
    a[0].int() as u32
}

fn range_of(code: u32) -> Option<(u32, u32, u8)> {
    RANGES.get(RANGES.partition_point(|range| range.1 < code)).copied().filter(|r| r.0 <= code)
}

fn category(code: u32) -> u8 {
    match char::from_u32(code) {
        Some('A'..='Z') => 1,
        Some('a'..='z') => 2,
        Some('0'..='9') => DIGIT,
        Some(' ') => 12,
        _ => range_of(code).map_or(0, |range| range.2),
    }
}

fn assigned(code: u32) -> Option<char> {
    char::from_u32(code).filter(|c| c.is_ascii() || category(code) != 0)
}

fn has(code: u32, property: fn(char) -> bool) -> bool {
    assigned(code).is_some_and(property)
}

pub fn is_whitespace(code: u32) -> bool {
    matches!(code, 9..=13 | 28..=32 | 0x1680 | 0x2000..=0x2006 | 0x2008..=0x200a)
        || matches!(code, 0x2028 | 0x2029 | 0x205f | 0x3000)
}

fn only(mut mapped: impl ExactSizeIterator<Item = char>) -> Option<u32> {
    let first = (mapped.len() == 1).then(|| mapped.next())??;
    assigned(first.into()).map(u32::from)
}

pub fn to_upper(code: u32) -> u32 {
    match code {
        // Greek letters with an iota subscript have a single capital besides their longer one.
        0x1f80..=0x1faf => code | 8,
        0x1fb3 | 0x1fc3 | 0x1ff3 => code + 9,
        _ => assigned(code).and_then(|c| only(c.to_uppercase())).unwrap_or(code),
    }
}

pub fn to_lower(code: u32) -> u32 {
    match code {
        0x130 => 'i'.into(),
        _ => assigned(code).and_then(|c| only(c.to_lowercase())).unwrap_or(code),
    }
}

pub fn digit(code: u32, radix: u32) -> Option<u32> {
    let value = match code {
        0..128 => (code as u8 as char).to_digit(36)?,
        0xff21..=0xff3a => code - 0xff21 + 10,
        0xff41..=0xff5a => code - 0xff41 + 10,
        _ => (code - range_of(code).filter(|range| range.2 == DIGIT)?.0) % 10,
    };
    ((2..=36).contains(&radix) && value < radix).then_some(value)
}
