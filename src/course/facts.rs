//! What a lesson can ask the engine.

use crate::findings::audit::{Audit, Harm};
use crate::hadoop::counters::Counter;
use crate::hadoop::input::split::FileSplit;
use crate::i18n::{Message, Value};
use crate::scenario::{Content, Scenario};
use crate::timeline::navigation::{Move, StepSize};
use crate::timeline::position::Position;
use crate::timeline::recorder::method_of;
use crate::timeline::summary::Outcome;
use crate::timeline::{Timeline, TimelineError};
use crate::view::step::StepView;

/// Lessons are worked out on the page's own thread, so their input must be small.
const MOST_BYTES: u64 = 64 * 1024;

pub struct Run {
    pub scenario: Scenario,
    pub timeline: Timeline,
}

fn settled<T>(result: Result<T, TimelineError>) -> Result<T, Message> {
    result.map_err(|error| match error {
        TimelineError::Refused(refusal) => refusal,
        TimelineError::NotYet => message!("lessons.no-step"),
    })
}

impl Run {
    pub fn of(scenario: Scenario) -> Result<Self, Message> {
        if scenario.files.iter().fold(0, |sum, file| file.length.saturating_add(sum)) > MOST_BYTES {
            return Err(message!("lessons.too-large", limit = MOST_BYTES));
        }
        Ok(Self { timeline: Timeline::complete(&scenario)?, scenario })
    }

    /// What holds for the whole job.
    pub fn totals(&self) -> Message {
        let summary = self.timeline.summary();
        let files = self.scenario.files.iter();
        let blocks: u64 = files.map(|file| file.length.div_ceil(summary.block_size)).sum();
        let objects = summary.files as u64 + blocks;
        let audit = Audit::of(&self.timeline).unwrap_or_default();
        let spills = self.timeline.survey.runner.shuffle.iter().flat_map(|shuffle| &shuffle.maps);
        let mut totals = Message::new("")
            .with("maps", self.timeline.survey.runner.splits.len())
            .with("reduces", summary.reduces)
            .with("spills", spills.map(|map| map.spills.borrow().len()).sum::<usize>())
            .with("files", summary.files)
            .with("bytes", summary.bytes)
            .with("blockSize", summary.block_size)
            .with("blocks", blocks)
            .with("objects", objects)
            .with("harm", audit.faults.first().map_or("exact", |fault| fault.harm.name()))
            .with(
                "outcome",
                match &summary.outcome {
                    Some(Outcome::Succeeded) => "succeeded",
                    Some(Outcome::Failed(exception)) => exception.simple_name(),
                    _ => "endless",
                },
            );
        for harm in Harm::ALL {
            totals = totals.with(harm.name(), audit.harmed[harm as usize]);
        }
        for counter in Counter::ALL {
            totals = totals.with(counter.name(), summary.counters[counter]);
        }
        totals
    }

    /// At a place, or one step of a size such as `into` from `from`.
    pub fn view(&self, from: Position, wanted: &str) -> Result<StepView, Message> {
        let wanted = match StepSize::ALL.into_iter().find(|size| size.name() == wanted) {
            Some(size) => Move::Step(size, 1),
            None => Move::To(wanted.parse()?),
        };
        settled(self.timeline.go(from, wanted).and_then(|at| self.timeline.view(at)))
    }

    /// The steps at a site, in the whole job.
    pub fn count(&self, site: &str) -> Result<usize, Message> {
        let mut count = 0;
        for log in &self.timeline.survey.logs {
            for round in 0..log.rounds {
                let steps = settled(self.timeline.steps(log.phase, round))?;
                count += steps.iter().filter(|step| step.message.id == site).count();
            }
        }
        // A misspelt site would otherwise count as 0.
        if count == 0 && crate::view::listing::source_line(site).is_none() {
            return Err(message!("lessons.unknown-site", site = site));
        }
        Ok(count)
    }

    /// Where this text first stands in the input.
    pub fn find(&self, text: &str) -> Result<FileSplit, Message> {
        let entries = &self.timeline.job().fs.entries;
        let found = self.scenario.files.iter().find_map(|input| {
            let Content::Inline(bytes) = &input.content else { return None };
            let start = memchr::memmem::find(bytes, text.as_bytes())? as u64;
            let file = entries.iter().position(|entry| entry.path == input.path)?;
            Some(FileSplit { file, start, length: text.len() as u64 })
        });
        found.ok_or_else(|| message!("lessons.not-in-input", text = text))
    }

    /// The first map task whose `map()` is given the start of this text.
    pub fn owner(&self, text: &str) -> Result<usize, Message> {
        let FileSplit { file, start, .. } = self.find(text)?;
        let owner = self.timeline.survey.maps().iter().position(|log| {
            log.stretches.iter().map(|stretch| stretch.span).any(|span| {
                span.file == file
                    && span.kind.is_delivered()
                    && span.from <= start
                    && start < span.to
            })
        });
        owner.ok_or_else(|| message!("lessons.no-owner", text = text))
    }

    /// Of the first part file, from 1.
    pub fn output_line(&self, number: &str) -> Result<Value, Message> {
        let line = || {
            let bytes = self.timeline.survey.runner.parts.first()?.to_vec();
            let index = number.parse::<usize>().ok()?.checked_sub(1)?;
            bytes.split(|&byte| byte == b'\n').nth(index).map(Value::from)
        };
        line().ok_or_else(|| message!("lessons.no-output-line", number = number))
    }
}

/// The values of a step's narration, its task's counters, and where it stands in the chain.
pub fn of_step(view: &StepView) -> Message {
    let mut methods = view.frames.iter().rev().map(|frame| method_of(&frame.site));
    let (class, name) = methods.next().and_then(|it| it.rsplit_once('.')).unwrap_or_default();
    let mut values = view.message.clone();
    let counted = |counter: Counter| {
        (format!("task.{}", counter.name()).into(), view.counters[counter].into())
    };
    values.values.extend(Counter::ALL.map(counted));
    values
        .with("inClass", class)
        .with("caller", methods.clone().next().unwrap_or_default())
        .with("depth", 1 + methods.filter(|method| method.ends_with(name)).count())
        .with("newest", view.built.last().map_or("", String::as_str))
}
