//! Math. HotSpot computes the logarithms, powers, sine, cosine and tangent with routines that
//! nearly always round correctly, so these come from `pxfm`. The rest is fdlibm there and here.

use super::{ARITHMETIC, Natives};
use crate::java::{Env, Result, Value};

pub const NATIVES: Natives = &[
    ("java.lang.Math.sqrt", |_, a| Ok(libm::sqrt(a[0].double()).into())),
    ("java.lang.Math.cbrt", |_, a| Ok(libm::cbrt(a[0].double()).into())),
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
    ("java.lang.Math.IEEEremainder", |_, a| Ok(libm::remainder(a[0].double(), a[1].double()).into())),
    ("java.lang.Math.sinh", |_, a| Ok(libm::sinh(a[0].double()).into())),
    ("java.lang.Math.cosh", |_, a| Ok(libm::cosh(a[0].double()).into())),
    ("java.lang.Math.tanh", |_, a| Ok(libm::tanh(a[0].double()).into())),
    ("java.lang.Math.hypot", |_, a| Ok(libm::hypot(a[0].double(), a[1].double()).into())),
    ("java.lang.Math.min", |_, a| Ok((-max(-a[0].double(), -a[1].double())).into())),
    ("java.lang.Math.round", |_, a| {
        let (x, floor) = (a[0].double(), a[0].double().floor());
        Ok((if x - floor >= 0.5 { floor + 1.0 } else { floor } as i64).into())
    }),
    ("java.lang.Math.addExact", |env, a| exact(env, a, i64::checked_add)),
    ("java.lang.Math.subtractExact", |env, a| exact(env, a, i64::checked_sub)),
    ("java.lang.Math.multiplyExact", |env, a| exact(env, a, i64::checked_mul)),
    ("java.util.Random.strictLog", |_, a| Ok(libm::log(a[0].double()).into())),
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
