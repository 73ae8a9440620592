//! Undo and redo.

use super::work::Work;

/// How many steps are kept; fewer of a work with very many files.
const STEPS: usize = 100;
const FILES: usize = 200_000;

#[derive(Default)]
pub struct History {
    pub now: Work,
    past: Vec<Work>,
    future: Vec<Work>,
}

impl History {
    /// `continues` joins the change to the last one, as the letters of a word are.
    pub fn record(&mut self, work: Work, continues: bool) {
        let before = std::mem::replace(&mut self.now, work);
        if !continues && !before.runs.is_empty() {
            let files = before.runs[0].files.len();
            self.past.push(before);
            let kept = STEPS.min(FILES / (files + 1));
            self.past.drain(..self.past.len().saturating_sub(kept));
        }
        self.future.clear();
    }

    pub fn can_go(&self, forward: bool) -> bool {
        !if forward { &self.future } else { &self.past }.is_empty()
    }

    pub fn go(&mut self, forward: bool) {
        let (from, to) = match forward {
            true => (&mut self.future, &mut self.past),
            false => (&mut self.past, &mut self.future),
        };
        if let Some(work) = from.pop() {
            to.push(std::mem::replace(&mut self.now, work));
        }
    }
}
