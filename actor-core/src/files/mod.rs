//! Saves, level files and replays, and the checksum that they share.

pub(crate) mod difference;
mod entry;
mod level;
pub(crate) mod replay;
mod save;
