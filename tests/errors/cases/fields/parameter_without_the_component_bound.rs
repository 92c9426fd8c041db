//! A component field's type is a parameter that could be anything.
use actor_core::prelude::*;

#[derive(Actor)]
struct Carrier<C> {
    transform: Transform,
    #[component]
    cargo: C,
}

fn main() {}

// The fix:
// -struct Carrier<C> {
// +struct Carrier<C: Component> {
