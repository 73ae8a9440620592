//! Decimal digits of numbers, and their rounding.
//!
//! JDK 17 does not always print the shortest digits of a double: 2e23 is 1.9999999999999998E23.
//! So this is Steele and White's method with the JDK's margins, and not Rust's own printing.

use num_bigint::BigInt;
use num_traits::{Num, ToPrimitive};
use std::cmp::Ordering;

/// In the order of `java.math.RoundingMode`.
#[derive(Clone, Copy, PartialEq)]
pub enum Rounding {
    Up,
    Down,
    Ceiling,
    Floor,
    HalfUp,
    HalfDown,
    HalfEven,
    Unnecessary,
}

impl Rounding {
    pub fn from_ordinal(ordinal: i32) -> Self {
        use Rounding::*;
        [Up, Down, Ceiling, Floor, HalfUp, HalfDown, HalfEven, Unnecessary][ordinal as usize]
    }

    /// Whether an inexact number moves away from zero, given how its rest compares with a half.
    pub fn moves_out(self, negative: bool, odd: bool, half: Ordering) -> Option<bool> {
        Some(match self {
            Self::Up => true,
            Self::Down => false,
            Self::Ceiling => !negative,
            Self::Floor => negative,
            Self::HalfUp => half.is_ge(),
            Self::HalfDown => half.is_gt(),
            Self::HalfEven => half.is_gt() || half.is_eq() && odd,
            Self::Unnecessary => return None,
        })
    }
}

/// The magnitude 0.`digits` × 10^`point`. Digits are ASCII, with no zero at either end.
#[derive(Default, PartialEq)]
pub struct Decimal {
    pub digits: Vec<u8>,
    pub point: i32,
}

impl Decimal {
    fn new(mut digits: Vec<u8>, point: i32) -> Self {
        let zeros = digits.iter().take_while(|&&digit| digit == b'0').count();
        digits.drain(..zeros);
        while digits.pop_if(|digit| *digit == b'0').is_some() {}
        let point = if digits.is_empty() { 0 } else { point - zeros as i32 };
        Self { digits, point }
    }

