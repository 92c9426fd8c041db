//! A required interface that no sibling implements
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
    rage: Rage,
}

fn main() {}

// The fix:
// +    #[component]
// +    axe: Axe,
//      #[component]
