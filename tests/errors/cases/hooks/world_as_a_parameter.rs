//! A hook takes the world beside `&mut self`.
use actor_core::prelude::*;

#[component]
struct Fuse;

#[behavior]
impl Fuse {
    fn tick(&mut self, world: &mut World) {
        world.quit();
    }
}

fn main() {}

// The fix:
// -    fn tick(&mut self, world: &mut World) {
// -        world.quit();
// +    fn tick(this: &mut Live<Self>) {
// +        this.world.quit();
