//! A hook borrows its actor's id.
use actor_core::prelude::*;

#[component]
struct Fuse;

#[behavior]
impl Fuse {
    fn begin_play(&mut self, _id: &ActorId) {}
}

fn main() {}

// The fix:
// -    fn begin_play(&mut self, _id: &ActorId) {}
// +    fn begin_play(&mut self, out: &mut actor_core::Outbox) {
// +        let _id = out.id();
// +    }
