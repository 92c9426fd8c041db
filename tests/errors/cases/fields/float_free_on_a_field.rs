//! A component's `float_free` is written on the actor's field.
use actor_core::prelude::*;

#[component]
struct Tracks;

#[derive(Actor)]
struct Tank {
    transform: Transform,
    #[component(Collider::circle(9.0))]
    body: Collider,
    #[component(float_free)]
    tracks: Tracks,
}

fn main() {}

// The fix:
// -#[component]
// +#[component(float_free)]
// @@
// -    #[component(float_free)]
// +    #[component(Tracks)]
