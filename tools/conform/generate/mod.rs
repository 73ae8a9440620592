//! Random scenarios that mix every feature, each made from a seed of its own.

mod files;
pub mod programs;
mod settings;
mod spills;

use fastrand::Rng;
use serde_json::{Value, json};

/// How much input to make. Hadoop's time goes by tasks, and a trace's by records.
#[derive(Clone, Copy, PartialEq)]
pub enum Size {
    Tiny,
    Small,
    /// Several read buffers.
    Large,
}

struct Dice(Rng);

impl Dice {
    fn percent(&mut self, chance: u32) -> bool {
        self.0.u32(..100) < chance
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.usize(..choices.len())]
    }

    /// From `least` to `most`, both included.
    fn number(&mut self, least: usize, most: usize) -> usize {
        self.0.usize(least..=most.max(least))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Text,
    Combine,
    NLine,
    KeyValue,
    WholeFile,
}

/// The choices that the files and the settings both depend on.
struct Plan {
    format: Format,
    size: Size,
    delimiter: Option<&'static str>,
    odd_settings: bool,
    odd_files: bool,
}

const DELIMITERS: &[&str] = &[
    "|", "||", "|||", "ab", "aa", "aab", "aba", "abab", "a|a|b", "\n", "\n\n", "\r", "\r\n",
    "\r\n\r\n", " ", "\t", " | ", "。", "🐘", "</a>", "&", "\u{feff}",
];

/// Of any size, unless one is asked for. The flag says that it holds something that splitscope may
/// refuse, such as a malformed setting.
pub fn scenario(seed: u64, size: Option<Size>) -> (Value, bool) {
    use {Format::*, Size::*};
    let dice = &mut Dice(Rng::with_seed(seed));
    let odd_settings = dice.percent(12);
    let any_size = dice.pick(&[Tiny, Tiny, Small, Small, Small, Large]);
    let plan = Plan {
        format: dice
            .pick(&[Text, Text, Text, Combine, Combine, Combine, NLine, KeyValue, WholeFile]),
        // An odd setting can give each byte a task.
        size: if odd_settings { Tiny } else { size.unwrap_or(any_size) },
        delimiter: dice.percent(35).then(|| dice.pick(DELIMITERS)),
        odd_settings,
        odd_files: dice.percent(6),
    };
    let files = files::make(dice, &plan);
    let job = dice.pick(&[
        "identity",
        "identity",
        "identity",
        "word-count",
        "word-count",
        "line-count",
        "merge-files",
        "inverted-index",
    ]);
    // Under Combine that job fails at its first record, which shows little.
    let job = if plan.format == Combine && dice.percent(50) { "identity" } else { job };
    let mut scenario = json!({
        "version": 1,
        "title": format!("seed-{seed}"),
        "files": files.json,
        "conf": settings::make(dice, &plan, &files),
        "job": job,
    });
    if job.ends_with("-count") && dice.percent(50) {
        scenario["combiner"] = true.into();
    }
    if dice.percent(if plan.format == Combine { 75 } else { 25 }) {
        scenario["nodes"] = dice.number(2, 9).into();
    }
    if plan.format == WholeFile {
        for (switch, on) in
            [("splittable", 50), ("seeks", 50), ("initializesTwice", 50), ("marksDone", 80)]
        {
            if dice.percent(70) {
                scenario["reader"][switch] = dice.percent(on).into();
            }
        }
    }
    let is_scaled = dice.percent(40);
    let odd_shuffle = spills::add_settings(dice, &mut scenario, is_scaled);
    let may_never_end = scenario["reader"]["marksDone"] == false;
    (scenario, plan.odd_settings || plan.odd_files || odd_shuffle || may_never_end)
}

/// Like [`scenario`], but with plain input and a sort buffer that it fills several times.
pub fn spilling(seed: u64) -> (Value, bool) {
    let dice = &mut Dice(Rng::with_seed(seed));
    let mut scenario = spills::scenario(dice);
    scenario["title"] = format!("spills-{seed}").into();
    let is_odd = spills::add_settings(dice, &mut scenario, true);
    (scenario, is_odd)
}
