use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use crate::error::{Cause, Error, ErrorKind};
use crate::suggest::nearest;

/// The assets of one kind, by name. Each is made once and kept until the process ends, so a handle
/// is a plain reference that can be copied anywhere, and its name is all that a file need hold.
pub(crate) struct AssetCache<T: 'static>(Mutex<BTreeMap<String, &'static T>>);

impl<T> AssetCache<T> {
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

    /// Why a name in a file gave no asset: it is not known, and `load` failed on it as a path.
    #[cfg(feature = "serde")]
    pub fn unknown<E: serde::de::Error>(
        &self,
        kind: &str,
        name: &str,
        load: impl std::fmt::Display,
    ) -> E {
        use crate::suggest::{abridged, advice};
        let known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (advice, name) = (advice(name, known.keys().map(String::as_str)), abridged(name));
        E::custom(format_args!("the program has made no {kind} `{name}`{advice} ({load})"))
    }
}

/// No picture, sound or font is larger.
const MAX_ASSET: u64 = 1 << 30;

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Error> {
    read_at_most(path, MAX_ASSET)
}

/// A path may come from a file, so what could block or never end is refused before it is opened.
pub(crate) fn read_at_most(path: &Path, limit: u64) -> Result<Vec<u8>, Error> {
    let failure = |kind, cause: Cause| {
        Error::new(kind, format!("cannot read {}", path.display())).caused_by(cause)
    };
    let io = |cause: std::io::Error| failure(ErrorKind::Io, cause.into());
    let facts = std::fs::metadata(path).map_err(|cause| match nearest_file(path) {
        Some(name) => failure(ErrorKind::Io, format!("{cause}; the nearest is `{name}`").into()),
        None => io(cause),
    })?;
    if !facts.is_file() {
        return Err(failure(ErrorKind::Io, "it is not a plain file".into()));
    } else if facts.len() > limit {
        let cause = format!("it is larger than the limit of {} MiB", limit >> 20);
        return Err(failure(ErrorKind::BadFile, cause.into()));
    }
    std::fs::read(path).map_err(io)
}

/// Among the files of that kind in that folder.
fn nearest_file(missing: &Path) -> Option<String> {
    let folder = missing.parent().filter(|folder| !folder.as_os_str().is_empty());
    let paths =
        std::fs::read_dir(folder.unwrap_or(".".as_ref())).ok()?.flatten().map(|entry| entry.path());
    let alike =
        paths.filter(|path| missing.extension().is_none_or(|kind| path.extension() == Some(kind)));
    let names: Vec<String> =
        alike.filter_map(|path| Some(path.file_name()?.to_str()?.to_owned())).collect();
    Some(nearest(missing.file_name()?.to_str()?, names.iter().map(String::as_str))?.0.to_owned())
}
