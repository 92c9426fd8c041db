//! The same work on actor-core and on its peers.
//!
//! `cargo bench --manifest-path tests/peers/Cargo.toml` prints the tables of ratios. `--bench runtime` leaves out the
//! benchmarks of builds, and a regular expression after `--` selects benchmarks by name.

#![cfg(feature = "benchmarks")]

pub mod builds;
mod cargo;
pub mod collision;
mod components;
pub mod storage;
pub mod ticks;
pub mod whole_game;

const DT: f32 = 1.0 / 60.0;
