//! A component's `after` is written on the actor's field.
use actor_core::prelude::*;

#[component]
struct Tracks;

#[derive(Actor)]
struct Tank {
    transform: Transform,
    #[component(Collider::circle(9.0))]
    body: Collider,
    #[component(after(Collider))]
    tracks: Tracks,
}

fn main() {}

// The fix:
// -#[component]
// +#[component(after(Collider))]
// @@
// -    #[component(after(Collider))]
// +    #[component(Tracks)]
