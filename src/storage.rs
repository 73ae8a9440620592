//! Where saved work and a student's progress are kept. In the page, that is the browser's store.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StorageError {
    Full,
    Disabled,
}

pub trait Storage {
    fn get(&self, key: &str) -> Option<String>;
    fn set(&self, key: &str, value: &str) -> Result<(), StorageError>;
    fn remove(&self, key: &str);
    fn keys(&self) -> Vec<String>;
    /// The time for an entry, in milliseconds since 1970.
    fn now(&self) -> u64;
}

/// Lasts as long as the page. An element in somebody else's page keeps nothing for longer.
#[derive(Default)]
pub struct MemoryStorage {
    entries: RefCell<BTreeMap<String, String>>,
    /// There is no clock here, so the time counts the writes.
    writes: Cell<u64>,
}

impl Storage for MemoryStorage {
    fn get(&self, key: &str) -> Option<String> {
        self.entries.borrow().get(key).cloned()
    }

    fn set(&self, key: &str, value: &str) -> Result<(), StorageError> {
        self.entries.borrow_mut().insert(key.to_owned(), value.to_owned());
        self.writes.update(|writes| writes + 1);
        Ok(())
    }

    fn remove(&self, key: &str) {
        self.entries.borrow_mut().remove(key);
    }

    fn keys(&self) -> Vec<String> {
        self.entries.borrow().keys().cloned().collect()
    }

    fn now(&self) -> u64 {
        self.writes.get()
    }
}
