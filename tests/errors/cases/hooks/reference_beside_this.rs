//! A hook takes a reference beside `this`.
use actor_core::prelude::*;

#[component]
struct Steer(f32);

#[behavior]
impl Steer {
    fn tick(this: &mut Live<Self>, input: &Input) {
        this.0 = input.axis("turn");
    }
}

fn main() {}

// The fix:
// -    fn tick(this: &mut Live<Self>, input: &Input) {
// +    fn tick(this: &mut Live<Self>) {
// +        let input = this.world.input();
