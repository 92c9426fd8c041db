//! A wire to a field that does not implement the interface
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
    axe: Axe,
    #[component]
    body: Collider,
    #[component]
    #[wire(dyn Weapon = body)]
    rage: Rage,
}

fn main() {}

// The fix:
// -    #[wire(dyn Weapon = body)]
// +    #[wire(dyn Weapon = axe)]
