//! A `float_free` component has a float.
use actor_core::prelude::*;

#[component(float_free)]
struct Morale {
    steps_left: u32,
    level: f32,
}

fn main() {}

// The fix:
// -    level: f32,
// +    level: Fixed,
