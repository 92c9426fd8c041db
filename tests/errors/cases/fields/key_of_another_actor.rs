//! A key of one actor type is used on another.
use actor_core::prelude::*;

#[derive(Actor)]
struct Door {
    transform: Transform,
    #[component]
    body: Collider,
}

#[derive(Actor)]
struct Gate {
    transform: Transform,
    #[component]
    body: Collider,
}

#[behavior]
impl Gate {
    fn begin_play(this: &mut Live<Self>) {
        this.set_enabled(Door::COMPONENTS.body, false);
    }
}

fn main() {}

// The fix:
// -        this.set_enabled(Door::COMPONENTS.body, false);
// +        this.set_enabled(Self::COMPONENTS.body, false);
