//! The user's works in a store that other tabs write to as well.
//!
//! A tab overwrites an entry only if that still holds what the tab last read or wrote there.
//! Otherwise it saves under a new key, so neither version is lost.

use super::work::{Stored, Work};
use crate::i18n::Message;
use crate::storage::{Storage, StorageError};
use std::cmp::Reverse;
use std::rc::Rc;

const PREFIX: &str = "splitscope.work.";

#[derive(Clone)]
pub struct SavedWorks {
    storage: Rc<dyn Storage>,
    /// Identifies the saved copy of splitscope that this page is, if it is one.
    origin: Option<String>,
    /// Indexed by [`Work::own`].
    slots: Vec<Slot>,
}

/// One version of a work that this tab has had open.
#[derive(Clone)]
struct Slot {
    key: String,
    /// What this tab last read or wrote under the key.
    seen: Option<Rc<str>>,
    /// Unlike the stored text, this has the attached files.
    latest: Rc<Work>,
    /// The store has refused `latest`.
    is_unsaved: bool,
}

#[derive(Clone, PartialEq)]
pub struct SavedWork {
    pub key: String,
    pub work: Rc<Work>,
    /// Milliseconds since 1970.
    pub saved: u64,
    origin: Option<String>,
}

#[derive(Default, PartialEq)]
pub struct Listing {
    /// The latest first.
    pub works: Vec<SavedWork>,
    /// Some entry is damaged or from a newer splitscope. It is left as it is.
    pub has_unreadable: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Saved {
    InPlace,
    /// Another tab had changed the entry.
    Forked,
}

impl SavedWorks {
    pub fn new(storage: Rc<dyn Storage>, origin: Option<String>) -> Self {
        Self { storage, origin, slots: Vec::new() }
    }

    pub fn list(&self) -> Listing {
        let mut listing = Listing::default();
        for slot in self.slots.iter().filter(|slot| slot.is_unsaved) {
            let (key, work) = (slot.key.clone(), slot.latest.clone());
            listing.works.push(SavedWork { key, work, saved: self.storage.now(), origin: None });
        }
        for key in self.storage.keys().into_iter().filter(|key| key.starts_with(PREFIX)) {
            match Work::from_stored(&self.storage.get(&key).unwrap_or_default()) {
                Ok(_) if listing.works.iter().any(|unsaved| unsaved.key == key) => {}
                Ok(Stored { work, saved, origin }) => {
                    listing.works.push(SavedWork { key, work: work.into(), saved, origin });
                }
                Err(_) => listing.has_unreadable = true,
            }
        }
        listing.works.sort_by_key(|work| Reverse(work.saved));
        listing
    }

    /// The key of the latest work that was made in this saved copy of splitscope.
    pub fn latest_of_this_copy(&self) -> Option<String> {
        self.origin.as_ref()?;
        self.list().works.into_iter().find(|work| work.origin == self.origin).map(|work| work.key)
    }

    pub fn key_of(&self, work: &Work) -> Option<&str> {
        Some(&self.slots[work.own?].key)
    }

    /// The last version of `work` that this tab has made.
    pub fn latest(&self, work: &Rc<Work>) -> Rc<Work> {
        work.own.map_or(work, |own| &self.slots[own].latest).clone()
    }

    pub fn is_unsaved(&self, work: &Work) -> bool {
        work.own.is_some_and(|own| self.slots[own].is_unsaved)
    }

    pub fn load(&mut self, key: &str) -> Result<Rc<Work>, Message> {
        let text = self.storage.get(key);
        let is_current = |slot: &&Slot| {
            slot.key == key
                && (slot.is_unsaved || text.is_some() && slot.seen.as_deref() == text.as_deref())
        };
        if let Some(slot) = self.slots.iter().find(is_current) {
            return Ok(slot.latest.clone());
        }
        // Another tab's version gets a slot of its own, so undoing to ours cannot overwrite it.
        let text = text.ok_or(message!("editor.gone"))?;
        let work = Rc::new(Work { own: Some(self.slots.len()), ..Work::from_stored(&text)?.work });
        let (key, seen) = (key.to_owned(), Some(text.into()));
        self.slots.push(Slot { key, seen, latest: work.clone(), is_unsaved: false });
        Ok(work)
    }

    /// Gives the value for [`Work::own`] of a work that has just become the user's.
    pub fn add_slot(&mut self) -> usize {
        let key = self.unused_key();
        self.slots.push(Slot { key, seen: None, latest: Rc::default(), is_unsaved: false });
        self.slots.len() - 1
    }

    pub fn save(&mut self, work: &Rc<Work>) -> Result<Saved, StorageError> {
        let Some(own) = work.own else { return Ok(Saved::InPlace) };
        let stored = self.storage.get(&self.slots[own].key);
        let is_theirs = stored.is_some() && stored.as_deref() != self.slots[own].seen.as_deref();
        if is_theirs {
            self.slots[own].key = self.unused_key();
        }
        let slot = &mut self.slots[own];
        (slot.latest, slot.is_unsaved) = (work.clone(), true);
        let text = work.to_stored(self.storage.now(), self.origin.as_deref());
        let text = text.map_err(|_| StorageError::Full)?;
        self.storage.set(&slot.key, &text)?;
        (slot.seen, slot.is_unsaved) = (Some(text.into()), false);
        Ok(if is_theirs { Saved::Forked } else { Saved::InPlace })
    }

    pub fn delete(&mut self, key: &str) {
        self.storage.remove(key);
        self.slots
            .iter_mut()
            .filter(|slot| slot.key == key)
            .for_each(|slot| slot.is_unsaved = false);
    }

    fn unused_key(&self) -> String {
        let now = self.storage.now();
        let is_unused = |key: &String| {
            self.storage.get(key).is_none() && self.slots.iter().all(|slot| slot.key != *key)
        };
        (0..).map(|number| format!("{PREFIX}{now}-{number}")).find(is_unused).unwrap_or_default()
    }
}
