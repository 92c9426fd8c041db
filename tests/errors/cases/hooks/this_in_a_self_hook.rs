//! A hook in the `&mut self` form uses `this`.
use actor_core::prelude::*;

#[component]
struct Fragile;

#[behavior]
impl Fragile {
    fn on_hit(&mut self, _: Hit) {
        this.destroy();
    }
}

fn main() {}

// The fix:
// -    fn on_hit(&mut self, _: Hit) {
// +    fn on_hit(this: &mut Live<Self>, _: Hit) {
