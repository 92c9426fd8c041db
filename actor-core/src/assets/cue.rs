//! [`Cue`]: the event that asks a host for sound.

use std::borrow::Cow;

use glam::Vec2;

use super::sound::Sound;

/// An event that asks for sound. With the feature `audio` the window plays it; without, it is only an
/// event. Either way the game goes the same.
///
/// ```
/// # use actor_core::prelude::*;
/// # let mut game = Game::new(Level::new("stage"))?;
/// # let world = game.world_mut();
/// # let [chime, hum, waltz] = ["chime", "hum", "waltz"].map(|name| Sound::from_bytes(name, &[]));
/// world.emit(Cue::play(chime).volume(0.5).pitch(1.2).at(vec2(40.0, 300.0)));
/// world.emit(Cue::looping(hum, "engine").bus("vehicles"));
/// world.emit(Cue::stop("engine").fade(0.3));
/// world.emit(Cue::music(waltz).fade(2.0));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use = "give it to `World::emit`"]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cue {
    /// What to play. `None` stops the music, or what has the `name`.
    pub sound: Option<Sound>,
    /// Whether it loops, in place of any music before it.
    pub is_music: bool,
    /// A factor on the amplitude.
    pub volume: f32,
    /// A factor on the speed, and so on the pitch.
    pub pitch: f32,
    /// The name by which it can be stopped or adjusted.
    #[cfg_attr(
        feature = "serde",
        serde(
            default,
            skip_serializing_if = "crate::ron::added::is_unused",
            serialize_with = "crate::ron::added::write",
            deserialize_with = "crate::ron::added::read"
        )
    )]
    pub name: Option<Cow<'static, str>>,
    /// Whether it repeats until it is stopped, though it is not the music.
    #[cfg_attr(
        feature = "serde",
        serde(
            default,
            skip_serializing_if = "crate::ron::added::is_unused",
            serialize_with = "crate::ron::added::write",
            deserialize_with = "crate::ron::added::read"
        )
    )]
    pub loops: bool,
    /// The bus whose volume applies to it. `None` is `music` for the music, and `effects` for the rest.
    #[cfg_attr(
        feature = "serde",
        serde(
            default,
            skip_serializing_if = "crate::ron::added::is_unused",
            serialize_with = "crate::ron::added::write",
            deserialize_with = "crate::ron::added::read"
        )
    )]
    pub bus: Option<Cow<'static, str>>,
    /// The seconds over which it comes in, and over which whatever it replaces or stops goes out.
    #[cfg_attr(
        feature = "serde",
        serde(
            default,
            skip_serializing_if = "crate::ron::added::is_unused",
            serialize_with = "crate::ron::added::write",
            deserialize_with = "crate::ron::added::read"
        )
    )]
    pub fade: f32,
    /// Where in the world it is heard from.
    #[cfg_attr(
        feature = "serde",
        serde(
            default,
            skip_serializing_if = "crate::ron::added::is_unused",
            serialize_with = "crate::ron::added::write",
            deserialize_with = "crate::ron::added::read"
        )
    )]
    pub position: Option<Vec2>,
}

impl Cue {
    fn new(sound: Option<Sound>) -> Self {
        Self {
            sound,
            is_music: false,
            volume: 1.0,
            pitch: 1.0,
            name: None,
            loops: false,
            bus: None,
            fade: 0.0,
            position: None,
        }
    }

    /// Plays a sound once.
    pub fn play(sound: Sound) -> Self {
        Self::new(Some(sound))
    }

    /// Loops a sound under a name, in place of whatever has that name. If that is the same loop, it plays on with this
    /// cue's volume, pitch and position.
    pub fn looping(sound: Sound, name: impl Into<Cow<'static, str>>) -> Self {
        Self { loops: true, ..Self::play(sound).named(name) }
    }

    /// Stops the sound that has a name, if it is playing.
    pub fn stop(name: impl Into<Cow<'static, str>>) -> Self {
        Self::new(None).named(name)
    }

    /// Loops a sound as the music, which is decoded as it plays. If that is the music already, it plays on.
    pub fn music(sound: Sound) -> Self {
        Self { is_music: true, ..Self::play(sound) }
    }

    /// Stops the music.
    pub fn stop_music() -> Self {
        Self { is_music: true, ..Self::new(None) }
    }

    /// Sets its volume.
    pub fn volume(self, volume: f32) -> Self {
        Self { volume, ..self }
    }

    /// Sets its pitch.
    pub fn pitch(self, pitch: f32) -> Self {
        Self { pitch, ..self }
    }

    /// Gives it a name. It takes the place of any sound that has that name.
    pub fn named(self, name: impl Into<Cow<'static, str>>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Sets its bus.
    pub fn bus(self, bus: impl Into<Cow<'static, str>>) -> Self {
        Self { bus: Some(bus.into()), ..self }
    }

    /// Fades it in, and fades out what it replaces or stops. A loop that plays on moves to its new volume in that time.
    pub fn fade(self, seconds: f32) -> Self {
        Self { fade: seconds, ..self }
    }

    /// Gives it a place in the world. It is panned by where that is in the view, and dies away outside the view.
    pub fn at(self, position: Vec2) -> Self {
        Self { position: Some(position), ..self }
    }
}
