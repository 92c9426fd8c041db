//! An array holds several of the sibling that a component requires.
use actor_core::prelude::*;

#[component]
struct Gun;

#[component(requires(Gun))]
struct Trigger;

#[derive(Actor)]
struct Fighter {
    transform: Transform,
    #[component]
    guns: [Gun; 2],
    #[component]
    trigger: Trigger,
}

fn main() {}

// The fix:
// +    #[wire(Gun = guns[1])]
//      trigger: Trigger,
