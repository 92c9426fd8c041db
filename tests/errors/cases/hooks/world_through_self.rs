//! A hook in the `&mut self` form reaches for the world.
use actor_core::prelude::*;

#[component]
struct Exit;

#[behavior]
impl Exit {
    fn on_hit(&mut self, _: Hit) {
        self.world.quit();
    }
}

fn main() {}

// The fix:
// -    fn on_hit(&mut self, _: Hit) {
// -        self.world.quit();
// +    fn on_hit(this: &mut Live<Self>, _: Hit) {
// +        this.world.quit();
