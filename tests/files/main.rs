//! Checksums, saves, level files, archetypes and replays.

mod archetypes;
mod assets;
mod cast;
mod checksums;
mod commands;
mod fixtures;
mod grammar;
mod levels;
mod missing_peers;
mod mistakes;
mod mutations;
mod panics;
mod released_save;
mod replays;
mod saves;
mod stock;
mod upgrades;
mod values;
