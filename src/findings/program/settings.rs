//! A `Job` copies its `Configuration`, so what is set on the original afterwards never reaches it.

use super::evidence::Evidence;
use super::spot::{Lines, Spot};
use super::{Judged, Mistake, Said, output};
use crate::findings::Finding;
use crate::hadoop::program::probe::Plan;
use rustc_hash::FxHashMap;

/// Each takes a further run.
const MOST_KEYS: usize = 6;

#[derive(Default)]
pub struct LateSettings {
    set_at: FxHashMap<String, Spot>,
    /// The keys that a job was submitted without, with their values and lines.
    missed: Vec<(String, String, Spot)>,
}

impl LateSettings {
    pub fn set(&mut self, key: String, lines: &Lines) {
        self.set_at.extend(lines.spot().map(|spot| (key, spot)));
    }

    pub fn missed(&mut self, key: String, value: String) {
        if self.missed.len() < MOST_KEYS && self.missed.iter().all(|missed| missed.0 != key) {
            self.missed.extend(self.set_at.get(&key).map(|&spot| (key, value, spot)));
        }
    }
}

/// A late setting is a finding if the job would have done something else with it.
pub fn check(evidence: &Evidence) -> Judged {
    let watched = evidence.watched()?;
    for (key, value, spot) in &watched.settings.missed {
        let plan = Plan { late_key: Some(key.clone()), ..Plan::default() };
        let changed = evidence.changed_by(plan.clone())?;
        let mut jobs = watched.jobs.iter().zip(&evidence.run(plan)?.jobs);
        let has_other_tasks = jobs.any(|(a, b)| (a.maps, &a.file_names) != (b.maps, &b.file_names));
        if changed.is_none() && !has_other_tasks {
            continue;
        }
        let message =
            message!("mistake.late-setting", line = spot.line, key = key, value = value.as_bytes());
        let headings = [message!("mistake.late-setting.in-time"), message!("mistake.this-run")];
        return Ok(Said::from_iter([Finding {
            comparison: changed.map(|(_, [usual, set])| output::compare(headings, [set, usual])),
            ..evidence.finding_at(Mistake::ConfSetAfterJob, message, spot)
        }]));
    }
    Ok(Said::default())
}
