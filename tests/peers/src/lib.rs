//! The same work on actor-core and on its peers.
//!
//! `cargo bench --manifest-path tests/peers/Cargo.toml` prints the table of ratios. A word after `--` picks the
//! rows that have it in their names.

#![cfg(feature = "race")]

pub mod builds;
pub mod collision;
pub mod lifetime;
mod parts;
pub mod race;
pub mod ticks;
