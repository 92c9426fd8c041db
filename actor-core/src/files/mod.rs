//! Saves, level files and replays, and the checksum that they share.

pub(crate) mod diff;
mod level;
mod level_entry;
pub(crate) mod replay;
mod save;
