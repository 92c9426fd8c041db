//! A generic method in an interface
use actor_core::prelude::*;

#[actor_core::interface]
trait Usable {
    fn use_by<A: Actor>(&mut self, user: Handle<A>);
}

fn main() {}

// The fix:
// -    fn use_by<A: Actor>(&mut self, user: Handle<A>);
// +    fn use_by(&mut self, user: ActorId);
