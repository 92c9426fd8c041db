//! A hook takes `this` by shared reference.
use actor_core::prelude::*;

#[component]
struct Fuse(f32);

#[behavior]
impl Fuse {
    fn tick(_this: &Live<Self>) {}
}

fn main() {}

// The fix:
// -    fn tick(_this: &Live<Self>) {}
// +    fn tick(_this: &mut Live<Self>) {}
