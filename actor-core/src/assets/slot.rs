//! The place where one asset is kept, which all of its handles point to.
//!
//! A slot lasts until the process ends, so a handle is a plain reference that can be copied anywhere. The contents are
//! behind an `Arc`, so they can be replaced or released while a renderer or a decoder still reads the old ones.

use std::any::Any;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::files::AssetFiles;
use crate::error::{Error, ErrorKind};

pub(super) type Value = Arc<dyn Any + Send + Sync>;

/// What the cache knows of one type of asset.
pub(super) struct Kind {
    /// The word for these assets in messages and in saves, such as "image".
    pub noun: &'static str,
    pub type_id: std::any::TypeId,
    /// Makes the asset whose name is a path.
    pub load: fn(&str, &mut AssetFiles) -> Result<Value, Error>,
    /// Gives a number that handles can read without a lock, even once the contents are released.
    pub summarize: fn(&dyn Any) -> u32,
}

pub(super) struct Slot {
    pub kind: &'static Kind,
    pub name: String,
    revision: AtomicU32,
    summary: AtomicU32,
    state: Mutex<State>,
}

#[derive(Default)]
pub(super) struct State {
    /// It is `None` once released.
    value: Option<Value>,
    /// The value, if a `&'static` to it has been handed out.
    pinned: Option<&'static Value>,
    /// What the latest attempt to load it read. It is `None` for an asset that the program supplied.
    files: Option<AssetFiles>,
    /// Why that attempt failed.
    failure: Option<(ErrorKind, String)>,
    /// How many more times contents that are supplied again are compared with these.
    pub comparisons_left: u32,
    /// Whether changes to its files are ignored.
    pub is_frozen: bool,
}

impl Slot {
    pub fn new(kind: &'static Kind, name: &str, value: Value, files: Option<AssetFiles>) -> Self {
        /// Large contents are compared only this many times, so that a constructor can ask for them at every spawn.
        const COMPARISONS: u32 = 64;
        Self {
            kind,
            name: name.to_owned(),
            revision: AtomicU32::new(0),
            summary: AtomicU32::new((kind.summarize)(&*value)),
            state: Mutex::new(State {
                value: Some(value),
                files,
                comparisons_left: COMPARISONS,
                ..State::default()
            }),
        }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    pub fn revision(&self) -> u32 {
        self.revision.load(Ordering::Acquire)
    }

    #[inline]
    pub fn summary(&self) -> u32 {
        self.summary.load(Ordering::Relaxed)
    }

    pub fn is_from_path(&self) -> bool {
        self.state().files.is_some()
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        self.state().files.as_ref().map(AssetFiles::paths).unwrap_or_default()
    }

    /// The contents, unless they have been released.
    pub fn peek(&self) -> Option<Value> {
        self.state().value.clone()
    }

    /// The contents, which are loaded again if they have been released.
    pub fn value(&self) -> Result<Value, Error> {
        if let Some(value) = self.peek() {
            return Ok(value);
        }
        if self.is_from_path() {
            let is_worth_trying = {
                let state = self.state();
                state.failure.is_none() || state.files.as_ref().is_some_and(AssetFiles::has_changed)
            };
            if is_worth_trying {
                self.load();
            }
        }
        self.peek().ok_or_else(|| {
            self.failure().err().unwrap_or_else(|| {
                let message = format!("the {} `{}` has been released", self.kind.noun, self.name);
                Error::new(ErrorKind::NotFound, message)
            })
        })
    }

    /// The contents, which from now on stay in memory until the process ends.
    pub fn pin<T: Any>(&self) -> Option<&'static T> {
        let value = self.value().ok()?;
        let mut state = self.state();
        let pinned = state.pinned.filter(|pinned| Arc::ptr_eq(pinned, &value));
        state.pinned.insert(pinned.unwrap_or_else(|| Box::leak(Box::new(value)))).downcast_ref()
    }

    /// Replaces the contents, or releases them.
    pub fn set(&self, value: Option<Value>) {
        let mut state = self.state();
        if let Some(value) = &value {
            self.summary.store((self.kind.summarize)(&**value), Ordering::Relaxed);
        }
        let _old = std::mem::replace(&mut state.value, value);
        state.failure = None;
        self.revision.fetch_add(1, Ordering::Release);
        drop(state);
    }

    /// Loads the asset again if one of its files has changed. A failure keeps the old contents, and is returned until
    /// the files are mended.
    pub fn reload(&self) -> Result<(), Error> {
        let has_changed = {
            let state = self.state();
            let is_wanted = state.value.is_some() || state.failure.is_some();
            is_wanted
                && !state.is_frozen
                && state.files.as_ref().is_some_and(AssetFiles::has_changed)
        };
        if has_changed {
            self.load();
        }
        self.failure()
    }

    /// No lock is held while the loader runs, since it may load other assets.
    fn load(&self) {
        let mut files = AssetFiles::default();
        files.is_edit = self.peek().is_some();
        match (self.kind.load)(&self.name, &mut files) {
            Ok(value) => self.set(Some(value)),
            Err(error) => self.state().failure = Some((error.kind(), error.to_string())),
        }
        self.state().files = Some(files);
    }

    fn failure(&self) -> Result<(), Error> {
        self.state()
            .failure
            .clone()
            .map_or(Ok(()), |(kind, message)| Err(Error::new(kind, message)))
    }
}

/// Takes a slot's value as the type of its kind.
pub(super) fn downcast<T: Any + Send + Sync>(value: Value) -> Arc<T> {
    value.downcast().expect("a slot holds the type of its kind")
}
