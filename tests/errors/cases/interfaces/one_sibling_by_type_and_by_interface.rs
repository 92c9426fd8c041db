//! Two parameters that are the same sibling
use actor_core::prelude::*;

#[actor_core::interface]
trait Weapon {}

#[component(implements(Weapon))]
struct Axe;
impl Weapon for Axe {}

#[component(requires(Axe, dyn Weapon))]
struct Rage;

#[behavior]
impl Rage {
    fn tick(&self, _axe: &mut Axe, _weapon: &mut dyn Weapon) {}
}

#[derive(Actor)]
struct Raider {
    transform: Transform,
    #[component]
    axe: Axe,
    #[component]
    rage: Rage,
}

fn main() {}

// The fix:
// -    fn tick(&self, _axe: &mut Axe, _weapon: &mut dyn Weapon) {}
// +    fn tick(&self, _axe: &mut Axe) {}
