//! Everything that the page draws of one run at one position.

use super::Bookmark;
use crate::i18n::Message;
use crate::timeline::position::Phase;
use crate::timeline::summary::{Outcome, RunSummary};
use crate::view::bytes::ByteView;
use crate::view::step::StepView;
use crate::view::verdict::Verdict;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunView {
    pub summary: RunSummary,
    pub step: StepView,
    pub bytes: ByteView,
    pub overview: ByteView,
    /// At the end of a job that has succeeded.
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

impl RunView {
    pub fn has_ended(&self) -> bool {
        self.step.position.phase == Phase::End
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
            _ => [&view.message]
                .into_iter()
                .chain(&self.remark)
                .chain(self.verdict.iter().map(|verdict| &verdict.sentences[0]))
                .collect(),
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
