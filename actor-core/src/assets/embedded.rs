//! The copies of assets that a save carries, for those that the next run of the program may not have.
//!
//! A handle is serialised as its name alone, which keeps the contents out of checksums. Serde passes no context, so the
//! handles and the save meet through thread-local state, which is set only while a save is written or read.

use std::any::Any;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::thread::LocalKey;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde::{Deserialize, Serialize};

use super::slot;

/// An asset's kind, such as "image", and its name.
type Key = (String, String);

/// What an asset can be made from again.
#[derive(Clone, Copy)]
pub(super) enum Contents<'a> {
    File(&'a [u8]),
    Pixels([u32; 2], &'a [u8]),
}

/// Gives the contents of one kind of asset.
type Describe = fn(&dyn Any) -> Option<Contents<'_>>;

/// One entry of a save's `assets`. The field names are part of the file format.
#[derive(Serialize, Deserialize)]
pub(crate) struct Embedded {
    kind: String,
    name: String,
    /// The width and height, if `data` is pixels and not a file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) size: Option<[u32; 2]>,
    /// In Base64. Pixels are deflated first.
    data: String,
}

impl Embedded {
    fn new((kind, name): Key, contents: Contents<'_>) -> Self {
        // The fastest level, since a game may save during play.
        let deflate = |rgba| miniz_oxide::deflate::compress_to_vec(rgba, 1);
        let (size, data) = match contents {
            Contents::File(bytes) => (None, BASE64.encode(bytes)),
            Contents::Pixels(size, rgba) => (Some(size), BASE64.encode(deflate(rgba))),
        };
        Self { kind, name, size, data }
    }

    /// Decodes the file or the pixels. The caller must have checked `size`, which limits the memory that this takes.
    pub(super) fn bytes(&self) -> Result<Vec<u8>, String> {
        let damaged = |cause: &dyn std::fmt::Display| format!("its data is damaged ({cause})");
        let bytes = BASE64.decode(&self.data).map_err(|cause| damaged(&cause))?;
        let Some([width, height]) = self.size else { return Ok(bytes) };
        let limit = width as usize * height as usize * 4;
        miniz_oxide::inflate::decompress_to_vec_with_limit(&bytes, limit)
            .map_err(|cause| damaged(&cause))
    }
}

type Slot<T> = RefCell<Option<T>>;

thread_local! {
    /// The assets that have been serialised.
    static WRITTEN: Slot<BTreeMap<Key, (&'static slot::Slot, Describe)>> = const { RefCell::new(None) };
    /// The assets whose contents the program has supplied.
    static SUPPLIED: Slot<BTreeSet<Key>> = const { RefCell::new(None) };
    /// The copies in the save that is being read.
    static AVAILABLE: Slot<BTreeMap<Key, Rc<Embedded>>> = const { RefCell::new(None) };
}

/// Puts `value` in `slot` while `run` runs, and returns what it has become. A panic restores the slot too.
fn scoped<T: Default, R>(
    slot: &'static LocalKey<Slot<T>>,
    value: T,
    run: impl FnOnce() -> R,
) -> (R, T) {
    struct Restore<T: 'static>(&'static LocalKey<Slot<T>>, Option<T>);

    impl<T> Drop for Restore<T> {
        fn drop(&mut self) {
            self.0.set(self.1.take());
        }
    }

    let _restore = Restore(slot, slot.replace(Some(value)));
    (run(), slot.take().unwrap_or_default())
}

/// Runs `write`, and returns a copy of each asset that it serialised, but for those that loading will find anyway: one
/// whose file is still there, and one that `construct` makes.
pub(crate) fn collect<E>(
    write: impl FnOnce() -> Result<(), E>,
    construct: impl FnOnce() -> Result<(), E>,
) -> Result<Vec<Embedded>, E> {
    let (outcome, mut written) = scoped(&WRITTEN, BTreeMap::new(), write);
    outcome?;
    written.retain(|(_, name), (slot, _)| {
        !(slot.is_from_path() && crate::fs::root::exists(name.as_ref()))
    });
    if !written.is_empty() {
        let (outcome, supplied) = scoped(&SUPPLIED, BTreeSet::new(), construct);
        outcome?;
        written.retain(|key, _| !supplied.contains(key));
    }
    let copy = |(key, (slot, describe)): (Key, (&slot::Slot, Describe))| {
        Some(Embedded::new(key, describe(&*slot.peek()?)?))
    };
    Ok(written.into_iter().filter_map(copy).collect())
}

/// Runs `read`, in which a handle whose asset is not in the cache makes it from `copies`.
pub(crate) fn provide<R>(copies: Vec<Embedded>, read: impl FnOnce() -> R) -> R {
    let by_key =
        copies.into_iter().map(|copy| ((copy.kind.clone(), copy.name.clone()), Rc::new(copy)));
    scoped(&AVAILABLE, by_key.collect(), read).0
}

/// Notes that a handle has been serialised.
pub(super) fn note_written(slot: &'static slot::Slot, describe: Describe) {
    WRITTEN.with_borrow_mut(|written| {
        if let Some(written) = written {
            written.insert((slot.kind.noun.to_owned(), slot.name.clone()), (slot, describe));
        }
    });
}

pub(super) fn note_supplied(kind: &str, name: &str) {
    // `try_with`, because a game may ask for an asset in the destructor of a thread-local of its own.
    _ = SUPPLIED.try_with(|supplied| {
        if let Some(supplied) = &mut *supplied.borrow_mut() {
            supplied.insert((kind.to_owned(), name.to_owned()));
        }
    });
}

/// The copy of an asset in the save that is being read, if it has one.
pub(super) fn find(kind: &str, name: &str) -> Option<Rc<Embedded>> {
    AVAILABLE
        .with_borrow(|copies| copies.as_ref()?.get(&(kind.to_owned(), name.to_owned())).cloned())
}
