//! `#[find]` on a component's field that holds no handle
use actor_core::prelude::*;

#[derive(Actor)]
struct Hero { transform: Transform }

#[component]
struct Chase {
    #[find]
    prey: Hero,
}

fn main() {}

// The fix:
// -    prey: Hero,
// +    prey: Handle<Hero>,