    /// Takes what Java or Rust has printed, and ignores its sign.
    pub fn parse(text: &str) -> Self {
        let text = text.trim_start_matches('-');
        let (number, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let point = number.find('.').unwrap_or(number.len()) as i32;
        let digits = number.bytes().filter(u8::is_ascii_digit).collect();
        Self::new(digits, point.saturating_add(exponent.parse().unwrap_or(0)))
    }

    /// Every digit of the binary value.
    pub fn exactly(value: f64) -> Self {
        Self::parse(&format!("{value:.770e}"))
    }

    /// `as_to_string` is false for String.format, which always makes a second digit.
    pub fn of_double(value: f64, as_to_string: bool) -> Self {
        Self::of_bits(value.abs().to_bits(), 52, 1023, as_to_string)
    }

    pub fn of_float(value: f32) -> Self {
        Self::of_bits(value.abs().to_bits().into(), 23, 127, true)
    }

    fn of_bits(bits: u64, width: u32, bias: i32, as_to_string: bool) -> Self {
        let (biased, fraction) = ((bits >> width) as i32, bits & ((1 << width) - 1));
        let mantissa = if biased == 0 { fraction } else { fraction | 1 << width };
        if mantissa == 0 {
            return Self::default();
        }
        let precision = mantissa.ilog2() as i32 + 1;
        let exponent = biased.max(1) - bias - width as i32 + precision - 1;
        let odd = mantissa >> mantissa.trailing_zeros();
        let twos = exponent - odd.ilog2() as i32;
        if twos >= 0 && exponent <= 62 {
            let whole = odd << twos;
            let noise = 10u64.pow((1u64 << (exponent - precision - 1).max(0)).ilog10());
            return Self::parse(&((whole + noise / 2) / noise * noise).to_string());
        }

        // The value is odd × 2^twos. It is scaled by 10^-power to rest / unit, within ± margin / unit.
        let leading = mantissa as f64 / (1u64 << (precision - 1)) as f64;
        let estimate = (leading - 1.5) * 0.289529654 + 0.176091259;
        let power = (estimate + f64::from(exponent) * std::f64::consts::LOG10_2).floor() as i32;
        let margin_twos = exponent - precision - i32::from(odd == 1);
        let least = power.min(margin_twos);
        let [rest_twos, unit_twos, margin_twos] =
            [twos, power, margin_twos].map(|twos| (twos - least) as u32);
        let (rest_fives, unit_fives) = ((-power).max(0) as u32, power.max(0) as u32);
        let five_bits = |n: u32| match n {
            0 => 0,
            1..27 => 5u64.pow(n).ilog2() + 1,
            _ => 3 * n,
        };
        let rest_bits = odd.ilog2() + 1 + rest_twos + five_bits(rest_fives);
        let size = rest_bits.max(unit_twos + 1 + five_bits(unit_fives + 1));
        let terms = [
            (odd, rest_fives, rest_twos),
            (1, unit_fives, unit_twos),
            (1, rest_fives, margin_twos),
        ];
        if size < 64 {
            // The JDK works in an int or a long here, and its overflows decide some last digits.
            let spare = if size < 32 { 96 } else { 64 };
            let terms = terms.map(|(n, fives, twos)| (i128::from(n) * 5i128.pow(fives)) << twos);
            Self::generate(terms, power, as_to_string, |n| n << spare >> spare, Ordering::is_gt)
        } else {
            let terms = terms.map(|(n, fives, twos)| (n * BigInt::from(5).pow(fives)) << twos);
            Self::generate(terms, power, as_to_string, |n| n, Ordering::is_ge)
        }
    }

    fn generate<T: Num + Ord + Clone + From<u8> + ToPrimitive>(
        [mut rest, unit, mut margin]: [T; 3],
        mut power: i32,
        as_to_string: bool,
        wrap: impl Fn(T) -> T,
        reaches: fn(Ordering) -> bool,
    ) -> Self {
        let ten_units = unit.clone() * 10.into();
        let (mut digits, mut first) = (Vec::with_capacity(20), true);
        let (low, high) = loop {
            let digit = rest.clone() / unit.clone();
            rest = (rest - digit.clone() * unit.clone()) * 10.into();
            margin = wrap(margin * 10.into());
            let overflowed = !first && margin <= T::zero();
            let low = overflowed || rest < margin;
            let high = overflowed || reaches(wrap(rest.clone() + margin.clone()).cmp(&ten_units));
            if first && digit.is_zero() && !high {
                power -= 1;
            } else {
                digits.push(b'0' + digit.to_u8().unwrap_or(0));
            }
            let wants_second = first && !(as_to_string && (-3..8).contains(&power));
            if (low || high) && !wants_second {
                break (low, high);
            }
            first = false;
        };
        let half = wrap(wrap(rest * 2.into()) - ten_units).cmp(&T::zero());
        let odd = digits.last().is_some_and(|digit| digit % 2 == 1);
        Self::ended(digits, power + 1, high && (!low || half.is_gt() || half.is_eq() && odd))
    }

    fn ended(mut digits: Vec<u8>, mut point: i32, adds_one: bool) -> Self {
        if adds_one {
            while digits.pop_if(|digit| *digit == b'9').is_some() {}
            match digits.last_mut() {
                Some(last) => *last += 1,
                None => (digits, point) = (vec![b'1'], point + 1),
            }
        }
        Self::new(digits, point)
    }

    /// Keeps so many places after the point. `tie` decides where the rest is exactly a half.
    pub fn rounded(
        mut self,
        places: i32,
        mode: Rounding,
        negative: bool,
        tie: impl FnOnce(&Self) -> Ordering,
    ) -> Option<Self> {
        let Ok(keep) = usize::try_from(self.point.saturating_add(places)) else {
            // DecimalFormat too gives zero here, even when it is told to round up.
            return Some(Self::default());
        };
        let half = match self.digits.get(keep..) {
            None | Some([]) => return Some(self),
            Some(b"5") => tie(&self),
            Some(rest) => rest.cmp(b"5"),
        };
        self.digits.truncate(keep);
        let odd = self.digits.last().is_some_and(|digit| digit % 2 == 1);
        Some(Self::ended(self.digits, self.point, mode.moves_out(negative, odd, half)?))
    }

    fn text(&self, places: std::ops::Range<i32>) -> String {
        places.map(|at| self.digits.get(at as usize).map_or('0', |&digit| digit.into())).collect()
    }

    /// The digits before the point, at least so many.
    pub fn whole(&self, least: i32) -> String {
        self.text((self.point - least).min(0)..self.point)
    }

    /// The digits after the point, at least so many.
    pub fn fraction(&self, least: i32) -> String {
        self.text(self.point..(self.point + least).max(self.digits.len() as i32))
    }
}
