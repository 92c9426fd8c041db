//! A tick borrows the time step.
use actor_core::prelude::*;

#[component]
struct Fuse;

#[behavior]
impl Fuse {
    fn tick(&mut self, _dt: &f32) {}
}

fn main() {}

// The fix:
// -    fn tick(&mut self, _dt: &f32) {}
// +    fn tick(&mut self, _dt: f32) {}
