//! A field is marked as a component, but its type is none.
use actor_core::prelude::*;

struct Health(f32);

#[derive(Actor)]
struct Hero {
    transform: Transform,
    #[component]
    health: Health,
}

fn main() {}

// The fix:
// +#[component]
//  struct Health(f32);
