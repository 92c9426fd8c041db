//! `destroy` is given a component's id.
use actor_core::prelude::*;

fn remove(world: &mut World, shield: ComponentId) {
    world.destroy(shield);
}

fn main() {}

// The fix:
// -    world.destroy(shield);
// +    world.detach(shield).unwrap();
