//! A field has both its own default and serde's. This one is a warning.
use actor_core::prelude::*;

#[deny(warnings)]
#[allow(dead_code)]
mod strict {
    #[derive(super::Actor, serde::Deserialize)]
    struct Hero {
        transform: super::Transform,
        #[init(5)]
        #[serde(default)]
        lives: u32,
    }
}

fn main() {}

// The fix:
// -        #[serde(default)]
// @@
// +    #[serde(default)]
//      struct Hero {
