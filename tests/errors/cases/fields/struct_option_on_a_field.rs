//! An option of the component's struct is written on the actor's field.
use actor_core::prelude::*;

#[component]
struct Blink;

#[derive(Actor)]
struct Lamp {
    transform: Transform,
    #[component(requires(Shape))]
    blink: Blink,
}

fn main() {}

// The fix:
// -    #[component(requires(Shape))]
// +    #[component]
