//! Levels: what one describes, and how it is opened, streamed and closed. Archetypes are here too.

#[cfg(feature = "serde")]
pub(crate) mod archetypes;
pub(super) mod default_game_mode;
pub(crate) mod level;
#[cfg(feature = "serde")]
mod reload;
#[cfg(feature = "serde")]
mod save;
#[cfg(feature = "serde")]
mod save_unspawned;
pub(super) mod state;
mod transition;
