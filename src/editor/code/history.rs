//! An undo history for each Java file. It follows the changes of the work, whatever has made them.

use crate::editor::work::Work;
use crate::scenario::SourceFile;
use std::rc::Rc;

const STEPS: usize = 200;
/// A large file has fewer steps, so that they take no more bytes than this.
const BYTES: usize = 16 << 20;

#[derive(Clone, Default)]
struct FileHistory {
    past: Vec<Rc<str>>,
    future: Vec<Rc<str>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    Edit,
    /// It is undone together with the edit before it.
    Continued,
    Undo,
    Redo,
}

impl Change {
    pub fn travelling(forward: bool) -> Self {
        if forward { Self::Redo } else { Self::Undo }
    }
}

impl FileHistory {
    fn follow(&mut self, old: &str, new: &str, change: Change) {
        let leads_here = |steps: &[Rc<str>]| steps.last().is_some_and(|text| **text == *new);
        match change {
            _ if old == new => {}
            Change::Undo => {
                // One step of the whole work may span several of this file.
                let kept = self.past.iter().rposition(|text| **text == *new);
                self.past.truncate(kept.unwrap_or(self.past.len()));
                self.future.push(old.into());
            }
            Change::Redo if leads_here(&self.future) => {
                self.future.pop();
                self.past.push(old.into());
            }
            Change::Continued if !self.past.is_empty() => self.future.clear(),
            _ => {
                self.future.clear();
                self.past.push(old.into());
                let kept = STEPS.min(BYTES / (old.len() + 1));
                self.past.drain(..self.past.len().saturating_sub(kept));
            }
        }
    }
}

#[derive(Clone, Default)]
pub struct FileHistories {
    /// By run, and then by the file's index.
    files: Vec<Vec<FileHistory>>,
    /// The last change, if it added or removed files. No single file's history can take that back.
    reshaped_by: Option<Change>,
}

impl FileHistories {
    pub fn follow(&mut self, before: &Work, after: &Work, change: Change) {
        self.files.resize(after.runs.len(), Vec::new());
        self.reshaped_by = None;
        for (run, histories) in self.files.iter_mut().enumerate() {
            let (old, new) = (before.sources(run), after.sources(run));
            if old.len() != new.len() && before.runs.len() == after.runs.len() {
                self.reshaped_by = Some(change);
            }
            let mut earlier = std::mem::take(histories);
            earlier.resize(old.len(), FileHistory::default());
            for (index, file) in new.iter().enumerate() {
                let mut history = FileHistory::default();
                if let Some(was) = earlier_index(old, new, index) {
                    history = std::mem::take(&mut earlier[was]);
                    history.follow(&old[was].text, &file.text, change);
                }
                histories.push(history);
            }
        }
    }

    /// Whether Undo, or with `forward` Redo, is a step of the whole work and not of one file.
    pub fn defers_to_work(&self, forward: bool) -> bool {
        self.reshaped_by.is_some_and(|change| (change == Change::Undo) == forward)
    }

    /// The text that Undo, or with `forward` Redo, gives a file.
    pub fn next_text(&self, run: usize, index: usize, forward: bool) -> Option<&str> {
        let history = self.files.get(run)?.get(index)?;
        let steps = if forward { &history.future } else { &history.past };
        steps.last().map(|text| &**text)
    }
}

/// Which of the old files a new one is: that of its path, or else the renamed one in its place.
pub fn earlier_index(old: &[SourceFile], new: &[SourceFile], index: usize) -> Option<usize> {
    let has_path = |file: &SourceFile| file.path == new[index].path;
    if old.get(index).is_some_and(has_path) {
        return Some(index);
    }
    let is_gone = |file: &SourceFile| new.iter().all(|other| other.path != file.path);
    old.iter().position(has_path).or_else(|| old.get(index).is_some_and(is_gone).then_some(index))
}
