//! Images, fonts and sounds, and the cache that holds them by name.

pub(crate) mod cache;
#[cfg(feature = "serde")]
pub(crate) mod embedded;
pub(crate) mod font;
pub(crate) mod image;
#[cfg(feature = "font")]
mod kerning;
pub(crate) mod sound;
