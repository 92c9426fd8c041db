//! Sound assets, and the [`Cue`] event that requests playback. Decoding and playing them is left to the host.

use std::fmt;
use std::path::Path;

use super::cache::AssetCache;
use crate::error::Error;

/// A WAV or Ogg Vorbis file, to play with a [`Cue`]. It is a small handle that can be copied freely.
///
/// A sound is kept under its name until the process ends, and asking for that name again gives the
/// same one. It is decoded on another thread when it is first played, and starts once that is done. That is also when
/// a broken or empty one is reported.
#[derive(Clone, Copy)]
pub struct Sound(&'static SoundData);

struct SoundData {
    name: String,
    /// The file's contents, still encoded.
    bytes: Vec<u8>,
}

impl SoundData {
    fn new(name: &str, bytes: Vec<u8>) -> Result<Self, Error> {
        Ok(Self { name: name.to_owned(), bytes })
    }
}

static SOUNDS: AssetCache<SoundData> = AssetCache::new("sound");

impl Sound {
    /// Reads a file, whose path becomes the name.
    ///
    /// # Errors
    /// If the file cannot be read.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        SOUNDS.load(path.as_ref(), SoundData::new).map(Self)
    }

    /// A file that is built into the program, as by `include_bytes!`.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Self {
        let sound = SOUNDS.supply(name, bytes, |old| old.bytes == bytes, SoundData::new);
        Self(sound.expect("nothing has to be read"))
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        &self.0.name
    }

    /// The file's contents.
    pub fn bytes(self) -> &'static [u8] {
        &self.0.bytes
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

/// An event that asks for sound. With the feature `audio` the window plays it; without, it is only an
/// event. Either way the game goes the same.
///
/// ```
/// # use actor_core::prelude::*;
/// # let mut game = Game::new(Level::new("stage"))?;
/// # let (world, chime) = (game.world_mut(), Sound::from_bytes("chime", &[]));
/// world.emit(Cue::play(chime).volume(0.5).pitch(1.2));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use = "give it to `World::emit`"]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cue {
    /// What to play. `None` stops the music.
    pub sound: Option<Sound>,
    /// Whether it loops, in place of any music before it.
    pub is_music: bool,
    /// A factor on the amplitude.
    pub volume: f32,
    /// A factor on the speed, and so on the pitch.
    pub pitch: f32,
}

impl Cue {
    /// Plays a sound once.
    pub fn play(sound: Sound) -> Self {
        Self { sound: Some(sound), is_music: false, volume: 1.0, pitch: 1.0 }
    }

    /// Loops a sound as the music. If that is the music already, it plays on.
    pub fn music(sound: Sound) -> Self {
        Self { is_music: true, ..Self::play(sound) }
    }

    /// Stops the music.
    pub fn stop_music() -> Self {
        Self { sound: None, is_music: true, volume: 1.0, pitch: 1.0 }
    }

    /// Sets its volume.
    pub fn volume(self, volume: f32) -> Self {
        Self { volume, ..self }
    }

    /// Sets its pitch.
    pub fn pitch(self, pitch: f32) -> Self {
        Self { pitch, ..self }
    }
}

/// A sound is written as its name.
#[cfg(feature = "serde")]
impl serde::Serialize for Sound {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SOUNDS.note_written(self.name(), super::embedded::Contents::File(self.bytes()));
        serializer.serialize_str(self.name())
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Sound {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        SOUNDS
            .resolve(&name, |copy| Ok(SoundData::new(&name, copy.bytes()?)?), SoundData::new)
            .map(Self)
    }
}
