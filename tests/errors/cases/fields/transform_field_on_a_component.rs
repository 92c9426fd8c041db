//! A component has a `transform` of its own. This one is a warning.
use actor_core::prelude::*;

#[deny(warnings)]
#[allow(dead_code)]
mod strict {
    #[super::component]
    struct Mover {
        transform: super::Transform,
    }
}

fn main() {}

// The fix:
// -        transform: super::Transform,
// +        offset: super::Transform,
