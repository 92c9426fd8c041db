//! A mount on a later sibling
use actor_core::prelude::*;

#[derive(Actor)]
struct Tank {
    transform: Transform,
    #[component]
    #[mount(turret)]
    barrel: Shape,
    #[component]
    turret: Shape,
}

fn main() {}

// The fix:
//      transform: Transform,
// +    #[component]
// +    turret: Shape,
//      #[component]
// @@
// -    #[component]
// -    turret: Shape,
//  }
