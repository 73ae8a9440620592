//! The settings of the sort buffer and of the merges.

use crate::hadoop::configuration::Side;
use crate::hadoop::exception::{Halt, IO};
use crate::hadoop::job::Job;
use crate::scenario::keys::Key;

/// Hadoop's code overwrites its own index entries unless this much is free at the spill limit.
pub const MARGIN: i64 = 48;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SortSettings {
    pub buffer_bytes: i64,
    pub spill_percent: f32,
    /// `softLimit`: a spill starts once this many bytes are used.
    pub soft_limit: i64,
    pub min_spills_for_combine: i32,
}

impl SortSettings {
    /// Reads and checks them in the order of `MapOutputBuffer.init`.
    pub fn read(job: &Job) -> Result<Self, Halt> {
        let spill_percent = get_float(job, Key::SpillPercent, 0.8)?;
        let sort_mb = match job.sort_buffer {
            Some(_) => 1,
            None => job.conf.get_int(Key::SortMb, Side::Task, 100)?,
        };
        if spill_percent > 1.0 || spill_percent <= 0.0 {
            let value = format!("{spill_percent:?}");
            let cause = message!("exception.spill-percent", value = &value);
            return Err(invalid(Key::SpillPercent, &value, cause));
        }
        let wrong_size = message!("exception.sort-mb", value = sort_mb);
        if !(0..=2047).contains(&sort_mb) {
            return Err(invalid(Key::SortMb, &sort_mb.to_string(), wrong_size));
        }
        if sort_mb == 0 {
            return Err(Halt::thrown("java.lang.ArithmeticException", "/ by zero", wrong_size));
        }
        let buffer_bytes =
            job.sort_buffer.map_or(i64::from(sort_mb) << 20, |bytes| i64::from(bytes / 16 * 16));
        let settings = Self {
            buffer_bytes,
            spill_percent,
            soft_limit: (buffer_bytes as f32 * spill_percent) as i64,
            min_spills_for_combine: job.conf.get_int(Key::MinSpillsForCombine, Side::Task, 3)?,
        };
        // A buffer of real size may never fill, so that is refused only when it does.
        if job.sort_buffer.is_some() && buffer_bytes - settings.soft_limit < MARGIN {
            return Err(no_margin(buffer_bytes, settings.soft_limit));
        }
        Ok(settings)
    }
}

#[cold]
pub fn no_margin(size: i64, soft_limit: i64) -> Halt {
    message!("refusal.spill-margin", size = size, free = size - soft_limit, needed = MARGIN).into()
}

/// `mapreduce.task.io.sort.factor`, which Hadoop first reads when it has something to merge.
pub fn merge_factor(job: &Job, least: i32) -> Result<usize, Halt> {
    match job.conf.get_int(Key::SortFactor, Side::Task, 10)? {
        factor if factor < least => Err(message!("refusal.sort-factor", factor = factor).into()),
        factor => Ok(factor as usize),
    }
}

fn invalid(key: Key, value: &str, cause: crate::i18n::Message) -> Halt {
    Halt::thrown(IO, format!("Invalid \"{}\": {value}", key.name()), cause)
}

/// `Configuration.getFloat`, which takes what Java's `Float.parseFloat` takes.
fn get_float(job: &Job, key: Key, default: f32) -> Result<f32, Halt> {
    let Some(text) = job.conf.get_trimmed(key, Side::Task) else { return Ok(default) };
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    if unsigned == "NaN" || unsigned.starts_with("0x") || unsigned.starts_with("0X") {
        return Err(message!("refusal.not-decimal", key = key.name(), value = text).into());
    }
    let digits = text.strip_suffix(['f', 'F', 'd', 'D']).unwrap_or(text);
    // Rust also takes "inf" and "nan" in any letter case.
    let is_javas = unsigned == "Infinity" || !unsigned.starts_with(char::is_alphabetic);
    digits.parse().ok().filter(|_| is_javas).ok_or_else(|| {
        Halt::thrown(
            "java.lang.NumberFormatException",
            format!("For input string: \"{text}\""),
            message!("exception.not-a-fraction", key = key.name(), value = text),
        )
    })
}
