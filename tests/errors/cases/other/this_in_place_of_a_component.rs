//! `this` is passed where a component's id is expected.
use actor_core::prelude::*;

fn is_on(world: &World, this: &mut Live<Shape>) -> bool {
    world.is_enabled(this)
}

fn main() {}

// The fix:
// -    world.is_enabled(this)
// +    world.is_enabled(this.component_id())
