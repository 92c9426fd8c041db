use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::error::{Error, ErrorKind};

/// The assets of one kind, by name. Each is made once and kept until the process ends, so a handle
/// is a plain reference that can be copied anywhere, and its name is all that a file need hold.
pub(crate) struct Library<T: 'static>(Mutex<BTreeMap<String, &'static T>>);

impl<T> Library<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    pub fn get_or_make(
        &self,
        name: &str,
        make: impl FnOnce() -> Result<T, Error>,
    ) -> Result<&'static T, Error> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(asset) = known.get(name) {
            return Ok(asset);
        }
        Ok(known.entry(name.to_owned()).or_insert(Box::leak(Box::new(make()?))))
    }
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let failure = |cause| {
        Error::new(ErrorKind::Io, format!("cannot read {}", path.display())).caused_by(cause)
    };
    std::fs::read(path).map_err(failure)
}
