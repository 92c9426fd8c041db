//! A hook takes its actor's id as a parameter.
use actor_core::prelude::*;

#[component]
struct Fuse;

#[behavior]
impl Fuse {
    fn tick(&mut self, _id: ActorId, _dt: f32) {}
}

fn main() {}

// The fix:
// -    fn tick(&mut self, _id: ActorId, _dt: f32) {}
// +    fn tick(&mut self, out: &mut actor_core::Outbox, _dt: f32) {
// +        let _id = out.id();
// +    }
