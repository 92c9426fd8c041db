//! A peer that is only in a `Vec`
use actor_core::prelude::*;

#[derive(Actor)]
struct Hive { transform: Transform }

#[derive(Actor)]
struct Bee { transform: Transform, #[find] hive: Handle<Hive> }

#[derive(Level)]
struct Meadow {
    hives: Vec<Hive>,
    bee: Bee,
}

fn main() {}

// The fix:
// -    hives: Vec<Hive>,
// +    hives: [Hive; 2],
