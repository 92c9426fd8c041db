//! `set_enabled` is given an actor's id.
use actor_core::prelude::*;

fn hide(world: &mut World, ghost: ActorId) {
    world.set_enabled(ghost, false);
}

fn main() {}

// The fix:
// -    world.set_enabled(ghost, false);
// +    world.set_active(ghost, false);
