//! A hook has the name that another engine gives it.
use actor_core::prelude::*;

#[component]
struct Fuse(f32);

#[behavior]
impl Fuse {
    fn update(&mut self, dt: f32) {
        self.0 -= dt;
    }
}

fn main() {}

// The fix:
// -    fn update(&mut self, dt: f32) {
// +    fn tick(&mut self, dt: f32) {
