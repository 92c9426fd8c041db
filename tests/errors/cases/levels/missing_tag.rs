//! A level in which nothing has the tag to find
use actor_core::prelude::*;

#[derive(Actor)]
struct Flag { transform: Transform }

#[derive(Actor)]
struct Runner { transform: Transform, #[find(tag = "goal")] goal: Handle<Flag> }

#[derive(Level)]
struct Race {
    runner: Runner,
    flag: Spawn<Flag>,
}

fn main() {}

// The fix:
// +    #[tags("goal")]
//      flag: Spawn<Flag>,
