//! A `#[find]` field has neither a type nor a tag to go by.
use actor_core::prelude::*;

#[derive(Actor)]
struct Runner {
    transform: Transform,
    #[find]
    goal: ActorId,
}

fn main() {}

// The fix:
// -    #[find]
// +    #[find(tag = "goal")]
