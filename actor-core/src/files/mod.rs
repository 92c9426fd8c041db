//! Saves, level files and replays, and the checksum that they share.

mod commands;
pub(crate) mod diff;
pub(crate) mod import;
mod level;
mod level_entry;
pub(crate) mod replay;
pub(crate) mod save;
pub(crate) mod settings;
