//! A required interface that two siblings implement
use actor_core::prelude::*;

#[actor_core::interface]
trait Weapon {}

#[component(implements(Weapon))]
struct Axe;
impl Weapon for Axe {}

#[component(requires(dyn Weapon))]
struct Rage;

#[derive(Actor)]
struct Raider {
    transform: Transform,
    #[component]
    left: Axe,
    #[component]
    right: Axe,
    #[component]
    rage: Rage,
}

fn main() {}

// The fix:
// +    #[wire(dyn Weapon = right)]
//      rage: Rage,
