//! String.format, printf and the digits of DecimalFormat.

use super::decimal::{Decimal, Rounding};
use super::string::with_case;
use super::{ARITHMETIC, Natives, new_str, new_string, push_code_point};
use crate::java::{Env, Prim, Ref, Result, Slot, Stop, Value};
use std::cmp::Ordering;

pub const NATIVES: Natives = &[
    ("java.lang.String.format", |env, a| {
        let mut out = Vec::new();
        format(env, a[0].object(), a[1].object(), &mut out)?;
        new_string(env, &out)
    }),
    ("java.util.Formats.print", |env, a| {
        let mut out = Vec::new();
        let result = format(env, a[1].object(), a[2].object(), &mut out);
        let thrown = match result {
            Ok(()) => None,
            Err(Stop::Throw(thrown)) => Some(thrown),
            Err(stop) => return Err(stop),
        };
        thrown.inspect(|&thrown| env.pin(thrown));
        let text = new_string(env, &out)?;
        let printed = env.call_named(a[0].object(), "print(String)", &[text]);
        thrown.inspect(|&thrown| env.unpin(thrown));
        thrown.map_or(printed, |thrown| Err(Stop::Throw(thrown)))
    }),
    ("java.text.DecimalFormat.digits", decimal_format),
];

fn grouped(digits: &str, size: usize) -> String {
    let groups = digits.as_bytes().rchunks(size).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

fn decimal_format(env: &mut Env, a: &[Value]) -> Result<Value> {
    let [min_integer, min_fraction, max_fraction, grouping, groups] =
        [0, 1, 2, 3, 4].map(|slot| env.get(a[0].object(), Slot(slot)).int());
    let (number, mode) = (a[2].double(), Rounding::from_ordinal(a[4].int()));
    let rounded = if a[1].object().is_null() {
        // A tie in the printed digits is decided by the binary value.
        let tie = |printed: &Decimal| Decimal::exactly(number).digits.cmp(&printed.digits);
        Decimal::of_double(number, true).rounded(max_fraction, mode, number < 0.0, tie)
    } else {
        let text = env.rust_string(a[1].object())?;
        Decimal::parse(&text)
            .rounded(max_fraction, mode, text.starts_with('-'), |_| Ordering::Equal)
    };
    let Some(decimal) = rounded else {
        let message =
            "Rounding needed with the rounding mode being set to RoundingMode.UNNECESSARY";
        return Err(env.throw(ARITHMETIC, message));
    };
    if min_integer.max(min_fraction).max(decimal.point.abs()) > 340 {
        return Err(env.unsupported("DecimalFormat with more than 340 digits"));
    }
    let (whole, fraction) = (decimal.whole(min_integer), decimal.fraction(min_fraction));
    let mut text = whole[whole.len().saturating_sub(a[3].int() as usize)..].to_string();
    if text.is_empty() && fraction.is_empty() {
        text.push('0');
    } else if groups != 0 && grouping > 0 {
        text = grouped(&text, grouping as usize);
    }
    if a[5].bool() || !fraction.is_empty() {
        text.push('.');
    }
    new_str(env, &(text + &fraction))
}

struct Specifier {
    /// From the `%` to the conversion.
    text: String,
    index: Option<usize>,
    flags: String,
    width: Option<usize>,
    precision: Option<usize>,
    conversion: char,
}

enum Piece<'a> {
    Literal(&'a [u16]),
    Specifier(Specifier),
}

fn fail(env: &mut Env, class: &str, message: &str) -> Stop {
    env.throw(&format!("java.util.{class}Exception"), message)
}

/// The whole format is checked before any argument is looked at.
fn format(env: &mut Env, format: Ref, arguments: Ref, out: &mut Vec<u16>) -> Result<()> {
    let format = env.string(format)?;
    let (mut pieces, mut rest) = (Vec::new(), &format[..]);
    while let Some(at) = rest.iter().position(|&c| c == u16::from(b'%')) {
        let specifier = Specifier::parse(env, &rest[at + 1..])?;
        let after = at + specifier.text.len();
        pieces.extend([Piece::Literal(&rest[..at]), Piece::Specifier(specifier)]);
        rest = &rest[after..];
    }
    pieces.push(Piece::Literal(rest));
    env.burn(20 * pieces.len())?;
    let (mut next, mut last) = (0, None);
    for piece in pieces {
        let specifier = match piece {
            Piece::Literal(text) => {
                out.extend_from_slice(text);
                continue;
            }
            Piece::Specifier(specifier) => specifier,
        };
        let mut argument = Ref::NULL;
        if !matches!(specifier.conversion, 'n' | '%') {
            if !specifier.has('<') {
                next += usize::from(specifier.index.is_none());
                last = Some(specifier.index.unwrap_or(next) - 1);
            }
            let found = match last {
                Some(at) if !arguments.is_null() => env.values(arguments)?.get(at).copied(),
                _ => last.map(|_| Value::NULL),
            };
            let missing = format!("Format specifier '{}'", specifier.text);
            argument = found.ok_or_else(|| fail(env, "MissingFormatArgument", &missing))?.object();
        }
        let width = specifier.width.unwrap_or(0);
        env.reserve(2 * (out.len() + width + specifier.precision.unwrap_or(0)))?;
        let mut text = specifier.convert(env, argument)?;
        if specifier.conversion.is_ascii_uppercase() {
            text = with_case(&text, true);
        }
        let padding = std::iter::repeat_n(u16::from(b' '), width.saturating_sub(text.len()));
        if specifier.has('-') {
            out.extend(text.into_iter().chain(padding));
        } else {
            out.extend(padding.chain(text));
        }
    }
    Ok(())
}

fn take_number(rest: &mut &str) -> Option<usize> {
    let (digits, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    *rest = after;
    (!digits.is_empty()).then(|| digits.parse().unwrap_or(usize::MAX))
}

impl Specifier {
    fn parse(env: &mut Env, after_percent: &[u16]) -> Result<Self> {
        let is_last = |&c: &u16| c > 127 || c == 37 || (c as u8).is_ascii_alphabetic();
        let length =
            after_percent.iter().position(is_last).map_or(after_percent.len(), |at| at + 1);
        let body = String::from_utf16_lossy(&after_percent[..length]);
        let mut rest = &body[..];
        let index = take_number(&mut rest).filter(|_| rest.starts_with('$'));
        rest = if index.is_some() { &rest[1..] } else { &body };
        let after_flags = rest.trim_start_matches(['-', '#', '+', ' ', '0', ',', '(', '<']);
        let flags = rest[..rest.len() - after_flags.len()].to_string();
        rest = after_flags;
        let width = take_number(&mut rest);
        let mut precision = None;
        if let Some(mut digits) = rest.strip_prefix('.') {
            precision = take_number(&mut digits);
            rest = if precision.is_some() { digits } else { rest };
        }
        let conversion = match rest.as_bytes() {
            &[c] if c == b'%' || c.is_ascii_alphabetic() => char::from(c),
            _ => {
                let message = format!("Conversion = '{}'", body.chars().next().unwrap_or('%'));
                return Err(fail(env, "UnknownFormatConversion", &message));
            }
        };
        let text = format!("%{body}");
        let specifier = Self { text, index, flags, width, precision, conversion };
        specifier.check(env).map(|()| specifier)
    }

    fn has(&self, flag: char) -> bool {
        self.flags.contains(flag)
    }

    fn check(&self, env: &mut Env) -> Result<()> {
        let (allowed, takes_precision) = match self.conversion {
            's' | 'S' | 'b' | 'B' | 'h' | 'H' => ("-<", true),
            'c' | 'C' | '%' => ("-<", false),
            'd' => ("-+ 0,(<", false),
            'o' | 'x' | 'X' => ("-#0<", false),
            'f' => ("-#+ 0,(<", true),
            'e' | 'E' => ("-#+ 0(<", true),
            'n' => ("", false),
            'g' | 'G' | 'a' | 'A' | 't' | 'T' => return Err(self.refuse(env)),
            other => {
                return Err(fail(
                    env,
                    "UnknownFormatConversion",
                    &format!("Conversion = '{other}'"),
                ));
            }
        };
        let stray: Vec<char> = self.flags.chars().filter(|&flag| !allowed.contains(flag)).collect();
        let odd = self.flags.chars().any(|flag| self.flags.matches(flag).count() > 1)
            || self.has('+') && self.has(' ')
            || self.has('-') && self.has('0')
            || self.index == Some(0)
            || self.width.max(self.precision) > Some(1 << 28)
            || self.conversion == 'n' && self.width.is_some();
        let lacks_width = self.width.is_none() && (self.has('-') || self.has('0'));
        let stray_precision = self.precision.filter(|_| !takes_precision);
        // Which complaint the JDK makes first is not modelled, so two at once are refused.
        match (odd, &stray[..], lacks_width, stray_precision) {
            (false, [], false, None) => Ok(()),
            (false, [], true, None) => Err(fail(env, "MissingFormatWidth", &self.text)),
            (false, [], false, Some(n)) => Err(fail(env, "IllegalFormatPrecision", &n.to_string())),
            (false, [flag], false, None) if "sdbc".contains(self.conversion) && *flag != '#' => {
                let message = format!("Conversion = {}, Flags = {flag}", self.conversion);
                Err(fail(env, "FormatFlagsConversionMismatch", &message))
            }
            _ => Err(self.refuse(env)),
        }
    }

    fn refuse(&self, env: &mut Env) -> Stop {
        env.unsupported(&format!("String.format(\"{}\")", self.text))
    }

    fn convert(&self, env: &mut Env, argument: Ref) -> Result<Vec<u16>> {
        let conversion = self.conversion.to_ascii_lowercase();
        let unboxed = if argument.is_null() { None } else { env.unboxed(argument) };
        let text = match (conversion, unboxed) {
            ('n', _) => "\n".into(),
            ('%', _) => "%".into(),
            ('b', Some((Prim::Boolean, value))) => value.bool().to_string(),
            ('b', _) => (!argument.is_null()).to_string(),
            _ if argument.is_null() => "null".into(),
            ('s', _) => return Ok(self.cut(env.to_string(argument)?.iter().copied())),
            ('h', _) => format!("{:x}", env.hash_code(argument)?),
            ('c', Some((Prim::Char | Prim::Byte | Prim::Short | Prim::Int, value))) => {
                if !(0..=0x10ffff).contains(&value.int()) {
                    return Err(self.refuse(env));
                }
                let mut chars = Vec::new();
                push_code_point(&mut chars, value.int() as u32);
                return Ok(chars);
            }
            _ => return Ok(self.number(env, argument, unboxed)?.encode_utf16().collect()),
        };
        Ok(self.cut(text.encode_utf16()))
    }

    fn cut(&self, chars: impl Iterator<Item = u16>) -> Vec<u16> {
        chars.take(self.precision.unwrap_or(usize::MAX)).collect()
    }

    fn number(&self, env: &mut Env, argument: Ref, boxed: Option<(Prim, Value)>) -> Result<String> {
        let (conversion, program) = (self.conversion.to_ascii_lowercase(), env.program().clone());
        let class = program.class_name(env.class_of(argument));
        Ok(match (conversion, boxed) {
            ('d' | 'o' | 'x', Some((Prim::Byte, n))) => self.integer(n.int().into(), 8),
            ('d' | 'o' | 'x', Some((Prim::Short, n))) => self.integer(n.int().into(), 16),
            ('d' | 'o' | 'x', Some((Prim::Int, n))) => self.integer(n.int().into(), 32),
            ('d' | 'o' | 'x', Some((Prim::Long, n))) => self.integer(n.long(), 64),
            ('e' | 'f', Some((Prim::Float, n))) => self.double(n.float().into()),
            ('e' | 'f', Some((Prim::Double, n))) => self.double(n.double()),
            _ => match (conversion, class) {
                ('d', "java.math.BigInteger") | ('f', "java.math.BigDecimal") => {
                    let text = String::from_utf16_lossy(&env.to_string(argument)?);
                    let places = if conversion == 'd' { 0 } else { self.places() };
                    let decimal = Decimal::parse(&text);
                    env.reserve(2 * decimal.point.unsigned_abs() as usize)?;
                    self.signed(text.starts_with('-'), &self.fixed(decimal, places))
                }
                ('o' | 'x', "java.math.BigInteger") | ('e', "java.math.BigDecimal") => {
                    return Err(self.refuse(env));
                }
                _ => {
                    let message = format!("{conversion} != {class}");
                    return Err(fail(env, "IllegalFormatConversion", &message));
                }
            },
        })
    }

    fn integer(&self, number: i64, bits: u32) -> String {
        let unsigned = number as u64 & u64::MAX >> (64 - bits);
        let prefix = |prefix| if self.has('#') { prefix } else { "" };
        match self.conversion {
            'd' => self.signed(number < 0, &self.grouped(number.unsigned_abs().to_string())),
            'o' => self.padded(prefix("0"), &format!("{unsigned:o}"), ""),
            _ => self.padded(prefix("0x"), &format!("{unsigned:x}"), ""),
        }
    }

    fn places(&self) -> i32 {
        self.precision.map_or(6, |places| places as i32)
    }

    fn double(&self, number: f64) -> String {
        let negative = number.is_sign_negative();
        if number.is_nan() {
            return "NaN".into();
        } else if number.is_infinite() {
            let (before, after) = self.sign(negative);
            return format!("{before}Infinity{after}");
        }
        let mut decimal = Decimal::of_double(number, false);
        if self.conversion == 'f' {
            return self.signed(negative, &self.fixed(decimal, self.places()));
        }
        let mut exponent = if number == 0.0 { 0 } else { decimal.point - 1 };
        decimal.point = 1;
        decimal = half_up(decimal, self.places());
        if decimal.point > 1 {
            (decimal.point, exponent) = (1, exponent + 1);
        }
        self.signed(negative, &format!("{}e{exponent:+03}", self.fixed(decimal, self.places())))
    }

    fn fixed(&self, decimal: Decimal, places: i32) -> String {
        let decimal = half_up(decimal, places);
        let point = if places > 0 || self.has('#') { "." } else { "" };
        format!("{}{point}{}", self.grouped(decimal.whole(1)), decimal.fraction(places))
    }

    fn grouped(&self, digits: String) -> String {
        if self.has(',') { grouped(&digits, 3) } else { digits }
    }

    fn sign(&self, negative: bool) -> (&'static str, &'static str) {
        match negative {
            true if self.has('(') => ("(", ")"),
            true => ("-", ""),
            false if self.has('+') => ("+", ""),
            false if self.has(' ') => (" ", ""),
            false => ("", ""),
        }
    }

    fn signed(&self, negative: bool, digits: &str) -> String {
        let (before, after) = self.sign(negative);
        self.padded(before, digits, after)
    }

    fn padded(&self, before: &str, digits: &str, after: &str) -> String {
        let width = self.width.filter(|_| self.has('0')).unwrap_or(0);
        let zeros = "0".repeat(width.saturating_sub(before.len() + digits.len() + after.len()));
        format!("{before}{zeros}{digits}{after}")
    }
}

fn half_up(decimal: Decimal, places: i32) -> Decimal {
    decimal.rounded(places, Rounding::HalfUp, false, |_| Ordering::Equal).unwrap_or_default()
}
