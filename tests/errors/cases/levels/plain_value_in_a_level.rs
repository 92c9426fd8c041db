//! A plain value in a level
use actor_core::prelude::*;

#[derive(Actor)]
struct Hive { transform: Transform }

#[derive(Level)]
struct Meadow {
    hive: Hive,
    seed: u64,
}

fn main() {}

// The fix:
// -    seed: u64,
