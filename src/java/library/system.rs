//! System, Arrays, and the days of the calendar.

use super::Natives;
use super::numbers::compare_doubles;
use crate::java::{Env, Prim, Result, Stop, Stream, Value};
use chrono::{Datelike, NaiveDate};
use std::cmp::Ordering;
use std::ops::Range;

pub const NATIVES: Natives = &[
    ("java.lang.System.print", |env, a| {
        let bytes = env.bytes(a[1].object())?.to_vec();
        env.print(if a[0].bool() { Stream::Err } else { Stream::Out }, &bytes)?;
        Ok(Value::VOID)
    }),
    ("java.lang.System.exit", |_, a| Err(Stop::Exit(a[0].int()))),
    ("java.lang.System.arraycopy", |env, a| {
        env.array_copy(a[0].object(), a[1].int(), a[2].object(), a[3].int(), a[4].int())?;
        Ok(Value::VOID)
    }),
    ("java.util.Arrays.sortRange(byte[],int,int)", |env, a| {
        let range = range_to_sort(env, a)?;
        env.bytes_mut(a[0].object())?[range].sort_unstable_by_key(|&byte| byte as i8);
        Ok(Value::VOID)
    }),
    ("java.util.Arrays.sortRange(char[],int,int)", |env, a| {
        let range = range_to_sort(env, a)?;
        env.char_array_mut(a[0].object())?[range].sort_unstable();
        Ok(Value::VOID)
    }),
    ("java.util.Arrays.sortRange(long[],int,int)", |env, a| {
        sort(env, a, |a, b| a.long().cmp(&b.long()))
    }),
    ("java.util.Arrays.sortRange(float[],int,int)", |env, a| {
        sort(env, a, |a, b| compare_doubles(a.float().into(), b.float().into()))
    }),
    ("java.util.Arrays.sortRange(double[],int,int)", |env, a| {
        sort(env, a, |a, b| compare_doubles(a.double(), b.double()))
    }),
    ("java.util.Arrays.sortRange", |env, a| sort(env, a, |a, b| a.int().cmp(&b.int()))),
    ("java.util.Arrays.elements", elements),
    ("java.util.Civil.firstOfMonth", |env, a| {
        let date = NaiveDate::from_ymd_opt(a[0].int(), a[1].int() as u32, 1);
        let date = date.ok_or_else(|| env.unsupported(&format!("year {}", a[0].int())))?;
        Ok(i64::from(date.to_epoch_days()).into())
    }),
    ("java.util.Civil.dateOf", |env, a| {
        let date = i32::try_from(a[0].long()).ok().and_then(NaiveDate::from_epoch_days);
        let date = date.ok_or_else(|| env.unsupported(&format!("day {}", a[0].long())))?;
        let parts = [date.year(), date.month() as i32, date.day() as i32];
        Ok(env.new_prim_array(Prim::Int, parts.map(Value::from).to_vec()).into())
    }),
];

fn range_to_sort(env: &mut Env, a: &[Value]) -> Result<Range<usize>> {
    let range = a[1].int() as usize..a[2].int() as usize;
    env.burn(range.len()).map(|()| range)
}

fn sort(env: &mut Env, a: &[Value], order: fn(&Value, &Value) -> Ordering) -> Result<Value> {
    let range = range_to_sort(env, a)?;
    env.values_mut(a[0].object())?[range].sort_unstable_by(order);
    Ok(Value::VOID)
}

fn elements(env: &mut Env, a: &[Value]) -> Result<Value> {
    let (array, program) = (a[0].object(), env.program().clone());
    if array.is_null() {
        return Ok(Value::NULL);
    }
    let Some(element) = program.element_class(env.class_of(array)) else { return Ok(Value::NULL) };
    let Some(prim) = program.class_prim(element) else { return Ok(a[0]) };
    let values: Vec<Value> = match prim {
        Prim::Boolean | Prim::Byte => env.bytes(array)?.iter().map(|&b| (b as i8).into()).collect(),
        Prim::Char => env.char_array(array)?.iter().map(|&c| c.into()).collect(),
        _ => env.values(array)?.to_vec(),
    };
    env.reserve(values.len().saturating_mul(32))?;
    let boxes = values.into_iter().map(|value| env.boxed(prim, value).into()).collect();
    let object = program.class("java.lang.Object").ok_or_else(|| env.unsupported("Object"))?;
    Ok(env.new_array(object, boxes).into())
}
