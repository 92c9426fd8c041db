//! Hooks on a bundle
use actor_core::prelude::*;

#[derive(actor_core::Bundle)]
struct Character { age: f32 }

#[behavior]
impl Character {
    fn tick(&mut self, dt: f32) {
        self.age += dt;
    }
}

fn main() {}

// The fix:
// -#[derive(actor_core::Bundle)]
// +#[component]
