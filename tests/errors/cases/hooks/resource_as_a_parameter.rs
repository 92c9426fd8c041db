//! A hook takes a resource as a parameter.
use actor_core::prelude::*;

#[derive(Resource)]
struct Wind(f32);

#[component]
struct Sail(f32);

#[behavior]
impl Sail {
    fn tick(&mut self, wind: &Wind) {
        self.0 += wind.0;
    }
}

fn main() {}

// The fix:
// -    fn tick(&mut self, wind: &Wind) {
// -        self.0 += wind.0;
// +    fn tick(this: &mut Live<Self>) {
// +        this.0 += this.world.resource::<Wind>().0;
