//! A constant in an interface
use actor_core::prelude::*;

#[actor_core::interface]
trait Weapon {
    const DAMAGE: u32;
}

#[component]
struct Axe;

fn main() {}

// The fix:
// -    const DAMAGE: u32;
// +    fn damage(&self) -> u32;
