//! A handler takes an id in place of a message.
use actor_core::prelude::*;

#[component]
struct Fuse;

#[behavior]
impl Fuse {
    fn on_touch(&mut self, _other: ActorId) {}
}

fn main() {}

// The fix:
// -    fn on_touch(&mut self, _other: ActorId) {}
// +    fn on_touch(&mut self, _: OverlapBegin) {}
