//! A hook takes the time by value.
use actor_core::prelude::*;

#[derive(Actor)]
struct Lamp {
    transform: Transform,
}

#[behavior]
impl Lamp {
    fn tick(&mut self, time: Time, dt: f32) {
        self.transform.rotation = time.dt + dt;
    }
}

fn main() {}

// The fix:
// -    fn tick(&mut self, time: Time, dt: f32) {
// +    fn tick(&mut self, time: &Time, dt: f32) {
