//! `localStorage` and `sessionStorage` as a [`Storage`].

use super::window;
use splitscope::storage::{Storage, StorageError};

/// Holds None if the browser has switched the store off.
pub struct BrowserStorage(Option<web_sys::Storage>);

impl BrowserStorage {
    pub fn local() -> Self {
        Self(window().local_storage().ok().flatten())
    }

    pub fn session() -> Self {
        Self(window().session_storage().ok().flatten())
    }
}

impl Storage for BrowserStorage {
    fn get(&self, key: &str) -> Option<String> {
        self.0.as_ref()?.get_item(key).ok()?
    }

    fn set(&self, key: &str, value: &str) -> Result<(), StorageError> {
        let store = self.0.as_ref().ok_or(StorageError::Disabled)?;
        store.set_item(key, value).map_err(|_| StorageError::Full)
    }

    fn remove(&self, key: &str) {
        if let Some(store) = &self.0 {
            let _ = store.remove_item(key);
        }
    }

    fn keys(&self) -> Vec<String> {
        (0..).map_while(|index| self.0.as_ref()?.key(index).ok()?).collect()
    }

    fn now(&self) -> u64 {
        js_sys::Date::now() as u64
    }
}
