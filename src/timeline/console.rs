//! What a program prints, and where in the run it does.

use super::position::Position;
use super::{Timeline, TimelineError};
use crate::scenario::limits;
use std::ops::Range;

/// `System.out` and `System.err` as one text, in the order of printing.
#[derive(Default)]
pub struct Console {
    text: Vec<u8>,
    /// Where each line starts in `text`, and whether it went to `System.err`.
    lines: Vec<(u32, bool)>,
    /// Each leg that has printed, and the length of `text` before it.
    legs: Vec<(Position, u32)>,
}

impl Console {
    /// A program is stopped for too much on `System.out`, but not on `System.err`, which is cut.
    pub(super) fn print(&mut self, leg: Position, bytes: &[u8], is_error: bool) {
        if self.text.len() as u64 > limits::PRINTED_BYTES {
            return;
        }
        if self.legs.last().is_none_or(|last| last.0 != leg) {
            self.legs.push((leg, self.text.len() as u32));
        }
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            if self.text.last().is_none_or(|&last| last == b'\n') {
                self.lines.push((self.text.len() as u32, is_error));
            }
            self.text.extend_from_slice(piece);
        }
    }

    pub fn lines(&self) -> usize {
        self.lines.len()
    }

    /// The lines that begin in the first so many bytes.
    pub fn lines_within(&self, bytes: usize) -> usize {
        self.lines.partition_point(|line| (line.0 as usize) < bytes)
    }

    /// A line's place in the text and its bytes, with its line end, and whether it is an error.
    pub fn line(&self, number: usize) -> (Range<usize>, &[u8], bool) {
        let (start, is_error) = self.lines[number];
        let range = start as usize
            ..self.lines.get(number + 1).map_or(self.text.len(), |next| next.0 as usize);
        (range.clone(), &self.text[range], is_error)
    }

    /// The bytes that were printed before the leg of this position.
    pub fn length_before(&self, at: Position) -> usize {
        let later = self.legs.get(self.legs.partition_point(|leg| leg.0 < at.leg_start()));
        later.map_or(self.text.len(), |leg| leg.1 as usize)
    }
}

impl Timeline {
    /// The first step by which a line of the console has been begun.
    pub(super) fn printing(&self, line: u64) -> Result<Position, TimelineError> {
        let console = &self.survey.console;
        let missing = message!("refusal.no-such-line", lines = console.lines());
        let (start, _) = *console.lines.get(line as usize).ok_or(missing)?;
        let (leg, before) = console.legs[console.legs.partition_point(|leg| leg.1 <= start) - 1];
        let steps = self.steps_at(leg)?;
        let step = steps.iter().position(|step| step.state.printed > (start - before) as usize);
        Ok(Position { step: step.unwrap_or(steps.len() - 1), ..leg })
    }
}
