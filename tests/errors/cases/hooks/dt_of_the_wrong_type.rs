//! The time step is not an `f32`.
use actor_core::prelude::*;

#[component]
struct Fuse;

#[behavior]
impl Fuse {
    fn tick(&mut self, _dt: f64) {}
}

fn main() {}

// The fix:
// -    fn tick(&mut self, _dt: f64) {}
// +    fn tick(&mut self, _dt: f32) {}
