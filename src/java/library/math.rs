//! Math. HotSpot computes the logarithms, powers, sine, cosine and tangent with routines that
//! nearly always round correctly, so these come from `pxfm`. The rest is fdlibm there. `libm`
//! has changed some of fdlibm's formulas, and those are written out here for ordinary arguments.

use super::{ARITHMETIC, Natives};
use crate::java::{Env, Result, Value};

pub const NATIVES: Natives = &[
    ("java.lang.Math.sqrt", |_, a| Ok(libm::sqrt(a[0].double()).into())),
    ("java.lang.Math.cbrt", |_, a| Ok(cbrt(a[0].double()).into())),
    ("java.lang.Math.exp", |_, a| Ok(pxfm::f_exp(a[0].double()).into())),
    ("java.lang.Math.expm1", |_, a| Ok(libm::expm1(a[0].double()).into())),
    ("java.lang.Math.log", |_, a| Ok(pxfm::f_log(a[0].double()).into())),
    ("java.lang.Math.log10", |_, a| Ok(pxfm::f_log10(a[0].double()).into())),
    ("java.lang.Math.log1p", |_, a| Ok(libm::log1p(a[0].double()).into())),
    ("java.lang.Math.sin", |_, a| Ok(pxfm::f_sin(a[0].double()).into())),
    ("java.lang.Math.cos", |_, a| Ok(pxfm::f_cos(a[0].double()).into())),
    ("java.lang.Math.tan", |_, a| Ok(pxfm::f_tan(a[0].double()).into())),
    ("java.lang.Math.asin", |_, a| Ok(libm::asin(a[0].double()).into())),
    ("java.lang.Math.acos", |_, a| Ok(libm::acos(a[0].double()).into())),
    ("java.lang.Math.atan", |_, a| Ok(libm::atan(a[0].double()).into())),
    ("java.lang.Math.floor", |_, a| Ok(f64::floor(a[0].double()).into())),
    ("java.lang.Math.ceil", |_, a| Ok(f64::ceil(a[0].double()).into())),
    ("java.lang.Math.rint", |_, a| Ok(f64::round_ties_even(a[0].double()).into())),
    ("java.lang.Math.abs", |_, a| Ok(f64::abs(a[0].double()).into())),
    ("java.lang.Math.pow", |_, a| Ok(pow(a[0].double(), a[1].double()).into())),
    ("java.lang.Math.atan2", |_, a| Ok(libm::atan2(a[0].double(), a[1].double()).into())),
    ("java.lang.Math.max", |_, a| Ok(max(a[0].double(), a[1].double()).into())),
    ("java.lang.Math.copySign", |_, a| Ok(f64::copysign(a[0].double(), a[1].double()).into())),
    ("java.lang.Math.IEEEremainder", |_, a| {
        Ok(libm::remainder(a[0].double(), a[1].double()).into())
    }),
    ("java.lang.Math.sinh", |_, a| Ok(sinh(a[0].double()).into())),
    ("java.lang.Math.cosh", |_, a| Ok(cosh(a[0].double()).into())),
    ("java.lang.Math.tanh", |_, a| Ok(tanh(a[0].double()).into())),
    ("java.lang.Math.hypot", |_, a| Ok(hypot(a[0].double(), a[1].double()).into())),
    ("java.lang.Math.min", |_, a| Ok((-max(-a[0].double(), -a[1].double())).into())),
    ("java.lang.Math.round", |_, a| {
        let (x, floor) = (a[0].double(), a[0].double().floor());
        Ok((if x - floor >= 0.5 { floor + 1.0 } else { floor } as i64).into())
    }),
    ("java.lang.Math.addExact", |env, a| exact(env, a, i64::checked_add)),
    ("java.lang.Math.subtractExact", |env, a| exact(env, a, i64::checked_sub)),
    ("java.lang.Math.multiplyExact", |env, a| exact(env, a, i64::checked_mul)),
    ("java.util.Random.strictLog", |_, a| Ok(strict_log(a[0].double()).into())),
];

fn exact(env: &mut Env, a: &[Value], operator: fn(i64, i64) -> Option<i64>) -> Result<Value> {
    let result = operator(a[0].long(), a[1].long());
    result.map(Value::from).ok_or_else(|| env.throw(ARITHMETIC, "long overflow"))
}

fn max(a: f64, b: f64) -> f64 {
    if a.is_nan() || !b.is_nan() && a.total_cmp(&b).is_ge() { a } else { b }
}

