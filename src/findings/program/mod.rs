//! The checks of a program. Each asks for further runs ([`trial`]), and judges what they show.

mod combiner;
mod evidence;
mod failure;
mod iteration;
mod kept;
mod output;
mod overrides;
mod reader;
mod settings;
mod spot;
mod statics;
mod text;
mod trial;
mod wire;

use super::{Depth, Finding, Id, Review};
use crate::hadoop::program::probe::Plan;
use crate::i18n::Message;
use crate::timeline::Timeline;
use crate::timeline::summary::Outcome;
use evidence::Evidence;
use serde::{Deserialize, Serialize};
use trial::{Observed, Trial};

/// What can be wrong with a program's code, besides its reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mistake {
    KeptReusedObject,
    ValuesIteratedTwice,
    CombinerChangesResult,
    MethodNotOverridden,
    WriteReadOrder,
    TextBytesTail,
    StaticNotShared,
    ConfSetAfterJob,
    MapOutputType,
    InputKeyType,
    NoDefaultConstructor,
    InnerClassNotStatic,
    KeyNotComparable,
    CombinerChangesTypes,
    IllegalPartition,
    OutputExists,
    ParseHeader,
    SplitIndex,
}

impl Mistake {
    pub fn name(self) -> &'static str {
        match self {
            Self::KeptReusedObject => "kept-reused-object",
            Self::ValuesIteratedTwice => "values-iterated-twice",
            Self::CombinerChangesResult => "combiner-changes-result",
            Self::MethodNotOverridden => "method-not-overridden",
            Self::WriteReadOrder => "write-read-order",
            Self::TextBytesTail => "text-bytes-tail",
            Self::StaticNotShared => "static-not-shared",
            Self::ConfSetAfterJob => "conf-set-after-job",
            Self::MapOutputType => "map-output-type",
            Self::InputKeyType => "input-key-type",
            Self::NoDefaultConstructor => "no-default-constructor",
            Self::InnerClassNotStatic => "inner-class-not-static",
            Self::KeyNotComparable => "key-not-comparable",
            Self::CombinerChangesTypes => "combiner-changes-types",
            Self::IllegalPartition => "illegal-partition",
            Self::OutputExists => "output-exists",
            Self::ParseHeader => "parse-header",
            Self::SplitIndex => "split-index",
        }
    }
}

/// What one check has to say.
#[derive(Default)]
struct Said {
    findings: Vec<Finding>,
    remarks: Vec<Message>,
}

impl FromIterator<Finding> for Said {
    fn from_iter<T: IntoIterator<Item = Finding>>(findings: T) -> Self {
        Self { findings: Vec::from_iter(findings), remarks: Vec::new() }
    }
}

/// A check that needs a further run returns its plan, and is called again once that has ended.
type Judged<T = Said> = Result<T, Box<Plan>>;

const CHECKS: &[fn(&Evidence) -> Judged] = &[
    failure::check,
    overrides::check,
    wire::check,
    statics::check,
    iteration::check,
    settings::check,
    text::check_tails,
    kept::check,
    reader::check,
    combiner::check,
    combiner::remark_on_order,
    text::check_input,
];

/// All checks of one program, run in slices.
pub struct Checks {
    depth: Depth,
    /// How many of [`CHECKS`] have had their say.
    done: usize,
    said: Said,
    running: Option<Trial>,
    observed: Vec<(Plan, Observed)>,
}

impl Checks {
    pub fn new(depth: Depth) -> Self {
        Self { depth, done: 0, said: Said::default(), running: None, observed: Vec::new() }
    }

    /// Whether there is a program that has compiled, and has succeeded or failed.
    pub fn apply_to(timeline: &Timeline) -> bool {
        let has_compiled = timeline.job().launch.as_ref().is_some_and(|it| it.program().is_some());
        has_compiled && matches!(timeline.outcome(), Some(Outcome::Succeeded | Outcome::Failed(_)))
    }

    pub fn have_ended(&self) -> bool {
        self.done == CHECKS.len()
    }

    pub fn finish(mut self, timeline: &Timeline) -> Review {
        while !self.have_ended() {
            self.work(timeline);
        }
        self.review(timeline)
    }

    /// Does one slice of a further run, or lets one check judge.
    pub fn work(&mut self, timeline: &Timeline) {
        if let Some(trial) = &mut self.running {
            trial.work();
            self.observed.extend(self.running.take_if(|it| it.has_ended()).map(Trial::end));
            return;
        }
        let Some(check) = CHECKS.get(self.done) else { return };
        let evidence = Evidence::new(timeline, &self.observed, &self.said.findings, self.depth);
        match check(&evidence) {
            Ok(Said { findings, remarks }) => {
                self.said.findings.extend(findings);
                self.said.remarks.extend(remarks);
                self.done += 1;
            }
            Err(plan) => self.running = Some(Trial::new(evidence.launch, *plan)),
        }
        if self.have_ended() {
            self.said.remarks.extend(trial::limits_met(&self.observed));
            self.observed.clear();
        }
    }

    /// What has been found so far.
    pub fn review(&self, timeline: &Timeline) -> Review {
        let mut findings = self.said.findings.clone();
        // A mistake that leads to an exception says more than the exception does.
        findings.sort_by_key(|finding| match finding.id {
            Id::Program(Mistake::MethodNotOverridden) => 0,
            Id::JobFails => 2,
            _ => 1,
        });
        let headline = match timeline.outcome() {
            Some(Outcome::Failed(exception)) => {
                message!("finding.job-fails", class = &*exception.class)
            }
            _ if !findings.is_empty() => message!("check.found", count = findings.len()),
            _ if self.have_ended() => message!("check.clear"),
            _ => message!("check.pending"),
        };
        Review { headline, findings, notes: self.said.remarks.clone() }
    }
}
