//! `requires` with a trait that is not an interface
use actor_core::prelude::*;

trait Weapon {}

#[component(requires(dyn Weapon))]
struct Rage;

fn main() {}

// The fix:
// +#[actor_core::interface]
//  trait Weapon {}
