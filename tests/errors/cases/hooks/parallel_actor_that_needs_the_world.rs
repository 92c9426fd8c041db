//! A `parallel` actor's tick takes `this`.
use actor_core::prelude::*;

#[derive(Actor)]
#[actor(parallel)]
struct Mote {
    transform: Transform,
}

#[behavior]
impl Mote {
    fn tick(_this: &mut Live<Self>) {}
}

fn main() {}

// The fix:
// -    fn tick(_this: &mut Live<Self>) {}
// +    fn tick(&mut self) {}
