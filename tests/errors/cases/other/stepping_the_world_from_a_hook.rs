//! A hook steps the world.
use actor_core::prelude::*;

#[component]
struct Skip;

#[behavior]
impl Skip {
    fn tick(this: &mut Live<Self>, dt: f32) -> Result<(), Error> {
        this.world.step(dt)
    }
}

fn main() {}

// The fix:
// -    fn tick(this: &mut Live<Self>, dt: f32) -> Result<(), Error> {
// -        this.world.step(dt)
// -    }
// +    fn tick(_this: &mut Live<Self>) {}
