//! Checksums, saves, level files, archetypes and replays.

mod archetypes;
mod cast;
mod checksums;
mod fixtures;
mod levels;
mod mistakes;
mod mutations;
mod replays;
mod saves;
mod upgrades;
mod values;
