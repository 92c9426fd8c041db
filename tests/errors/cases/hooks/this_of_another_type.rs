//! A hook's `this` is for another type.
use actor_core::prelude::*;

#[component]
struct Fuse;

#[behavior]
impl Fuse {
    fn tick(_this: &mut Live<Shape>) {}
}

fn main() {}

// The fix:
// -    fn tick(_this: &mut Live<Shape>) {}
// +    fn tick(_this: &mut Live<Self>) {}
