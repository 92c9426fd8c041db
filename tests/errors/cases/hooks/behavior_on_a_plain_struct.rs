//! The block's type is neither an actor nor a component.
use actor_core::prelude::*;

struct Fuse(f32);

#[behavior]
impl Fuse {
    fn tick(&mut self, dt: f32) {
        self.0 -= dt;
    }
}

fn main() {}

// The fix:
// +#[component]
//  struct Fuse(f32);
