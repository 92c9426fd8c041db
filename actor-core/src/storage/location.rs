//! [`Storage`]: a place that keeps texts by name.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::backend::StorageBackend;
use super::folder::Folder;
use crate::Error;

/// Where save slots and settings are kept. Give it to [`GameBuilder::storage`](crate::GameBuilder::storage). A clone is
/// the same place. It needs the feature `storage`.
#[derive(Clone)]
pub struct Storage(Arc<Mutex<dyn StorageBackend>>);

impl Storage {
    /// The player's own place for the game called `game`. In a browser it is the page's local storage. Elsewhere it is a
    /// folder of that name, which is made when it is first written to:
    ///
    /// | System | In |
    /// |---|---|
    /// | Linux | `$XDG_DATA_HOME`, or `~/.local/share` |
    /// | macOS | `~/Library/Application Support` |
    /// | Windows | `%APPDATA%` |
    pub fn user(game: &str) -> Self {
        #[cfg(target_family = "wasm")]
        return Self::custom(super::browser::LocalStorage::new(game));
        #[cfg(not(target_family = "wasm"))]
        Self::custom(Folder::of_user(game))
    }

    /// A folder, such as one beside a portable game.
    pub fn folder(path: impl Into<PathBuf>) -> Self {
        Self::custom(Folder(Some(path.into())))
    }

    /// An empty place in memory, for tests and for runs that are to leave nothing behind.
    pub fn memory() -> Self {
        Self::custom(Memory::default())
    }

    /// A place of your own.
    pub fn custom(backend: impl StorageBackend) -> Self {
        Self(Arc::new(Mutex::new(backend)))
    }

    pub(super) fn backend(&self) -> MutexGuard<'_, dyn StorageBackend> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl std::fmt::Debug for Storage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Storage").finish_non_exhaustive()
    }
}

#[derive(Default)]
struct Memory(BTreeMap<String, String>);

impl StorageBackend for Memory {
    fn keys(&mut self) -> Result<Vec<String>, Error> {
        Ok(self.0.keys().cloned().collect())
    }

    fn read(&mut self, key: &str) -> Result<Option<String>, Error> {
        Ok(self.0.get(key).cloned())
    }

    fn write(&mut self, key: &str, text: &str) -> Result<(), Error> {
        self.0.insert(key.to_owned(), text.to_owned());
        Ok(())
    }

    fn remove(&mut self, key: &str) -> Result<(), Error> {
        self.0.remove(key);
        Ok(())
    }
}
