//! Everything that the page draws of one run at one position.

use super::Bookmark;
use crate::i18n::Message;
use crate::timeline::position::Phase;
use crate::timeline::summary::{Outcome, RunSummary};
use crate::view::bytes::ByteView;
use crate::view::program::ProgramView;
use crate::view::shuffle::ShuffleView;
use crate::view::step::StepView;
use crate::view::verdict::Verdict;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunView {
    pub summary: RunSummary,
    pub step: StepView,
    pub bytes: ByteView,
    pub overview: ByteView,
    /// Of a job that has reducers.
    pub shuffle: Option<ShuffleView>,
    pub program: Option<ProgramView>,
    /// The paths of the files that the selection in the shuffle came from, by their numbers.
    pub source_paths: BTreeMap<usize, String>,
    /// At the end of a built-in job that has succeeded, and at every step of a program that has ended.
    pub verdict: Option<Verdict>,
    pub remark: Option<Message>,
    /// The cell that the user asked about, and the answer.
    pub inspected: Option<(u64, Vec<Message>)>,
    /// Brings this view back.
    pub bookmark: Bookmark,
    /// While two runs are compared.
    pub differences: Differences,
}

/// For each row of a list in `step`, whether the other run lacks it. Their order does not count.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Differences {
    pub splits: Vec<bool>,
    pub records: Vec<bool>,
    /// For each output file, its lines.
    pub lines: Vec<Vec<bool>>,
}

/// What the stage can show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Picture {
    Bytes,
    Shuffle,
}

impl Picture {
    pub const ALL: [Self; 2] = [Self::Bytes, Self::Shuffle];

    pub fn name(self) -> &'static str {
        match self {
            Self::Bytes => "bytes",
            Self::Shuffle => "shuffle",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|picture| picture.name() == name)
    }
}

impl RunView {
    /// The picture that this step is about.
    pub fn picture(&self) -> Picture {
        let is_shuffling =
            self.step.in_shuffle && self.shuffle.is_some() && self.inspected.is_none();
        if is_shuffling { Picture::Shuffle } else { Picture::Bytes }
    }

    pub fn has_ended(&self) -> bool {
        self.step.is_last
    }

    pub fn narration(&self) -> Vec<&Message> {
        let (view, summary) = (&self.step, &self.summary);
        match (&self.inspected, &summary.outcome) {
            (Some((_, answer)), _) => answer.iter().collect(),
            (None, Some(Outcome::Failed(exception))) if self.has_ended() => {
                vec![&view.message, &exception.cause]
            }
            (None, Some(Outcome::Refused(refusal))) if self.has_ended() => {
                vec![refusal]
            }
            _ => {
                // A program's verdict, and one that finds a fault, say themselves that the job has succeeded.
                let verdict =
                    self.verdict.as_ref().filter(|_| !summary.is_program || self.has_ended());
                let has_fault = verdict.is_some_and(|it| !it.is_all_clear());
                let is_said = has_fault || verdict.is_some() && summary.is_program;
                let own = Some(&view.message).filter(|_| !is_said);
                let sentences = verdict.iter().flat_map(|it| &it.sentences);
                own.into_iter()
                    .chain(&self.remark)
                    .chain(sentences.take(1 + usize::from(has_fault)))
                    .collect()
            }
        }
    }

    pub fn location(&self) -> Message {
        let view = &self.step;
        let stage = match view.place.record {
            None => "start",
            Some(record) if record < view.delivered => "loop",
            Some(_) => "finish",
        };
        let record = view.place.record.unwrap_or_default();
        match view.position.phase {
            Phase::Submit | Phase::End if self.summary.is_program && !self.has_ended() => {
                message!(
                    "program.where-main",
                    job = view.position.job,
                    after = view.position.phase == Phase::End
                )
            }
            Phase::Submit => message!("ui.where-submit"),
            Phase::Map(task) => {
                message!("ui.where-map", task = task, stage = stage, record = record)
            }
            Phase::Reduce(task) => {
                message!("ui.where-reduce", task = task, stage = stage, record = record)
            }
            Phase::End => message!("ui.where-end"),
        }
    }
}
