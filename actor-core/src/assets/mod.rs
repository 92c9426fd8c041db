//! Images, fonts, sounds and a game's own kinds of asset, and the cache that holds them by name.

pub(crate) mod asset;
mod cache;
pub(crate) mod cue;
#[cfg(feature = "serde")]
pub(crate) mod embedded;
pub(crate) mod files;
pub(crate) mod font;
pub(crate) mod image;
#[cfg(feature = "font")]
mod kerning;
pub(crate) mod root;
mod slot;
pub(crate) mod sound;
