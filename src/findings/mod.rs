//! What is wrong with a run, above all with one that Hadoop reports as a success.
//!
//! Each check gives [`Finding`]s, and everything that reports them takes them from [`Review`].

pub mod audit;
mod comparison;
mod content;
mod input;
mod program;
mod quotes;

use crate::hadoop::configuration::Side;
use crate::hadoop::job::Job;
use crate::i18n::Message;
use crate::scenario::JobKind;
use crate::scenario::keys::{Format, Key};
use crate::timeline::Timeline;
use crate::timeline::layout::Window;
use crate::timeline::position::{Phase, Place};
use crate::timeline::summary::Outcome;
use audit::{Audit, Harm};
pub use comparison::{Column, Comparison, OtherRun, Row};
pub use program::{Checks, Mistake};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub id: Id,
    /// What is wrong, with the evidence from this run.
    pub message: Message,
    pub cure: Option<Message>,
    /// The file and line of the evidence, as `a.csv:2` or `WordCount.java:20`.
    pub at: Option<String>,
    /// The step at which the evidence can be seen.
    pub place: Place,
    /// The bytes that prove it. The message is about the first range.
    pub evidence: Vec<ByteRange>,
    /// A few words for the top of a card. Only a finding about a program's code has them.
    pub title: Option<Message>,
    pub comparison: Option<Comparison>,
}

impl Finding {
    pub fn sentences(&self) -> impl Iterator<Item = &Message> {
        [&self.message].into_iter().chain(&self.cure)
    }
}

/// Bytes of an input file: decoded bytes, if the reader decompresses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ByteRange {
    pub file: usize,
    pub from: u64,
    pub to: u64,
}

/// The kinds of finding. docs/findings.md describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Id {
    NotUtf8,
    BinaryAsText,
    QuotedLineBreak,
    DelimiterNotFound,
    SeparatorNotFound,
    /// Hadoop's own classes did not deliver each record whole and once.
    Records(Harm),
    /// The job's own reader did not.
    Reader(Harm),
    Program(Mistake),
    JobFails,
}

impl Id {
    pub fn name(self) -> &'static str {
        match self {
            Self::NotUtf8 => "not-utf-8",
            Self::BinaryAsText => "binary-as-text",
            Self::QuotedLineBreak => "quoted-line-break",
            Self::DelimiterNotFound => "delimiter-not-found",
            Self::SeparatorNotFound => "separator-not-found",
            Self::Records(Harm::Lost) => "records-lost",
            Self::Records(Harm::Repeated) => "records-repeated",
            Self::Records(Harm::Cut) => "records-cut",
            Self::Records(Harm::Glued) => "records-glued",
            Self::Reader(Harm::Lost) => "reader-loses-records",
            Self::Reader(Harm::Repeated) => "reader-repeats-records",
            Self::Reader(Harm::Cut | Harm::Glued) => "reader-cuts-records",
            Self::Program(mistake) => mistake.name(),
            Self::JobFails => "job-fails",
        }
    }

    /// What became of the records, if the finding comes from the audit.
    pub fn harm(self) -> Option<Harm> {
        match self {
            Self::Records(harm) | Self::Reader(harm) => Some(harm),
            _ => None,
        }
    }
}

/// How much of the input the checks of its content read. The audit always covers all of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// The beginnings of the files, so that a verdict takes a fixed time.
    Quick,
    Full,
}

/// The result of all checks on one run.
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    pub headline: Message,
    pub findings: Vec<Finding>,
    /// What the checks saw that does no harm, and what they did not look at.
    pub notes: Vec<Message>,
}

impl Review {
    /// Returns `None` until the job has succeeded or failed. For a program it makes all the further
    /// runs at once, where [`Checks`] makes them in slices.
    pub fn of(timeline: &Timeline, depth: Depth) -> Option<Self> {
        if Checks::apply_to(timeline) {
            return Some(Checks::new(depth).finish(timeline));
        }
        if let Outcome::Failed(exception) = timeline.outcome()? {
            let finding = Finding {
                id: Id::JobFails,
                message: exception.cause.clone(),
                cure: None,
                at: exception.at.clone(),
                place: end(),
                evidence: Vec::new(),
                title: None,
                comparison: None,
            };
            let headline = match exception.is_compile_error() {
                true => message!("program.not-compiled"),
                false => message!("finding.job-fails", class = &*exception.class),
            };
            return Some(Self { headline, findings: vec![finding], notes: Vec::new() });
        }
        let audit = Audit::of(timeline)?;
        let decodes = matches!(timeline.job().kind, JobKind::WordCount | JobKind::InvertedIndex);
        let (misread, notes) = input::check(timeline, depth, decodes);
        let headline = match audit.is_exact() && !misread.is_empty() {
            true => message!("finding.misread"),
            false => audit.headline(),
        };
        Some(Self {
            headline,
            findings: [audit.findings(timeline), misread].concat(),
            notes: audit.note().into_iter().chain(notes).collect(),
        })
    }

    pub fn sentences(&self) -> impl Iterator<Item = &Message> {
        let findings = self.findings.iter().flat_map(Finding::sentences);
        [&self.headline].into_iter().chain(findings).chain(&self.notes)
    }
}

/// The record delimiter, if one is set and the job's format heeds it.
fn delimiter(job: &Job) -> Option<&str> {
    let is_heeded = matches!(job.format(), Ok(Format::Text | Format::CombineText));
    is_heeded.then(|| job.conf.get(Key::Delimiter, Side::Task)).flatten()
}

fn end() -> Place {
    Place { phase: Phase::End, ..Place::default() }
}

/// The step at which `map()` is last given the first of these bytes, or else the job's end.
fn place_of(timeline: &Timeline, bytes: ByteRange) -> Place {
    let cell = timeline.layout().files[bytes.file].at + bytes.from;
    let readings = timeline.detailed_readings(Window { from: cell, cells: 1 }).unwrap_or_default();
    let delivery = readings.iter().rfind(|reading| reading.span.kind.is_delivered());
    let record = delivery.and_then(|it| Some(Place::record(it.task, it.round.checked_sub(1)?)));
    Place { job: timeline.survey.job, ..record.unwrap_or_else(end) }
}
