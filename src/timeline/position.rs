//! Where one is in a run.

pub use crate::hadoop::local_job_runner::Phase;
use crate::i18n::Message;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// Round 0 of a task is its set-up. Round n + 1 is the turn of its loop that gets record or key n,
/// and the last round also closes the task. The other phases have one round. A round in which a
/// program's own code runs for long is cut into legs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position {
    /// Among the jobs of a program, from 0.
    pub job: usize,
    pub phase: Phase,
    pub round: u64,
    pub leg: u32,
    pub step: usize,
}

impl Position {
    pub fn in_task(self) -> Leg {
        Leg { round: self.round, number: self.leg }
    }

    /// The first step of its leg.
    pub fn leg_start(self) -> Self {
        Self { step: 0, ..self }
    }
}

/// A leg within a phase. It is what a replay records at a time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Leg {
    pub round: u64,
    pub number: u32,
}

impl Leg {
    pub const END: Self = Self::last_of(u64::MAX);

    pub const fn first_of(round: u64) -> Self {
        Self { round, number: 0 }
    }

    /// At or after the round's last leg, however many it has.
    pub const fn last_of(round: u64) -> Self {
        Self { round, number: u32::MAX }
    }

    pub fn next(self) -> Self {
        Self { number: self.number + 1, ..self }
    }

    /// The first leg of a phase has none before it, and stands for that itself.
    pub fn before(self) -> Self {
        match (self.round, self.number) {
            (0, 0) => self,
            (round, 0) => Self::last_of(round - 1),
            (round, number) => Self { round, number: number - 1 },
        }
    }
}

/// A position by name, which stays good when steps are added to the engine. Lessons and links
/// write it as `map-1/record-0/LineRecordReader.nextKeyValue:advance/2`; see docs/scenario.md.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub job: usize,
    pub phase: Phase,
    /// Alone, it means the step at which `map()` or `reduce()` is given that record or key.
    pub record: Option<u64>,
    pub leg: u32,
    /// The first step with this id from there on, within the phase.
    pub site: Option<String>,
    /// How many such steps to pass over first.
    pub skip: usize,
}

impl Place {
    /// The last step of the run, whichever job and step that is.
    pub fn end() -> Self {
        Self { phase: Phase::End, ..Self::default() }
    }

    pub fn record(task: usize, record: u64) -> Self {
        Self { phase: Phase::Map(task), record: Some(record), ..Self::default() }
    }
}

impl FromStr for Place {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        let numbered = |part: &str, word: &str| part.strip_prefix(word)?.parse::<u64>().ok();
        let parse = || {
            let mut parts = text.trim().split('/').peekable();
            let job = parts.peek().and_then(|part| numbered(part, "job-"));
            parts.next_if(|_| job.is_some());
            let job = job.unwrap_or_default().try_into().ok()?;
            let phase = match parts.next()? {
                "submit" => Phase::Submit,
                "end" => Phase::End,
                part => match numbered(part, "map-") {
                    Some(task) => Phase::Map(task.try_into().ok()?),
                    None => Phase::Reduce(numbered(part, "reduce-")?.try_into().ok()?),
                },
            };
            let record = parts.peek().and_then(|part| numbered(part, "record-"));
            parts.next_if(|_| record.is_some());
            let leg = parts.peek().and_then(|part| numbered(part, "leg-"));
            parts.next_if(|_| leg.is_some());
            let leg = leg.unwrap_or_default().try_into().ok()?;
            let site = parts.next().map(str::to_owned);
            let skip =
                parts.next().map_or(Some(0), |nth| nth.parse::<usize>().ok()?.checked_sub(1))?;
            let is_whole =
                parts.next().is_none() && site.as_ref().is_none_or(|site| site.contains('.'));
            is_whole.then_some(Self { job, phase, record, leg, site, skip })
        };
        parse().ok_or_else(|| message!("refusal.place-shape", place = text.as_bytes()))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.job > 0 {
            write!(f, "job-{}/", self.job)?;
        }
        match self.phase {
            Phase::Submit => f.write_str("submit")?,
            Phase::Map(task) => write!(f, "map-{task}")?,
            Phase::Reduce(task) => write!(f, "reduce-{task}")?,
            Phase::End => f.write_str("end")?,
        }
        if let Some(record) = self.record {
            write!(f, "/record-{record}")?;
        }
        if self.leg > 0 {
            write!(f, "/leg-{}", self.leg)?;
        }
        match &self.site {
            Some(site) if self.skip > 0 => write!(f, "/{site}/{}", self.skip + 1),
            Some(site) => write!(f, "/{site}"),
            None => Ok(()),
        }
    }
}
