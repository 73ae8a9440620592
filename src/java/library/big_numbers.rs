//! BigInteger, and the parsing of BigDecimal, whose arithmetic is Java text.

use super::decimal::Rounding;
use super::numbers::bad_input;
use super::{ARITHMETIC, NUMBER_FORMAT, Natives, character, new_str};
use crate::java::{Env, Ref, Result, Slot, Value, Vm};
use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use num_traits::{Signed, Zero};

/// The heap does not see a number's size, so numbers are kept small enough not to matter.
const MOST_BITS: u64 = 1 << 20;

pub const NATIVES: Natives = &[
    ("java.math.BigInteger.$new(String,int)", parse_integer),
    ("java.math.BigInteger.$new(byte[])", |env, a| match env.bytes(a[0].object())? {
        [] => Err(env.throw(NUMBER_FORMAT, "Zero length BigInteger")),
        bytes => {
            let number = BigInt::from_signed_bytes_be(bytes);
            new(env, number)
        }
    }),
    ("java.math.BigInteger.valueOf", |env, a| new(env, a[0].long().into())),
    ("java.math.BigInteger.add", |env, a| binary(env, a, |a, b| a + b)),
    ("java.math.BigInteger.subtract", |env, a| binary(env, a, |a, b| a - b)),
    ("java.math.BigInteger.multiply", |env, a| binary(env, a, |a, b| a * b)),
    ("java.math.BigInteger.gcd", |env, a| binary(env, a, |a, b| a.gcd(b))),
    ("java.math.BigInteger.and", |env, a| binary(env, a, |a, b| a & b)),
    ("java.math.BigInteger.or", |env, a| binary(env, a, |a, b| a | b)),
    ("java.math.BigInteger.xor", |env, a| binary(env, a, |a, b| a ^ b)),
    ("java.math.BigInteger.remainder", |env, a| {
        divisor(env, a[1])?;
        binary(env, a, |a, b| a % b)
    }),
    ("java.math.BigInteger.divideRounding", divide),
    ("java.math.BigInteger.pow", |env, a| {
        let base = number(env, a[0])?;
        let exponent = u32::try_from(a[1].int());
        let exponent = exponent.map_err(|_| env.throw(ARITHMETIC, "Negative exponent"))?;
        check_size(env, base.bits().saturating_sub(1) * u64::from(exponent))?;
        new(env, base.pow(exponent))
    }),
    ("java.math.BigInteger.shiftLeft", |env, a| {
        let (number, by) = (number(env, a[0])?, a[1].int());
        check_size(env, by.max(0) as u64)?;
        new(env, if by < 0 { number >> by.unsigned_abs() } else { number << by.unsigned_abs() })
    }),
    ("java.math.BigInteger.compareTo", |env, a| {
        Ok((number(env, a[0])?.cmp(&number(env, a[1])?) as i32).into())
    }),
    ("java.math.BigInteger.signum", |env, a| Ok(signum(&number(env, a[0])?).into())),
    ("java.math.BigInteger.bitLength", |env, a| {
        let number = number(env, a[0])?;
        Ok((if number.is_negative() { !number } else { number }.bits() as i32).into())
    }),
    ("java.math.BigInteger.hashCode", |env, a| {
        let number = number(env, a[0])?;
        let words = number.iter_u32_digits().rev();
        let hash = words.fold(0i32, |hash, word| hash.wrapping_mul(31).wrapping_add(word as i32));
        Ok(hash.wrapping_mul(signum(&number)).into())
    }),
    ("java.math.BigInteger.longValue", |env, a| {
        let number = number(env, a[0])?;
        let low = number.iter_u64_digits().next().unwrap_or(0) as i64;
        Ok(low.wrapping_mul(signum(&number).into()).into())
    }),
    ("java.math.BigInteger.toByteArray", |env, a| {
        let bytes = number(env, a[0])?.to_signed_bytes_be();
        Ok(env.new_bytes(bytes).into())
    }),
    ("java.math.BigInteger.toString", |env, a| {
        let radix = if (2..=36).contains(&a[1].int()) { a[1].int() as u32 } else { 10 };
        let text = number(env, a[0])?.to_str_radix(radix);
        env.burn(text.len())?;
        new_str(env, &text)
    }),
    ("java.math.BigDecimal.parse", parse_decimal),
];

fn signum(number: &BigInt) -> i32 {
    i32::from(number.is_positive()) - i32::from(number.is_negative())
}

fn check_size(vm: &mut Vm, bits: u64) -> Result<()> {
    if bits > MOST_BITS {
        return Err(vm.unsupported(&format!("BigInteger of more than {MOST_BITS} bits")));
    }
    let words = (bits / 64) as usize;
    vm.burn(10 + words + words * words / 64)
}

fn number(vm: &mut Vm, object: Value) -> Result<BigInt> {
    let number = vm.payload::<BigInt>(vm.get(object.object(), Slot(0)).object())?.clone();
    check_size(vm, number.bits()).map(|()| number)
}

fn new(vm: &mut Vm, number: BigInt) -> Result<Value> {
    check_size(vm, number.bits())?;
    let class = vm.program().class("java.math.BigInteger");
    let class = class.ok_or_else(|| vm.unsupported("BigInteger"))?;
    let (object, payload) = (vm.new_object(class), vm.new_payload(number));
    vm.set(object, Slot(0), payload.into());
    Ok(object.into())
}

