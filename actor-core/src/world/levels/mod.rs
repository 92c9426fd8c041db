//! What a level describes, and how one is opened, streamed and closed.

#[cfg(feature = "serde")]
pub(crate) mod archetypes;
pub(crate) mod level;
#[cfg(feature = "serde")]
pub(crate) mod reload;
#[cfg(feature = "serde")]
pub(crate) mod save_level;
pub(crate) mod transition;
