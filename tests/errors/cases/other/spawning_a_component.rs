//! A component is spawned on its own.
use actor_core::prelude::*;

#[derive(Actor, Default)]
struct Wall {
    transform: Transform,
}

fn build(world: &mut World) {
    world.spawn(Collider::rect(10.0, 90.0));
}

fn main() {}

// The fix:
// -    world.spawn(Collider::rect(10.0, 90.0));
// +    world.spawn(Wall::default().with(Collider::rect(10.0, 90.0)));
