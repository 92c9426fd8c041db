//! A hook takes the outbox as an `Option`.
use actor_core::prelude::*;

use actor_core::Outbox;

#[derive(Actor)]
struct Lamp {
    transform: Transform,
}

#[behavior]
impl Lamp {
    fn tick(&mut self, _out: Option<&mut Outbox>) {
        self.transform.rotation += 1.0;
    }
}

fn main() {}

// The fix:
// -    fn tick(&mut self, _out: Option<&mut Outbox>) {
// +    fn tick(&mut self, _out: &mut Outbox) {