fn binary(vm: &mut Vm, a: &[Value], operator: fn(&BigInt, &BigInt) -> BigInt) -> Result<Value> {
    let result = operator(&number(vm, a[0])?, &number(vm, a[1])?);
    new(vm, result)
}

fn divisor(vm: &mut Vm, object: Value) -> Result<BigInt> {
    let divisor = Some(number(vm, object)?).filter(|divisor| !divisor.is_zero());
    divisor.ok_or_else(|| vm.throw(ARITHMETIC, "BigInteger divide by zero"))
}

fn divide(env: &mut Env, a: &[Value]) -> Result<Value> {
    let (dividend, divisor) = (number(env, a[0])?, divisor(env, a[1])?);
    let (quotient, rest) = dividend.div_rem(&divisor);
    if rest.is_zero() {
        return new(env, quotient);
    }
    let (sign, half) =
        (signum(&dividend) * signum(&divisor), (rest.abs() << 1u32).cmp(&divisor.abs()));
    match Rounding::from_ordinal(a[2].int()).moves_out(sign < 0, quotient.is_odd(), half) {
        Some(moves) => new(env, quotient + BigInt::from(sign * i32::from(moves))),
        None => Err(env.throw(ARITHMETIC, "Rounding necessary")),
    }
}

fn signed(text: &[u16]) -> (Sign, &[u16]) {
    match text {
        [0x2d, rest @ ..] => (Sign::Minus, rest),
        [0x2b, rest @ ..] | rest => (Sign::Plus, rest),
    }
}

fn digit(c: u16, radix: u32) -> Option<u8> {
    character::digit(c.into(), radix).map(|digit| digit as u8)
}

fn from_digits(vm: &mut Vm, sign: Sign, digits: &[u8], radix: u32) -> Result<Value> {
    check_size(vm, digits.len() as u64 * u64::from(radix.ilog2()))?;
    new(vm, BigInt::from_radix_be(sign, digits, radix).unwrap_or_default())
}

fn parse_integer(env: &mut Env, a: &[Value]) -> Result<Value> {
    let (text, radix) = (env.string(a[0].object())?, a[1].int() as u32);
    let (sign, chars) = signed(&text);
    let complaint = if !(2..=36).contains(&radix) {
        "Radix out of range"
    } else if chars.iter().any(|&c| c == 0x2b || c == 0x2d) {
        "Illegal embedded sign character"
    } else if chars.is_empty() {
        "Zero length BigInteger"
    } else {
        // The message names only the faulty group of as many digits as fit in an int.
        let zeros = chars.iter().take_while(|&&c| digit(c, radix) == Some(0)).count();
        let mut digits = Vec::new();
        for group in chars[zeros..].rchunks(i32::MAX.ilog(radix as i32) as usize).rev() {
            for &c in group {
                digits.push(digit(c, radix).ok_or_else(|| bad_input(env, group, radix as i32))?);
            }
        }
        return from_digits(env, sign, &digits, radix);
    };
    Err(env.throw(NUMBER_FORMAT, complaint))
}

fn parse_decimal(env: &mut Env, a: &[Value]) -> Result<Value> {
    let text = env.string(a[0].object())?;
    let (sign, chars) = signed(&text);
    let (mut digits, mut point, mut exponent) = (Vec::new(), None, 0);
    for (at, &c) in chars.iter().enumerate() {
        match (digit(c, 10), char::from_u32(c.into()).unwrap_or('?')) {
            (Some(digit), _) => digits.push(digit),
            (_, '.') if point.is_none() => point = Some(digits.len()),
            (_, '.') => {
                let message = "Character array contains more than one decimal point.";
                return Err(env.throw(NUMBER_FORMAT, message));
            }
            (_, 'e' | 'E') => {
                exponent = parse_exponent(env, a[0].object(), &chars[at + 1..])?;
                break;
            }
            (_, other) => {
                let message = if chars.len() <= 18 {
                    format!(
                        "Character {other} is neither a decimal digit number, decimal point, nor \"e\" notation exponential mark."
                    )
                } else {
                    "Character array is missing \"e\" notation exponential mark.".into()
                };
                return Err(env.throw(NUMBER_FORMAT, &message));
            }
        }
    }
    if chars.is_empty() && text.is_empty() {
        return Err(env.throw_bare(NUMBER_FORMAT));
    } else if digits.is_empty() {
        return Err(env.throw(NUMBER_FORMAT, "No digits found."));
    }
    let scale = point.map_or(0, |point| (digits.len() - point) as i32) - exponent;
    let digits = from_digits(env, sign, &digits, 10)?;
    env.pin(digits.object());
    let made =
        env.construct("java.math.BigDecimal", "<init>(BigInteger,int)", &[digits, scale.into()]);
    env.unpin(digits.object());
    Ok(made?.into())
}

fn parse_exponent(vm: &mut Vm, whole: Ref, text: &[u16]) -> Result<i32> {
    let (sign, chars) = signed(text);
    if chars.is_empty() {
        return Err(vm.throw_bare(NUMBER_FORMAT));
    } else if chars.len() > 8 {
        let text = vm.rust_string(whole)?;
        return Err(vm.unsupported(&format!("BigDecimal(\"{text}\")")));
    }
    let value = chars.iter().try_fold(0, |sum, &c| Some(10 * sum + i32::from(digit(c, 10)?)));
    let value = value.ok_or_else(|| vm.throw(NUMBER_FORMAT, "Not a digit."))?;
    Ok(if sign == Sign::Minus { -value } else { value })
}
