//! The world as a save holds it and a checksum sees it.
//!
//! The saved form has only what a game could tell apart: no rows, pools, tick lists or caches. So the format does not
//! change when the storage does.
//!
//! Each subject writes and reads its own state, in its own `save` module (`tags::save`, `timers::save` and so on). Here,
//! `write` calls those in the order of the format, `read` builds a world from them and swaps it in, and `migration`
//! and `types` follow changes to the game's types.
//! `scenery` leaves out what belongs to the level, and `scenery_loader` brings that back.
//! Writing code destructures its struct without `..`, so a new field
//! does not compile until it is saved or is named as unsaved.

mod migration;
mod new_finds;
#[cfg(feature = "rollback")]
pub(crate) mod pieces;
pub(crate) mod read;
pub(crate) mod scenery;
mod scenery_loader;
mod types;
mod write;
