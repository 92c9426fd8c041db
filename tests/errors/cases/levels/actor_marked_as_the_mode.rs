//! An ordinary actor in `#[mode]`
use actor_core::prelude::*;

#[derive(Actor)]
struct Hive { transform: Transform }

#[derive(Level)]
struct Meadow {
    #[mode]
    hive: Hive,
}

fn main() {}

// The fix:
// -    #[mode]
