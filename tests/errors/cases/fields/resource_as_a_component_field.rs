//! A resource is a component field.
use actor_core::prelude::*;

#[derive(Resource)]
struct Wind(f32);

#[derive(Actor)]
struct Tank {
    transform: Transform,
    #[component]
    wind: Wind,
}

fn main() {}

// The fix:
// -    #[component]
// -    wind: Wind,
