//! A component requires a sibling that its actor does not have.
use actor_core::prelude::*;

#[component]
struct Fuel(f32);

#[component(requires(Fuel))]
struct Engine;

#[derive(Actor)]
struct Ship {
    transform: Transform,
    #[component]
    engine: Engine,
}

fn main() {}

// The fix:
//      engine: Engine,
// +    #[component]
// +    fuel: Fuel,
