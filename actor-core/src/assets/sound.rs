//! Sound assets. Decoding and playing them is left to the host.

use std::any::TypeId;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::cache;
use super::slot::{Kind, Slot, downcast};
use crate::error::{Error, ErrorKind};

/// A WAV or Ogg Vorbis file, to play with a [`Cue`](crate::Cue). It is a small handle that can be copied freely.
///
/// A sound is kept under its name until it is [released](Self::release), and asking for that name again gives the
/// same one. It is decoded when it is first played, which is also when a broken or empty one is reported.
#[derive(Clone, Copy)]
pub struct Sound(&'static Slot);

/// The file's contents, still encoded.
struct Encoded(Vec<u8>);

static SOUNDS: Kind = Kind {
    noun: "sound",
    type_id: TypeId::of::<Encoded>(),
    load: |path, files| {
        let bytes = files.read(path)?;
        if files.is_edit && !matches!(bytes.get(..4), Some(b"RIFF" | b"OggS")) {
            let message = format!("cannot use the sound {path}: it is no WAV or Ogg file");
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        }
        Ok(Arc::new(Encoded(bytes)))
    },
    summarize: |_| 0,
};

impl Sound {
    /// Reads a file under the [root](crate::assets!), whose path becomes the name.
    ///
    /// # Errors
    /// If the file cannot be read.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        cache::load(&SOUNDS, path.as_ref()).map(Self)
    }

    /// A file that is built into the program, as by `include_bytes!`.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Self {
        let is_same =
            |old: &dyn std::any::Any| old.downcast_ref().is_some_and(|Encoded(old)| old == bytes);
        let make = &mut || Ok(Arc::new(Encoded(bytes.to_vec())) as _);
        Self(
            cache::supply(&SOUNDS, name, bytes.len(), &is_same, make)
                .expect("nothing has to be read"),
        )
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        &self.0.name
    }

    /// The file's contents. This pins them: they stay in memory until the process ends, whatever becomes of the sound.
    /// It is empty if [`read`](Self::read) would fail.
    pub fn bytes(self) -> &'static [u8] {
        self.0.pin().map_or(&[], |Encoded(bytes)| bytes)
    }

    /// Calls `read` with the file's contents, and does not pin them.
    ///
    /// # Errors
    /// If it has been released, and cannot be loaded again.
    pub fn read<R>(self, read: impl FnOnce(&[u8]) -> R) -> Result<R, Error> {
        Ok(read(&downcast::<Encoded>(self.0.value()?).0))
    }

    /// A number that starts at 0, and goes up whenever the sound is reloaded or released.
    pub fn revision(self) -> u32 {
        self.0.revision()
    }

    /// Whether it is in memory, which it is unless it has been released.
    pub fn is_loaded(self) -> bool {
        self.0.peek().is_some()
    }

    /// Frees its memory, as [`Image::release`](crate::Image::release) does. What is playing plays on.
    pub fn release(self) {
        self.0.set(None);
    }
}

impl PartialEq for Sound {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Sound {}

impl std::hash::Hash for Sound {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Sound").field(&self.name()).finish()
    }
}

/// A sound is written as its name.
#[cfg(feature = "serde")]
impl serde::Serialize for Sound {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use super::embedded::{Contents, note_written};
        note_written(self.0, |value| {
            value.downcast_ref().map(|Encoded(bytes)| Contents::File(bytes))
        });
        serializer.serialize_str(self.name())
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Sound {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        let slot = cache::resolve(&SOUNDS, &name, |_, copy| Ok(Arc::new(Encoded(copy.bytes()?))));
        slot.map(Self).map_err(serde::de::Error::custom)
    }
}
