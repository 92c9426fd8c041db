//! A `#[find]` field asks for a component, and not for an actor.
use actor_core::prelude::*;

#[derive(Actor)]
struct Runner {
    transform: Transform,
    #[find(tag = "goal")]
    goal: Handle<Collider>,
}

fn main() {}

// The fix:
// -    goal: Handle<Collider>,
// +    goal: ActorId,
