//! Images, fonts and sounds, and the cache that holds them by name.

pub(crate) mod cache;
pub(crate) mod font;
pub(crate) mod image;
pub(crate) mod sound;
