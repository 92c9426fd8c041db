//! A tick of a `parallel` actor's component takes `this`.
use actor_core::prelude::*;

#[component]
struct Drift;

#[behavior]
impl Drift {
    fn fixed_tick(_this: &mut Live<Self>) {}
}

#[derive(Actor)]
#[actor(parallel)]
struct Mote {
    transform: Transform,
    #[component]
    drift: Drift,
}

fn main() {}

// The fix:
// -#[actor(parallel)]
