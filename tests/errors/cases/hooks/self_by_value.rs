//! A hook takes `self` by value.
use actor_core::prelude::*;

#[component]
struct Fuse(f32);

#[behavior]
impl Fuse {
    fn tick(self) {}
}

fn main() {}

// The fix:
// -    fn tick(self) {}
// +    fn tick(&mut self) {}
