//! A tag in `#[find]` without `tag =`
use actor_core::prelude::*;

#[derive(Actor)]
struct Runner {
    transform: Transform,
    #[find("goal")]
    goal: ActorId,
}

fn main() {}

// The fix:
// -    #[find("goal")]
// +    #[find(tag = "goal")]
