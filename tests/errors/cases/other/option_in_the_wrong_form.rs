//! An option's value is written the wrong way.
use actor_core::prelude::*;

#[derive(Actor)]
#[actor(tags = "loot")]
struct Coin {
    transform: Transform,
}

fn main() {}

// The fix:
// -#[actor(tags = "loot")]
// +#[actor(tags("loot"))]
