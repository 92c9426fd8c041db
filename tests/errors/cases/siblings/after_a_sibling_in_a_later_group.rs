//! A component ticks in an earlier group than the sibling that it must come after.
use actor_core::prelude::*;

#[component(tick_group = PostPhysics)]
struct Steering;

#[component(after(Steering))]
struct Wheels;

#[derive(Actor)]
struct Car {
    transform: Transform,
    #[component]
    steering: Steering,
    #[component]
    wheels: Wheels,
}

fn main() {}

// The fix:
// -#[component(after(Steering))]
// +#[component(after(Steering), tick_group = PostPhysics)]
