//! Undo and redo.

use super::work::Work;
use std::rc::Rc;

/// How many steps are kept; fewer of a work with very many files or very much Java.
const STEPS: usize = 100;
const FILES: usize = 200_000;
const SOURCE_BYTES: usize = 32 << 20;

#[derive(Clone, Default)]
pub struct History {
    pub now: Rc<Work>,
    past: Vec<Rc<Work>>,
    future: Vec<Rc<Work>>,
}

impl History {
    /// `continues` joins the change to the last one, as the letters of a word are joined.
    pub fn record(&mut self, work: impl Into<Rc<Work>>, continues: bool) {
        let before = std::mem::replace(&mut self.now, work.into());
        if !continues && !before.runs.is_empty() {
            let java: usize = before.sources(0).iter().map(|source| source.text.len()).sum();
            let kept = STEPS.min(FILES / (before.files().len() + 1)).min(SOURCE_BYTES / (java + 1));
            self.past.push(before);
            self.past.drain(..self.past.len().saturating_sub(kept));
        }
        self.future.clear();
    }

    pub fn can_go(&self, forward: bool) -> bool {
        let steps = if forward { &self.future } else { &self.past };
        !steps.is_empty()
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
