//! A component requires something that is no component.
use actor_core::prelude::*;

#[component(requires(Transform))]
struct Spin;

#[derive(Actor)]
struct Top {
    transform: Transform,
    #[component]
    spin: Spin,
}

fn main() {}

// The fix:
// -#[component(requires(Transform))]
// +#[component]
