//! A key's values stream past once, so a second loop over them has nothing to do.

use super::evidence::Evidence;
use super::spot::{Lines, Spot};
use super::{Judged, Mistake, Said};
use rustc_hash::FxHashSet;

const MOST_LOOPS: usize = 100;

#[derive(Default)]
pub struct Loops {
    /// The line that was told that this key has no more values.
    ended_at: Option<Spot>,
    /// Whether `iterator()` has been called since.
    has_restarted: bool,
    /// The call paths of the loops that have ever got a value.
    served: FxHashSet<u64>,
    /// Each loop that has begun on values that were used up: its path, where they ended, and its line.
    too_late: Vec<(u64, Spot, Spot)>,
}

impl Loops {
    pub fn begin_group(&mut self) {
        (self.ended_at, self.has_restarted) = (None, false);
    }

    pub fn iterator(&mut self) {
        self.has_restarted = self.ended_at.is_some();
    }

    pub fn asked(&mut self, has_value: bool, path: u64, lines: &Lines) {
        let Some(open) = lines.calls.last() else { return };
        match self.ended_at {
            _ if has_value => drop(self.served.insert(path)),
            None => self.ended_at = Some(open.spot),
            Some(ended_at) => {
                let is_new =
                    self.too_late.len() < MOST_LOOPS && self.too_late.iter().all(|it| it.0 != path);
                if is_new && (self.has_restarted || open.call.is_turn) {
                    self.too_late.push((path, ended_at, open.spot));
                }
            }
        }
    }
}

/// A loop that takes up the values which an earlier one has left is right, so it must never get one.
pub fn check(evidence: &Evidence) -> Judged {
    let loops = &evidence.watched()?.loops;
    let idle = loops.too_late.iter().find(|(path, ..)| !loops.served.contains(path));
    let finding = idle.map(|(_, first, second)| {
        let message = message!("mistake.iterated", first = first.line, second = second.line);
        evidence.finding_at(Mistake::ValuesIteratedTwice, message, second)
    });
    Ok(Said::from_iter(finding))
}
