//! `destroy` is given the `Option` from `find`.
use actor_core::prelude::*;

#[derive(Actor, Clone, Default)]
struct Turret {
    transform: Transform,
}

fn clear(world: &mut World) {
    world.destroy(world.find::<Turret>());
}

fn main() {}

// The fix:
// -    world.destroy(world.find::<Turret>());
// +    if let Some(turret) = world.find::<Turret>() {
// +        world.destroy(turret);
// +    }
