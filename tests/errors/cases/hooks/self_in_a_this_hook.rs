//! A hook in the `this` form uses `self`.
use actor_core::prelude::*;

#[component]
struct Fuse(f32);

#[behavior]
impl Fuse {
    fn tick(this: &mut Live<Self>, dt: f32) {
        self.0 -= dt;
    }
}

fn main() {}

// The fix:
// -        self.0 -= dt;
// +        this.0 -= dt;
