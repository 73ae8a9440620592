//! Writes values and numbers as a sentence or a table shows them.

use super::{Value, glyphs};

/// The characters of data that a sentence quotes.
const QUOTED: usize = 40;

pub fn show(value: &Value) -> String {
    match value {
        Value::Int(number) => grouped(*number),
        Value::Flag(flag) => flag.to_string(),
        Value::Text(text) => glyphs::visible(text.as_bytes(), usize::MAX),
        Value::Bytes(bytes) => format!("\"{}\"", glyphs::excerpt(bytes, QUOTED)),
    }
}

/// With commas from six digits on.
pub fn grouped(number: i64) -> String {
    let mut text = number.to_string();
    if number.unsigned_abs() >= 100_000 {
        let first_digit = usize::from(number < 0);
        for at in (first_digit + 1..=text.len() - 3).rev().step_by(3) {
            text.insert(at, ',');
        }
    }
    text
}

/// `71 B`, `1.5 KiB`, `128 MiB`.
pub fn size(bytes: u64) -> String {
    let power = (bytes.max(1).ilog2() / 10).min(5);
    let unit = ["B", "KiB", "MiB", "GiB", "TiB", "PiB"][power as usize];
    let amount = bytes as f64 / (1u64 << (10 * power)) as f64;
    format!("{} {unit}", (amount * 10.0).round() / 10.0)
}
