//! A level without a peer that an actor must find
use actor_core::prelude::*;

#[derive(Actor)]
struct Hive { transform: Transform }

#[derive(Actor)]
struct Bee { transform: Transform, #[find] hive: Handle<Hive> }

#[derive(Level)]
struct Meadow {
    bees: Vec<Bee>,
}

fn main() {}

// The fix:
// +    hive: Hive,
//      bees: Vec<Bee>,
