//! A key's values stream past once, so a second loop over them has nothing to do.

use super::evidence::Evidence;
use super::spot::{Lines, Spot};
use super::{Judged, Mistake, Said};

#[derive(Default)]
pub struct Loops {
    /// The line that was told that this key has no more values.
    ended_at: Option<Spot>,
    /// Whether `iterator()` has been called since.
    has_restarted: bool,
    /// The lines that have ever been told of a value.
    served: Vec<(&'static str, u32)>,
    /// For each line that has begun on values that were used up: where they ended, and that line.
    too_late: Vec<(Spot, Spot)>,
}

fn line_of(spot: &Spot) -> (&'static str, u32) {
    (spot.method, spot.line)
}

impl Loops {
    pub fn begin_group(&mut self) {
        (self.ended_at, self.has_restarted) = (None, false);
    }

    pub fn iterator(&mut self) {
        self.has_restarted = self.ended_at.is_some();
    }

    pub fn asked(&mut self, has_value: bool, lines: &Lines) {
        let Some(open) = lines.calls.last() else { return };
        let line = line_of(&open.spot);
        match self.ended_at {
            _ if has_value && !self.served.contains(&line) => self.served.push(line),
            _ if has_value => {}
            None => self.ended_at = Some(open.spot),
            Some(ended_at) => {
                let is_known = self.too_late.iter().any(|(_, late)| line_of(late) == line);
                if !is_known && (self.has_restarted || open.call.is_turn) {
                    self.too_late.push((ended_at, open.spot));
                }
            }
        }
    }
}

/// A loop that takes up the values which an earlier one has left is right, so it must never get one.
pub fn check(evidence: &Evidence) -> Judged {
    let loops = &evidence.watched()?.loops;
    let idle = loops.too_late.iter().find(|(_, late)| !loops.served.contains(&line_of(late)));
    let finding = idle.map(|(first, second)| {
        let message = message!("mistake.iterated", first = first.line, second = second.line);
        evidence.finding_at(Mistake::ValuesIteratedTwice, message, second)
    });
    Ok(Said::from_iter(finding))
}
