//! Several mistakes are reported together, each once.
use actor_core::prelude::*;

#[component(requires(Shape))]
struct Blink;

#[derive(Actor)]
#[actor(persistant)]
struct Lamp {
    transform: Transform,
    #[component]
    blink: Blink,
    body: Collider,
}

fn main() {}

// The fix:
// -#[actor(persistant)]
// +#[actor(persistent)]
// @@
// +    #[component]
// +    look: Shape,
// +    #[component]
//      body: Collider,
