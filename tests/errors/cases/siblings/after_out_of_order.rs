//! A component is declared before the sibling that it must come after.
use actor_core::prelude::*;

#[component]
struct Steering;

#[component(after(Steering))]
struct Wheels;

#[derive(Actor)]
struct Car {
    transform: Transform,
    #[component]
    wheels: Wheels,
    #[component]
    steering: Steering,
}

fn main() {}

// The fix:
// -    wheels: Wheels,
// -    #[component]
//      steering: Steering,
// +    #[component]
// +    wheels: Wheels,
