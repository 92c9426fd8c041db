//! A hook that takes an interface which its component does not require
use actor_core::prelude::*;

#[actor_core::interface]
trait Weapon {
    fn swing(&mut self);
}

#[component]
struct Rage;

#[behavior]
impl Rage {
    fn tick(&self, weapon: &mut dyn Weapon) {
        weapon.swing();
    }
}

fn main() {}

// The fix:
// -#[component]
// +#[component(requires(dyn Weapon))]
