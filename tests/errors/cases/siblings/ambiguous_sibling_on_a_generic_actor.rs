//! A generic actor has two of a generic sibling.
use actor_core::prelude::*;

#[component]
struct Slot<T>(T);

#[component(requires(Slot<T>))]
struct Refill<T>(T);

#[derive(Actor)]
struct Shelf<T> {
    transform: Transform,
    #[component]
    top: Slot<T>,
    #[component]
    bottom: Slot<T>,
    #[component]
    refill: Refill<T>,
}

fn main() {}

// The fix:
// +    #[wire(Slot<T> = top)]
//      refill: Refill<T>,
