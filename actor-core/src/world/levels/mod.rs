//! Levels: what one describes, and how it is opened, streamed and closed.

mod check;
pub(super) mod declared;
pub(super) mod default_game_mode;
pub(crate) mod level;
#[allow(missing_docs, reason = "public only for generated code")]
pub(crate) mod level_field;
#[cfg(feature = "serde")]
pub(crate) mod links;
mod missing_peer;
mod origins;
#[cfg(feature = "serde")]
mod reload;
#[cfg(feature = "serde")]
mod save;
#[cfg(feature = "serde")]
mod save_pending;
pub(super) mod state;
mod transition;
