//! A type is used as a resource but is none.
use actor_core::prelude::*;

struct Score(u32);

fn score(world: &World) -> u32 {
    world.resource::<Score>().0
}

fn main() {}

// The fix:
// +#[derive(Resource)]
//  struct Score(u32);
