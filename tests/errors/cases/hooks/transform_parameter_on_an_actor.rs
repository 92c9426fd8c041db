//! An actor's hook takes its own transform as a parameter.
use actor_core::prelude::*;

#[derive(Actor)]
struct Coin {
    transform: Transform,
}

#[behavior]
impl Coin {
    fn tick(&mut self, transform: &mut Transform) {
        transform.rotation += 0.1;
    }
}

fn main() {}

// The fix:
// -    fn tick(&mut self, transform: &mut Transform) {
// -        transform.rotation += 0.1;
// +    fn tick(&mut self) {
// +        self.transform.rotation += 0.1;
