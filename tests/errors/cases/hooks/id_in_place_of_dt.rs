//! A tick's only value is an id.
use actor_core::prelude::*;

#[component]
struct Fuse;

#[behavior]
impl Fuse {
    fn tick(&mut self, _id: ActorId) {}
}

fn main() {}

// The fix:
// -    fn tick(&mut self, _id: ActorId) {}
// +    fn tick(&mut self, out: &mut actor_core::Outbox) {
// +        let _id = out.id();
// +    }
