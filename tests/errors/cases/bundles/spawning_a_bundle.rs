//! Spawning a bundle
use actor_core::prelude::*;

#[derive(actor_core::Bundle)]
struct Character { #[component] body: Collider }

#[derive(Actor)]
struct Troll { transform: Transform, #[bundle] base: Character }

fn summon(world: &mut World, base: Character) {
    world.spawn(base);
}

fn main() {}

// The fix:
// -    world.spawn(base);
// +    world.spawn(Troll { transform: Transform::IDENTITY, base });
