//! The process-wide cache of assets.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

#[cfg(feature = "serde")]
use super::embedded::{self, Contents, Embedded};
use crate::collections::static_map::{StaticMap, static_map};
use crate::error::Error;

/// The assets of one kind, by name. Each is made once and kept until the process ends, so a handle
/// is a plain reference that can be copied anywhere, and its name is all that a file need hold.
pub(crate) struct AssetCache<T: 'static> {
    /// The word for these assets in messages and in saves, such as "image".
    kind: &'static str,
    entries: Mutex<StaticMap<String, Entry<T>>>,
}

struct Entry<T: 'static> {
    asset: &'static T,
    #[cfg_attr(not(feature = "serde"), expect(dead_code, reason = "only saves ask"))]
    is_from_path: bool,
    /// How often large contents that were supplied again have been compared with the asset's.
    large_comparisons: u32,
    has_warned: bool,
}

/// Contents of up to this many bytes are compared each time that they are supplied again.
const SMALL_SIZE: usize = 64 << 10;
/// Larger ones are compared only this many times, so that a constructor can ask for them at every spawn.
const MAX_LARGE_COMPARISONS: u32 = 64;

impl<T> AssetCache<T> {
    pub const fn new(kind: &'static str) -> Self {
        Self { kind, entries: Mutex::new(static_map()) }
    }

    fn entries(&self) -> MutexGuard<'_, StaticMap<String, Entry<T>>> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns the asset called `name`, and calls `make` only if there is none yet. The cache is locked while `make`
    /// runs.
    fn get_or_try_insert<E>(
        &self,
        name: &str,
        is_from_path: bool,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<&'static T, E> {
        let mut entries = self.entries();
        if let Some(entry) = entries.get(name) {
            return Ok(entry.asset);
        }
        let asset: &'static T = Box::leak(Box::new(make()?));
        let entry = Entry { asset, is_from_path, large_comparisons: 0, has_warned: false };
        entries.insert(name.to_owned(), entry);
        Ok(asset)
    }

    /// Returns the asset whose name is `path`. If there is none yet, `make` gets that name and the file's contents.
    pub fn load(
        &self,
        path: &Path,
        make: impl FnOnce(&str, Vec<u8>) -> Result<T, Error>,
    ) -> Result<&'static T, Error> {
        let name = path.to_string_lossy();
        self.get_or_try_insert(&name, true, || make(&name, crate::fs::read(path, MAX_FILE_SIZE)?))
    }

    /// Returns the asset called `name`, for which the program has supplied `bytes`. If there is none yet, `make` gets
    /// the name and a copy of them. If there is one and `is_same` denies that it has those contents, this warns once.
    pub fn supply<E>(
        &self,
        name: &str,
        bytes: &[u8],
        is_same: impl FnOnce(&T) -> bool,
        make: impl FnOnce(&str, Vec<u8>) -> Result<T, E>,
    ) -> Result<&'static T, E> {
        #[cfg(feature = "serde")]
        embedded::note_supplied(self.kind, name);
        let mut entries = self.entries();
        let Some(entry) = entries.get_mut(name) else {
            drop(entries);
            return self.get_or_try_insert(name, false, || make(name, bytes.to_vec()));
        };
        let asset = entry.asset;
        let is_large = bytes.len() > SMALL_SIZE;
        if entry.has_warned || (is_large && entry.large_comparisons == MAX_LARGE_COMPARISONS) {
            return Ok(asset);
        }
        entry.large_comparisons += u32::from(is_large);
        if !is_same(asset) {
            entry.has_warned = true;
            drop(entries);
            let kind = self.kind;
            log::warn!(
                "the {kind} `{name}` already exists with other contents, and keeps them: give the new {kind} a name of its own"
            );
        }
        Ok(asset)
    }
}

#[cfg(feature = "serde")]
impl<T> AssetCache<T> {
    /// Tells the save that is being written, if there is one, that it refers to the asset `name`.
    pub fn note_written(&self, name: &str, contents: Contents) {
        let is_from_path = || self.entries().get(name).is_some_and(|entry| entry.is_from_path);
        embedded::note_written(self.kind, name, || (contents, is_from_path()));
    }

    /// Finds the asset that a file names: in the cache, or else in the save that is being read, by `restore`, or else
    /// as a path, by `load`.
    pub fn resolve<E: serde::de::Error>(
        &self,
        name: &str,
        restore: impl FnOnce(&Embedded) -> Result<T, Box<dyn std::error::Error>>,
        load: impl FnOnce(&str, Vec<u8>) -> Result<T, Error>,
    ) -> Result<&'static T, E> {
        use crate::suggest::{did_you_mean, truncated};
        let kind = self.kind;
        if let Some(copy) = embedded::find(kind, name) {
            return self.get_or_try_insert(name, false, || restore(&copy)).map_err(|cause| {
                let name = truncated(name);
                E::custom(format_args!("cannot restore the {kind} `{name}` from the save: {cause}"))
            });
        }
        self.load(name.as_ref(), load).map_err(|cause| {
            // Of equally near names the first is suggested, so they are put in order.
            let names = std::collections::BTreeSet::from_iter(self.entries().keys().cloned());
            let did_you_mean = did_you_mean(name, names.iter().map(String::as_str));
            let name = truncated(name);
            E::custom(format_args!(
                "the program has made no {kind} `{name}`{did_you_mean} ({cause})"
            ))
        })
    }
}

/// The limit on an image, sound or font file, in bytes.
const MAX_FILE_SIZE: u64 = 1 << 30;
