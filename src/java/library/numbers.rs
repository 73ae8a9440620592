//! The boxes: parsing, printing and bits.

use super::decimal::Decimal;
use super::string::trimmed;
use super::{NUMBER_FORMAT, Natives, character, charge, new_str, new_string};
use crate::java::{Env, Result, Stop, Value, Vm};
use std::cmp::Ordering;
use std::str::FromStr;

pub const NATIVES: Natives = &[
    ("java.lang.Integer.parseInt", |env, a| Ok((parse_integer(env, a, 32)? as i32).into())),
    ("java.lang.Long.parseLong", |env, a| Ok(parse_integer(env, a, 64)?.into())),
    ("java.lang.Double.parseDouble", |env, a| Ok(parse_float::<f64>(env, a)?.into())),
    ("java.lang.Float.parseFloat", |env, a| Ok(parse_float::<f32>(env, a)?.into())),
    ("java.lang.String.valueOf(int)", |env, a| {
        new_string(env, decimal_chars(a[0].int().into(), &mut [0; 20]))
    }),
    ("java.lang.String.valueOf(long)", |env, a| {
        new_string(env, decimal_chars(a[0].long(), &mut [0; 20]))
    }),
    ("java.lang.String.valueOf(double)", |env, a| new_str(env, &double_to_string(a[0].double()))),
    ("java.lang.String.valueOf(float)", |env, a| new_str(env, &float_to_string(a[0].float()))),
    ("java.lang.Long.toUnsignedString", |env, a| {
        let radix = if (2..=36).contains(&a[1].int()) { a[1].int() as u32 } else { 10 };
        new_str(env, &num_bigint::BigUint::from(a[0].long() as u64).to_str_radix(radix))
    }),
    ("java.lang.Long.bitCount", |_, a| Ok((a[0].long().count_ones() as i32).into())),
    ("java.lang.Long.numberOfLeadingZeros", |_, a| Ok((a[0].long().leading_zeros() as i32).into())),
    ("java.lang.Long.reverse", |_, a| Ok(a[0].long().reverse_bits().into())),
    ("java.lang.Long.reverseBytes", |_, a| Ok(a[0].long().swap_bytes().into())),
    ("java.lang.Double.compare", |_, a| {
        Ok((compare_doubles(a[0].double(), a[1].double()) as i32).into())
    }),
    ("java.lang.Double.doubleToRawLongBits", |_, a| Ok((a[0].double().to_bits() as i64).into())),
    ("java.lang.Double.longBitsToDouble", |_, a| Ok(f64::from_bits(a[0].long() as u64).into())),
    ("java.lang.Float.floatToRawIntBits", |_, a| Ok((a[0].float().to_bits() as i32).into())),
    ("java.lang.Float.intBitsToFloat", |_, a| Ok(f32::from_bits(a[0].int() as u32).into())),
];

/// Every NaN is the greatest, and -0.0 is below 0.0.
pub fn compare_doubles(a: f64, b: f64) -> Ordering {
    if a.is_nan() || b.is_nan() { a.is_nan().cmp(&b.is_nan()) } else { a.total_cmp(&b) }
}

pub fn decimal_chars(number: i64, buffer: &mut [u16; 20]) -> &[u16] {
    let (mut rest, mut at) = (number.unsigned_abs(), buffer.len());
    while rest > 0 || at == buffer.len() {
        at -= 1;
        buffer[at] = u16::from(b'0') + (rest % 10) as u16;
        rest /= 10;
    }
    if number < 0 {
        at -= 1;
        buffer[at] = b'-'.into();
    }
    &buffer[at..]
}

pub fn double_to_string(value: f64) -> String {
    float_text(value, || Decimal::of_double(value, true))
}

pub fn float_to_string(value: f32) -> String {
    float_text(value.into(), || Decimal::of_float(value))
}

fn float_text(value: f64, digits: impl FnOnce() -> Decimal) -> String {
    let sign = if value.is_sign_negative() { "-" } else { "" };
    if value.is_nan() {
        return "NaN".into();
    } else if value.is_infinite() {
        return format!("{sign}Infinity");
    }
    let mut decimal = digits();
    let exponent = if value == 0.0 || (-2..8).contains(&decimal.point) {
        String::new()
    } else {
        format!("E{}", std::mem::replace(&mut decimal.point, 1) - 1)
    };
    format!("{sign}{}.{}{exponent}", decimal.whole(1), decimal.fraction(1))
}

pub fn bad_input(vm: &mut Vm, text: &[u16], radix: i32) -> Stop {
    let under = if radix == 10 { String::new() } else { format!(" under radix {radix}") };
    let text = String::from_utf16_lossy(text);
    vm.throw(NUMBER_FORMAT, &format!("For input string: \"{text}\"{under}"))
}

fn parse_integer(env: &mut Env, a: &[Value], bits: u32) -> Result<i64> {
    if a[0].object().is_null() {
        return Err(env.throw(NUMBER_FORMAT, "Cannot parse null string"));
    }
    let radix = a.get(1).map_or(10, |radix| radix.int());
    if !(2..=36).contains(&radix) {
        let how = if radix < 2 { "less than Character.MIN" } else { "greater than Character.MAX" };
        return Err(env.throw(NUMBER_FORMAT, &format!("radix {radix} {how}_RADIX")));
    }
    let text = env.string(a[0].object())?;
    let negative = text.first() == Some(&b'-'.into());
    let digits = &text[usize::from(negative || text.first() == Some(&b'+'.into()))..];
    let magnitude = digits.iter().try_fold(0u64, |sum, &c| {
        sum.checked_mul(radix as u64)?.checked_add(character::digit(c.into(), radix as u32)?.into())
    });
    match magnitude.filter(|&m| !digits.is_empty() && m < (1 << (bits - 1)) + u64::from(negative)) {
        Some(magnitude) if negative => Ok((magnitude as i64).wrapping_neg()),
        Some(magnitude) => Ok(magnitude as i64),
        None => Err(bad_input(env, &text, radix)),
    }
}

fn parse_float<T: FromStr>(env: &mut Env, a: &[Value]) -> Result<T> {
    let chars = env.string(a[0].object())?;
    let chars = &chars[trimmed(&chars)];
    charge(env, chars.len())?;
    let text = String::from_utf16_lossy(chars);
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(&text);
    let number = match unsigned.as_bytes() {
        b"NaN" | b"Infinity" => &text,
        [b'0', b'x' | b'X', ..] if unsigned.contains(['p', 'P']) => {
            return Err(env.unsupported(&format!("parseDouble(\"{text}\")")));
        }
        [b'0'..=b'9' | b'.', ..] => text.strip_suffix(['f', 'F', 'd', 'D']).unwrap_or(&text),
        _ => "",
    };
    number.parse().map_err(|_| {
        let start = unsigned.bytes().take_while(|&c| c == b'.' || c.is_ascii_digit());
        if text.is_empty() {
            env.throw(NUMBER_FORMAT, "empty String")
        } else if start.filter(|&c| c == b'.').count() > 1 {
            env.throw(NUMBER_FORMAT, "multiple points")
        } else {
            bad_input(env, chars, 10)
        }
    })
}
