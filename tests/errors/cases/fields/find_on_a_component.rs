//! A component has a `#[find]` field.
use actor_core::prelude::*;

#[component]
struct Chase {
    #[find]
    prey: ActorId,
}

fn main() {}

// The fix:
// -    #[find]
