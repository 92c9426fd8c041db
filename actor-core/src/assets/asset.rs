//! [`Asset`]: a handle to a value that is loaded from files, for the kinds of asset that the core does not know.

use std::any::TypeId;
use std::fmt;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cache;
use super::files::AssetFiles;
use super::slot::{Kind, Slot, downcast};
use crate::error::Error;

/// A type that an [`Asset`] can hold.
pub trait Loadable: Send + Sync + Sized + 'static {
    /// What messages call one, such as "dialogue".
    const NOUN: &'static str;

    /// Makes the value whose name is `path`, reading through `files`.
    ///
    /// # Errors
    /// If a file cannot be read or has a mistake. The message should name the file.
    fn load(path: &str, files: &mut AssetFiles) -> Result<Self, Error>;
}

/// A game's own kind of asset, which is found, reloaded and released as an [`Image`](crate::Image) is. It is a small
/// handle that can be copied freely. A save holds only its name.
///
/// ```
/// # use actor_core::{Asset, AssetFiles, Loadable, prelude::*};
/// struct Credits(Vec<u8>);
///
/// impl Loadable for Credits {
///     const NOUN: &'static str = "list of credits";
///
///     fn load(path: &str, files: &mut AssetFiles) -> Result<Self, Error> {
///         files.read(path).map(Self)
///     }
/// }
///
/// let credits = Asset::<Credits>::load("LICENSE-MIT")?;
/// assert!(credits.get()?.0.starts_with(b"MIT"));
/// # Ok::<(), Error>(())
/// ```
pub struct Asset<T>(&'static Slot, PhantomData<fn() -> T>);

impl<T: Loadable> Asset<T> {
    const KIND: &'static Kind = &Kind {
        noun: T::NOUN,
        type_id: TypeId::of::<T>(),
        load: |path, files| Ok(Arc::new(T::load(path, files)?)),
        summarize: |_| 0,
    };

    /// The asset whose name is `path`. It is read only the first time.
    ///
    /// # Errors
    /// As [`Loadable::load`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self(cache::load(Self::KIND, path.as_ref())?, PhantomData))
    }

    /// The asset called `name`. If there is none, or it has been released, `make` makes it.
    pub fn get_or_insert_with(name: &str, make: impl FnOnce() -> T) -> Self {
        let mut make = Some(make);
        let make = &mut || Ok(Arc::new(make.take().expect("it is called once")()) as _);
        Self(
            cache::supply(Self::KIND, name, 0, &|_| true, make).expect("nothing is read"),
            PhantomData,
        )
    }

    /// The value as it is now. One that has been released is loaded again.
    ///
    /// # Errors
    /// If it has been released, and cannot be loaded again.
    pub fn get(self) -> Result<Arc<T>, Error> {
        self.0.value().map(downcast)
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        &self.0.name
    }

    /// A number that starts at 0, and goes up whenever the value is replaced or released.
    pub fn revision(self) -> u32 {
        self.0.revision()
    }

    /// Where the files are that it was read from.
    pub fn files(self) -> Vec<PathBuf> {
        self.0.paths()
    }

    /// As [`Assets::reload`](crate::Assets::reload), for this one alone.
    ///
    /// # Errors
    /// If its files are broken. It keeps its value.
    pub fn reload(self) -> Result<(), Error> {
        self.0.reload()
    }

    /// Frees the value, once no `Arc` from [`get`](Self::get) is left.
    pub fn release(self) {
        self.0.set(None);
    }
}

impl<T> Clone for Asset<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Asset<T> {}

impl<T> PartialEq for Asset<T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl<T> Eq for Asset<T> {}

impl<T> std::hash::Hash for Asset<T> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.name.hash(state);
    }
}

impl<T> fmt::Debug for Asset<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Asset").field(&self.0.name).finish()
    }
}

#[cfg(feature = "serde")]
impl<T> serde::Serialize for Asset<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0.name)
    }
}

#[cfg(feature = "serde")]
impl<'de, T: Loadable> serde::Deserialize<'de> for Asset<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        let slot =
            cache::resolve(Self::KIND, &name, |_, _| Err("a save holds no such copy".into()));
        Ok(Self(slot.map_err(serde::de::Error::custom)?, PhantomData))
    }
}
