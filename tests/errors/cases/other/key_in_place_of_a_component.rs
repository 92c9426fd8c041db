//! A field's key is passed without its actor.
use actor_core::prelude::*;

#[derive(Actor)]
struct Lamp {
    transform: Transform,
    #[component]
    glow: Shape,
}

fn hide(world: &mut World, _lamp: Handle<Lamp>) {
    world.set_enabled(Lamp::COMPONENTS.glow, false);
}

fn main() {}

// The fix:
// -    world.set_enabled(Lamp::COMPONENTS.glow, false);
// +    world.set_enabled(_lamp.component(Lamp::COMPONENTS.glow), false);
