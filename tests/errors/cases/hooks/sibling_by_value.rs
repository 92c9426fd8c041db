//! A hook takes a sibling by value.
use actor_core::prelude::*;

#[component(requires(Shape))]
struct Blink;

#[behavior]
impl Blink {
    fn tick(&mut self, _shape: Shape, _dt: f32) {}
}

fn main() {}

// The fix:
// -    fn tick(&mut self, _shape: Shape, _dt: f32) {}
// +    fn tick(&mut self, _shape: &Shape, _dt: f32) {}
