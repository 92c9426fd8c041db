//! The process-wide cache of assets.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use crate::error::Error;

/// The assets of one kind, by name. Each is made once and kept until the process ends, so a handle
/// is a plain reference that can be copied anywhere, and its name is all that a file need hold.
pub(crate) struct AssetCache<T: 'static>(Mutex<BTreeMap<String, &'static T>>);

impl<T> AssetCache<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    /// Returns the asset called `name`, and calls `make` only if there is none yet. The cache is locked while `make`
    /// runs.
    pub fn get_or_try_insert(
        &self,
        name: &str,
        make: impl FnOnce() -> Result<T, Error>,
    ) -> Result<&'static T, Error> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(asset) = known.get(name) {
            return Ok(asset);
        }
        let asset: &'static T = Box::leak(Box::new(make()?));
        known.insert(name.to_owned(), asset);
        Ok(asset)
    }

    /// The error for a file that names an asset which is not in the cache. `load` is the reason why the name could not
    /// be loaded as a path either.
    #[cfg(feature = "serde")]
    pub fn unknown<E: serde::de::Error>(
        &self,
        kind: &str,
        name: &str,
        load: impl std::fmt::Display,
    ) -> E {
        use crate::suggest::{did_you_mean, truncated};
        let known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let did_you_mean = did_you_mean(name, known.keys().map(String::as_str));
        let name = truncated(name);
        E::custom(format_args!("the program has made no {kind} `{name}`{did_you_mean} ({load})"))
    }
}

/// The limit on an image, sound or font file, in bytes.
const MAX_FILE_SIZE: u64 = 1 << 30;

/// Reads an asset's file.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Error> {
    crate::fs::read(path, MAX_FILE_SIZE)
}
