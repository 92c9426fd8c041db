//! A component is derived.
use actor_core::prelude::*;

#[derive(Component)]
struct Fuel(f32);

#[derive(Actor)]
struct Ship {
    transform: Transform,
    #[component]
    fuel: Fuel,
}

fn main() {}

// The fix:
// -#[derive(Component)]
// +#[component]
