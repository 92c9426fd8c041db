//! A hook takes the time by `&mut`.
use actor_core::prelude::*;

#[derive(Actor)]
struct Lamp {
    transform: Transform,
}

#[behavior]
impl Lamp {
    fn tick(&mut self, time: &mut Time) {
        self.transform.rotation = time.dt;
    }
}

fn main() {}

// The fix:
// -    fn tick(&mut self, time: &mut Time) {
// +    fn tick(&mut self, time: &Time) {
