//! Endless exercises. Each is a lesson of one page, on an input made from a seed.

use super::page::Page;
use super::script::Script;
use super::shuffle_practice;
use crate::i18n::{Lang, Message};
use crate::scenario::keys::Key;
use crate::scenario::{InputFile, Scenario};
use crate::timeline::position::Place;
use crate::timeline::{Timeline, surveyor};
use fastrand::Rng;
use serde::{Deserialize, Serialize};

/// Each line begins with a different word, so that a question can name it. No word contains another.
const WORDS: [&str; 12] = [
    "fox", "crow", "heron", "otter", "badger", "sparrow", "elk", "newt", "数据", "山", "lynx",
    "toad",
];
const ENDINGS: [&str; 6] = ["", " runs", " hides", " is here", " naps", " 你好"];

/// A released set must keep its exercises, so new kinds of exercise get a series of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Series {
    Input,
    Shuffle,
}

impl Series {
    pub const ALL: [Self; 2] = [Self::Input, Self::Shuffle];

    /// A link names a set by this, a hyphen and the seed. It also begins the ids of the series' texts.
    pub fn name(self) -> &'static str {
        match self {
            Self::Input => "practice",
            Self::Shuffle => "shuffle-practice",
        }
    }

    pub fn title(self) -> Message {
        Message::new(format!("{}.title", self.name()))
    }

    /// The heading of a printed set.
    pub fn sheet(self, seed: u32) -> Message {
        Message::new(format!("{}.sheet", self.name())).with("seed", seed.to_string())
    }

    /// Exercise `number`, from 1, of the set `seed`. It is the same on every machine.
    pub fn exercise(self, seed: u32, number: u32, lang: Lang) -> Result<Page, Message> {
        let rng = &mut Rng::with_seed(u64::from(seed) << 32 | u64::from(number));
        let (scenario, page) = match self {
            Self::Input => input_exercise(rng, number)?,
            Self::Shuffle => shuffle_practice::make(rng, number),
        };
        let source = format!("scenario {}\nhide chain\n{page}", scenario.to_json()?);
        let mut pages = Script::new(self.name(), lang).run(&source).map_err(|(_, cause)| cause)?;
        Ok(pages.remove(0))
    }
}

/// Random values of `usize` differ between wasm and native, so this draws a `u32`.
pub(super) fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.u32(0..choices.len() as u32) as usize]
}

/// The scenario of this exercise, and the lines of its page.
fn input_exercise(rng: &mut Rng, number: u32) -> Result<(Scenario, String), Message> {
    let lines = lines(rng);
    let text = lines.concat();
    let starts_at = |line: usize| lines[..line].concat().len() as u64;
    let length = text.len() as u64;
    let line = rng.u32(1..lines.len() as u32) as usize;
    let mut scenario = Scenario::default();
    scenario.files.push(InputFile::new("a.txt", text.as_bytes()));
    scenario.set(Key::Reduces, Some("0".into()));
    // Lines that start on a boundary teach most, and chance alone seldom makes them.
    let block_size = match (number % 4, rng.bool()) {
        (1, true) => length / rng.u64(2..=3) - rng.u64(0..=1),
        (_, true) if (10..=length * 2 / 3).contains(&starts_at(line)) => starts_at(line),
        _ => rng.u64(12..=length / 2),
    };
    scenario.set(Key::BlockSize, Some(block_size.to_string()));
    let timeline = Timeline::complete(&scenario)?;
    let maps = timeline.survey.maps();
    let task = rng.u32(0..maps.len() as u32) as usize;
    let page = match number % 4 {
        1 => "page splits\nat submit/FileInputFormat.getSplits:splitSize\nshow bytes\n\
              then submit/FileInputFormat.getSplits:rest\nask number job.maps"
            .to_owned(),
        2 => {
            let (marked, place) = (lines[line].trim_end(), holder(&timeline, starts_at(line)));
            format!(
                "page owner\nat submit/JobSubmitter.writeNewSplits:return\nshow bytes\n\
                 mark \"{marked}\"\nlet from = offset \"{marked}\"\nlet task = owner \"{marked}\"\n\
                 then {place}\nlet end = step {place}/LineRecordReader.nextKeyValue:while end\n\
                 ask task task"
            )
        }
        3 => {
            let [previous, next] = [line - 1, line].map(|line| holder(&timeline, starts_at(line)));
            // If an earlier task has read the next line, the screen would show its key by now.
            let opening = match next.phase < previous.phase {
                true => "submit/JobSubmitter.writeNewSplits:return".to_owned(),
                false => format!("{previous}/LineRecordReader.nextKeyValue:key"),
            };
            format!(
                "page key\nat {opening}\nshow bytes\n\
                 let previous = step {previous} key\nlet line = step {previous} value\n\
                 let size = step {previous} length\nthen {next}\nask key key"
            )
        }
        _ => format!(
            "page calls\nat map-{task}/LineRecordReader.initialize:range\nshow bytes\n\
             let task = step map-{task} task\nthen map-{task}/Mapper.run:return\nask number records"
        ),
    };
    Ok((scenario, page))
}

/// At least 30 bytes, so that there is room for two blocks.
fn lines(rng: &mut Rng) -> Vec<String> {
    let mut words = WORDS.to_vec();
    let end = if rng.u32(0..4) == 0 { "\r\n" } else { "\n" };
    let (mut lines, wanted) = (Vec::<String>::new(), rng.u32(30..=48) as usize);
    while lines.len() < 3 || lines.concat().len() < wanted {
        let word = words.swap_remove(rng.u32(0..words.len() as u32) as usize);
        lines.push([word, pick(rng, &ENDINGS), end].concat());
    }
    lines
}

/// The place at which `map()` is given the line that starts at this offset.
fn holder(timeline: &Timeline, offset: u64) -> Place {
    let key = surveyor::Key::Offset(offset as i64);
    let mut tasks = timeline.survey.maps().iter().enumerate();
    let found = tasks.find_map(|(task, log)| {
        let record = log.records.iter().position(|record| record.key == key)?;
        Some(Place::record(task, record as u64))
    });
    found.unwrap_or_default()
}
