//! The editor without the browser: the open work, its undo history, and the saved works.
//! docs/editing.md is its manual.

pub mod code;
pub mod escape;
pub mod files;
pub mod form;
pub mod history;
pub mod import;
pub mod saved;
pub mod work;

use crate::i18n::Message;
use crate::storage::StorageError;
use code::history::{Change, FileHistories};
use history::History;
use saved::{Saved, SavedWorks};
use std::rc::Rc;
use work::Work;

/// Changes to one field with fewer milliseconds between them are undone together.
const PAUSE: u64 = 1000;

/// A keystroke or a slider's notch, which is undone together with its neighbours.
#[derive(Clone, Copy, PartialEq)]
pub struct Typing {
    pub field: &'static str,
    /// In milliseconds.
    pub time: u64,
}

/// Each change is saved as it is made, so that nothing is lost if the tab closes at once.
#[derive(Clone)]
pub struct Editor {
    history: History,
    file_histories: FileHistories,
    pub saved: SavedWorks,
    last_typing: Option<Typing>,
    /// The file whose form is shown.
    selected: usize,
    /// What the user should know about the store. It stays until it is dismissed.
    pub storage_notice: Option<Message>,
}

impl Editor {
    pub fn new(saved: SavedWorks) -> Self {
        Self {
            history: History::default(),
            file_histories: FileHistories::default(),
            saved,
            last_typing: None,
            selected: 0,
            storage_notice: None,
        }
    }

    pub fn work(&self) -> &Rc<Work> {
        &self.history.now
    }

    pub fn selected(&self) -> Option<usize> {
        Some(self.selected.min(self.work().files().len().checked_sub(1)?))
    }

    pub fn select(&mut self, index: usize) {
        self.selected = index;
        self.last_typing = None;
    }

    /// Opens a work and stores nothing. An own work opens as it was last edited.
    pub fn open(&mut self, work: Rc<Work>) {
        let work = self.saved.latest(&work);
        if work != *self.work() {
            self.history.record(work, false);
            self.file_histories = FileHistories::default();
            self.select(0);
        }
    }

    /// Opens a work that the user has brought along, and saves it beside their others.
    pub fn open_as_own(&mut self, work: Work) {
        let own = Some(self.saved.add_slot());
        self.history.record(Work { own, ..work }, false);
        self.file_histories = FileHistories::default();
        self.select(0);
        self.save();
    }

    pub fn open_saved(&mut self, key: &str) -> Result<(), Message> {
        let work = self.saved.load(key)?;
        self.open(work);
        Ok(())
    }

    /// Changes an example or a lesson without making it the user's own, and without an undo step.
    pub fn try_out(&mut self, work: Work) {
        let continues = self.work().own.is_none();
        self.history.record(Work { own: None, ..work }, continues);
        self.file_histories = FileHistories::default();
    }

    /// Records an edit and saves it. The first edit makes an example, lesson or link the user's own.
    pub fn edit(&mut self, work: Work, typing: Option<Typing>) {
        let continues = self.last_typing.zip(typing).is_some_and(|(last, next)| {
            last.field == next.field && next.time.saturating_sub(last.time) < PAUSE
        });
        self.record(work, if continues { Change::Continued } else { Change::Edit }, typing);
    }

    fn record(&mut self, work: Work, change: Change, typing: Option<Typing>) {
        if work == **self.work() {
            return;
        }
        let (before, continues) = (self.work().clone(), change == Change::Continued);
        self.file_histories.follow(&before, &work, change);
        let own = before.own.unwrap_or_else(|| self.saved.add_slot());
        self.history.record(Work { own: Some(own), ..work }, continues && before.own.is_some());
        self.last_typing = typing;
        self.select_changed_file(&before);
        self.save();
    }

    pub fn can_travel(&self, forward: bool) -> bool {
        self.history.can_go(forward)
    }

    /// Undoes, or with `forward` redoes.
    pub fn travel(&mut self, forward: bool) {
        if self.can_travel(forward) {
            let before = self.work().clone();
            self.history.go(forward);
            let now = &self.history.now;
            if now.own == before.own || now.own.is_none() {
                self.file_histories.follow(&before, now, Change::travelling(forward));
            } else {
                self.file_histories = FileHistories::default();
            }
            self.last_typing = None;
            self.select_changed_file(&before);
            self.save();
        }
    }

    pub fn can_travel_in_file(&self, run: usize, index: usize, forward: bool) -> bool {
        match self.file_histories.defers_to_work(forward) {
            true => self.can_travel(forward),
            false => self.file_histories.next_text(run, index, forward).is_some(),
        }
    }

    /// Undoes or redoes the last change to one Java file, and leaves all else as it is.
    pub fn travel_in_file(&mut self, run: usize, index: usize, forward: bool) {
        if self.file_histories.defers_to_work(forward) {
            return self.travel(forward);
        }
        let Some(text) = self.file_histories.next_text(run, index, forward) else { return };
        let mut sources = self.work().sources(run).to_vec();
        code::sources::retype(&mut sources, index, text.to_owned());
        if let Ok(work) = self.work().with_sources(run, sources) {
            self.record(work, Change::travelling(forward), None);
        }
    }

    /// Deletes a saved work in such a way that Undo opens and saves it again.
    pub fn delete(&mut self, key: &str) {
        if let Ok(deleted) = self.saved.load(key) {
            let shown = self.work().clone();
            self.history.record(deleted, false);
            self.history.record(shown, false);
            self.last_typing = None;
        }
        self.saved.delete(key);
    }

    /// The user should see the file that an edit or an undo has changed.
    fn select_changed_file(&mut self, before: &Work) {
        let (old, new) = (before.files(), self.history.now.files());
        let changed = (0..old.len().max(new.len())).find(|&index| old.get(index) != new.get(index));
        self.selected = changed.unwrap_or(self.selected);
    }

    fn save(&mut self) {
        let was_unsaved = self.saved.is_unsaved(&self.history.now);
        match self.saved.save(&self.history.now) {
            Ok(Saved::Forked) => self.storage_notice = Some(message!("editor.forked")),
            Ok(Saved::InPlace) if was_unsaved => self.storage_notice = None,
            Err(error) if !was_unsaved => {
                let full = error == StorageError::Full;
                self.storage_notice = Some(message!("editor.not-stored", full = full));
            }
            _ => {}
        }
    }
}
