//! What the page says of a job that has succeeded.

use super::bytes::Cells;
use super::remarks;
use crate::findings::audit::{Audit, Harm};
use crate::i18n::Message;
use crate::timeline::Timeline;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    /// The first is the headline.
    pub sentences: Vec<Message>,
    pub faults: Vec<(Cells, Harm)>,
}

impl Verdict {
    /// None unless the job has succeeded.
    pub fn of(timeline: &Timeline) -> Option<Self> {
        let (audit, layout) = (Audit::of(timeline)?, timeline.layout());
        let faults = audit
            .faults
            .iter()
            .map(|fault| (layout.files[fault.file].cells(fault.from, fault.to), fault.harm));
        Some(Self {
            sentences: [audit.verdict(), remarks::on_job(timeline)].concat(),
            faults: faults.collect(),
        })
    }

    pub fn is_all_clear(&self) -> bool {
        self.faults.is_empty()
    }

    /// The cell that the byte view turns to when the job has ended.
    pub fn first_mark(&self) -> Option<u64> {
        self.faults.first().map(|(cells, _)| cells.from as u64)
    }
}