fn pow(base: f64, exponent: f64) -> f64 {
    if exponent == 2.0 {
        base * base
    } else if base.abs() == 1.0 && !exponent.is_finite() {
        // C gives 1 here.
        f64::NAN
    } else {
        pxfm::f_pow(base, exponent)
    }
}

fn is_ordinary(x: f64) -> bool {
    (1e-100..1e100).contains(&x.abs())
}

/// With the low half of its bits cleared, and the high half changed.
fn with_high_word(x: f64, change: impl Fn(u64) -> u64) -> f64 {
    f64::from_bits(change(x.to_bits() >> 32) << 32)
}

fn cbrt(signed: f64) -> f64 {
    let x = signed.abs();
    if !x.is_normal() {
        return libm::cbrt(signed);
    }
    // A guess from the bits, a rational correction, and one step of Halley's method.
    let guess = with_high_word(x, |word| word / 3 + 715_094_163);
    let s = 19.0 / 35.0 + guess * guess / x * guess;
    let better = guess * (5.0 / 14.0 + 45.0 / 28.0 / (s + 99.0 / 70.0 - 864.0 / 1225.0 / s));
    let root = with_high_word(better, |word| word + 1);
    let other = x / (root * root);
    (root + root * ((other - root) / (root + root + other))).copysign(signed)
}

fn hypot(x: f64, y: f64) -> f64 {
    if !is_ordinary(x) || !is_ordinary(y) {
        return libm::hypot(x, y);
    }
    let (long, short) = (x.abs().max(y.abs()), x.abs().min(y.abs()));
    let split = |x: f64| (with_high_word(x, |word| word), x - with_high_word(x, |word| word));
    let gap = long - short;
    if gap > short {
        let (head, tail) = split(long);
        return (head * head + (short * short + tail * (long + head))).sqrt();
    }
    let ((head, tail), (short_head, short_tail)) = (split(2.0 * long), split(short));
    (head * short_head + (gap * gap + (head * short_tail + tail * short))).sqrt()
}

fn sinh(x: f64) -> f64 {
    let t = libm::expm1(x.abs());
    match x.abs() {
        1e-8..1.0 => (0.5 * (2.0 * t - t * t / (t + 1.0))).copysign(x),
        1.0..22.0 => (0.5 * (t + t / (t + 1.0))).copysign(x),
        22.0..709.0 => (0.5 * libm::exp(x.abs())).copysign(x),
        _ => libm::sinh(x),
    }
}

fn cosh(x: f64) -> f64 {
    let (t, power) = (libm::expm1(x.abs()), libm::exp(x.abs()));
    match x.abs() {
        small if small < std::f64::consts::LN_2 / 2.0 => 1.0 + t * t / (2.0 * (1.0 + t)),
        ..709.0 => 0.5 * power + 0.5 / power,
        _ => libm::cosh(x),
    }
}

fn tanh(x: f64) -> f64 {
    let shrunk = libm::expm1(-2.0 * x.abs());
    match x.abs() {
        1e-16..1.0 => (-shrunk / (shrunk + 2.0)).copysign(x),
        1.0..22.0 => (1.0 - 2.0 / (libm::expm1(2.0 * x.abs()) + 2.0)).copysign(x),
        _ => libm::tanh(x),
    }
}

/// StrictMath.log, on which the sequence of `nextGaussian` depends.
fn strict_log(x: f64) -> f64 {
    const LN_2: [u64; 2] = [0x3fe62e42fee00000, 0x3dea39ef35793c76];
    const ODD: [u64; 4] =
        [0x3fe5555555555593, 0x3fd2492494229359, 0x3fc7466496cb03de, 0x3fc2f112df3e5244];
    const EVEN: [u64; 3] = [0x3fd999999997fa04, 0x3fcc71c51d8e78af, 0x3fc39a09d078c69f];
    let top = (x.to_bits() >> 32) & 0xfffff;
    if !is_ordinary(x) || (0x6147a..=0x6b851).contains(&top) || (top + 2) & 0xfffff < 3 {
        return libm::log(x);
    }
    let twos = libm::ilogb(x) + i32::from(top >= 0x6a09c);
    let f = libm::scalbn(x, -twos) - 1.0;
    let s = f / (2.0 + f);
    let (square, fourth) = (s * s, (s * s) * (s * s));
    let series =
        |terms: &[u64]| terms.iter().rfold(0.0, |sum, &t| f64::from_bits(t) + fourth * sum);
    let rest = square * series(&ODD) + fourth * series(&EVEN);
    let [high, low] = LN_2.map(|bits| f64::from(twos) * f64::from_bits(bits));
    high - ((s * (f - rest) - low) - f)
}
