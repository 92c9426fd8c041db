//! A hook takes the outbox by `&`.
use actor_core::prelude::*;

use actor_core::Outbox;

#[derive(Actor)]
struct Lamp {
    transform: Transform,
}

#[behavior]
impl Lamp {
    fn tick(&mut self, out: &Outbox) {
        println!("{:?}", out.id());
    }
}

fn main() {}

// The fix:
// -    fn tick(&mut self, out: &Outbox) {
// +    fn tick(&mut self, out: &mut Outbox) {
