//! A field that is no component is marked `#[disabled]`.
use actor_core::prelude::*;

#[derive(Actor)]
struct Lamp {
    transform: Transform,
    #[disabled]
    glow: Shape,
}

fn main() {}

// The fix:
// +    #[component]
//      #[disabled]
