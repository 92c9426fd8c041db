//! An option could have no effect.
use actor_core::prelude::*;

#[derive(Actor)]
#[actor(controller, tick_group = PostPhysics)]
struct Pilot;

fn main() {}

// The fix:
// -#[actor(controller, tick_group = PostPhysics)]
// +#[actor(controller)]
