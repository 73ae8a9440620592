//! What the page says of a built-in job that has succeeded, and of a program that has ended.

use super::bytes::Cells;
use super::remarks;
use crate::findings::{Checks, Comparison, Depth, Finding, Id, Review};
use crate::i18n::{Lang, Message};
use crate::timeline::Timeline;
use crate::timeline::summary::Outcome;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    /// The headline, the sentences of each finding, and the remarks.
    pub sentences: Vec<Message>,
    pub findings: Vec<Finding>,
    /// What is worth knowing, but is not wrong.
    pub remarks: Vec<Message>,
    /// The evidence of all findings, for the byte picture.
    pub marks: Vec<(Cells, Id)>,
    /// Whether the checks of a program are still running, so that more may be found.
    pub is_pending: bool,
}

impl Verdict {
    /// Returns `None` unless the job has succeeded.
    pub fn of(timeline: &Timeline) -> Option<Self> {
        if timeline.outcome()? != Outcome::Succeeded {
            return None;
        }
        let mut review = Review::of(timeline, Depth::Quick)?;
        review.notes.extend(remarks::on_job(timeline));
        Some(Self::from_review(timeline, review))
    }

    /// What the checks of a program have found so far.
    pub fn of_program(timeline: &Timeline, checks: &Checks) -> Self {
        Self {
            is_pending: !checks.have_ended(),
            ..Self::from_review(timeline, checks.review(timeline))
        }
    }

    fn from_review(timeline: &Timeline, review: Review) -> Self {
        let layout = timeline.layout();
        let marks = review.findings.iter().flat_map(|finding| {
            let evidence = finding.evidence.iter();
            evidence.map(|bytes| (layout.files[bytes.file].cells(bytes.from, bytes.to), finding.id))
        });
        Self {
            sentences: review.sentences().cloned().collect(),
            marks: marks.collect(),
            findings: review.findings,
            remarks: review.notes,
            is_pending: false,
        }
    }

    pub fn is_all_clear(&self) -> bool {
        self.findings.is_empty()
    }

    /// The cell that the byte view turns to when the job has ended.
    pub fn first_mark(&self) -> Option<u64> {
        self.marks.first().map(|(cells, _)| cells.from as u64)
    }
}

/// The `findings` of the report and of `splitscope check --json`.
pub fn findings_json(timeline: &Timeline, findings: &[Finding], lang: Lang) -> Value {
    let entries = &timeline.job().fs.entries;
    let finding = |finding: &Finding| {
        let evidence = finding.evidence.iter().map(|bytes| {
            let path = &entries[bytes.file].path;
            json!({"path": path, "start": bytes.from, "length": bytes.to - bytes.from})
        });
        json!({
            "id": finding.id.name(),
            "message": lang.text(&finding.message),
            "cure": finding.cure.as_ref().map(|cure| lang.text(cure)),
            "at": finding.at,
            "place": finding.place.to_string(),
            "evidence": Value::from_iter(evidence),
            "title": finding.title.as_ref().map(|title| lang.text(title)),
            "comparison": finding.comparison.as_ref().map(|it| comparison_json(it, lang)),
        })
    };
    findings.iter().map(finding).collect()
}

fn comparison_json(comparison: &Comparison, lang: Lang) -> Value {
    let columns = comparison.columns.iter().map(|column| {
        let rows = column.rows.iter().map(|row| json!({"text": row.text, "differs": row.differs}));
        json!({"heading": lang.text(&column.heading), "rows": Value::from_iter(rows)})
    });
    let other_run = comparison.other_run.as_ref().map(
        |run| json!({"conf": Value::from_iter(run.conf.clone()), "place": run.place.to_string()}),
    );
    json!({"columns": Value::from_iter(columns), "otherRun": other_run})
}
