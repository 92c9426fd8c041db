//! The process-wide cache of assets, by kind and name. The name is all that a file need hold of a handle.

use std::any::Any;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

#[cfg(feature = "serde")]
use super::embedded::{self, Embedded};
use super::files::AssetFiles;
use super::slot::{Kind, Slot, Value};
use crate::collections::static_map::{StaticMap, static_map};
use crate::error::Error;

struct Cache {
    /// Assets of different kinds may share a name.
    by_name: StaticMap<String, Vec<&'static Slot>>,
    /// In the order in which they were made, so an asset comes after those that it loaded.
    all: Vec<&'static Slot>,
}

static CACHE: Mutex<Cache> = Mutex::new(Cache { by_name: static_map(), all: Vec::new() });

/// Contents of up to this many bytes are compared each time that they are supplied again.
const SMALL_SIZE: usize = 64 << 10;

fn cache() -> MutexGuard<'static, Cache> {
    CACHE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Cache {
    fn find(&self, kind: &Kind, name: &str) -> Option<&'static Slot> {
        self.by_name.get(name)?.iter().copied().find(|slot| slot.kind.type_id == kind.type_id)
    }
}

/// Adds an asset, unless another thread has just added one of that name.
fn insert(
    kind: &'static Kind,
    name: &str,
    value: Value,
    files: Option<AssetFiles>,
) -> &'static Slot {
    let mut cache = cache();
    cache.find(kind, name).unwrap_or_else(|| {
        let slot = &*Box::leak(Box::new(Slot::new(kind, name, value, files)));
        cache.by_name.entry(name.to_owned()).or_default().push(slot);
        cache.all.push(slot);
        slot
    })
}

/// Returns the asset whose name is `path`, and loads it if there is none yet.
pub(super) fn load(kind: &'static Kind, path: &Path) -> Result<&'static Slot, Error> {
    let name = path.to_string_lossy();
    let known = cache().find(kind, &name);
    if let Some(slot) = known {
        return slot.value().map(|_| slot);
    }
    let mut files = AssetFiles::default();
    let value = (kind.load)(&name, &mut files)?;
    Ok(insert(kind, &name, value, Some(files)))
}

/// Returns the asset called `name`, for which the program has supplied contents of `size` bytes. `make` is called if
/// there is none, or it has been released. Otherwise, if `is_same` denies that it has those contents, this warns once.
pub(super) fn supply(
    kind: &'static Kind,
    name: &str,
    size: usize,
    is_same: &dyn Fn(&dyn Any) -> bool,
    make: &mut dyn FnMut() -> Result<Value, Error>,
) -> Result<&'static Slot, Error> {
    #[cfg(feature = "serde")]
    embedded::note_supplied(kind.noun, name);
    let known = cache().find(kind, name);
    let Some(slot) = known else { return Ok(insert(kind, name, make()?, None)) };
    let Some(value) = slot.peek() else {
        slot.set(Some(make()?));
        return Ok(slot);
    };
    let mut state = slot.state();
    if state.comparisons_left > 0 {
        state.comparisons_left -= u32::from(size > SMALL_SIZE);
        if !is_same(&*value) {
            state.comparisons_left = 0;
            drop(state);
            let noun = kind.noun;
            log::warn!(
                "the {noun} `{name}` already exists with other contents, and keeps them: give the new {noun} a name of its own"
            );
        }
    }
    Ok(slot)
}

/// Reloads each asset whose files have changed, and returns the errors of all that are broken.
pub(super) fn reload_all() -> Result<(), Error> {
    let all = cache().all.clone();
    Error::combine(&mut all.iter().filter_map(|slot| slot.reload().err()).collect())
}

/// Makes the asset of a name from the copy that a save has.
#[cfg(feature = "serde")]
type Restore = fn(&str, &Embedded) -> Result<Value, Box<dyn std::error::Error>>;

/// Finds the asset that a file names: in the cache, or else in the save that is being read, by `restore`, or else as a
/// path. The error is a message for serde.
#[cfg(feature = "serde")]
pub(super) fn resolve(
    kind: &'static Kind,
    name: &str,
    restore: Restore,
) -> Result<&'static Slot, String> {
    use crate::suggest::{did_you_mean, truncated};
    let (noun, known) = (kind.noun, cache().find(kind, name));
    let copy =
        embedded::find(noun, name).filter(|_| known.is_none_or(|slot| slot.peek().is_none()));
    if let Some(copy) = copy {
        let value = restore(name, &copy).map_err(|cause| {
            format!("cannot restore the {noun} `{}` from the save: {cause}", truncated(name))
        })?;
        let Some(slot) = known else { return Ok(insert(kind, name, value, None)) };
        slot.set(Some(value));
    }
    known.map_or_else(|| load(kind, name.as_ref()), Ok).map_err(|cause| {
        let all = cache().all.clone();
        let names = all.iter().filter(|slot| slot.kind.type_id == kind.type_id);
        let did_you_mean = did_you_mean(name, names.map(|slot| &*slot.name));
        format!("the program has made no {noun} `{}`{did_you_mean} ({cause})", truncated(name))
    })
}
