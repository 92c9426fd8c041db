//! A hook takes an optional sibling by value.
use actor_core::prelude::*;

#[component]
struct Fuse;

#[behavior]
impl Fuse {
    fn tick(&mut self, _shape: Option<Shape>, _dt: f32) {}
}

fn main() {}

// The fix:
// -    fn tick(&mut self, _shape: Option<Shape>, _dt: f32) {}
// +    fn tick(&mut self, _shape: Option<&Shape>, _dt: f32) {}
