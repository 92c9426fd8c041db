//! A hook takes the outbox as well as `this`.
use actor_core::prelude::*;

use actor_core::Outbox;

#[derive(Actor)]
struct Lamp {
    transform: Transform,
}

#[behavior]
impl Lamp {
    fn tick(this: &mut Live<Self>, _out: &mut Outbox) {
        this.destroy();
    }
}

fn main() {}

// The fix:
// -use actor_core::Outbox;
// @@
// -    fn tick(this: &mut Live<Self>, _out: &mut Outbox) {
// +    fn tick(this: &mut Live<Self>) {
