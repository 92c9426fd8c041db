//! An interface with `Clone` as a supertrait
use actor_core::prelude::*;

#[actor_core::interface]
trait Weapon: Clone {}

#[component]
struct Axe;

fn main() {}

// The fix:
// -trait Weapon: Clone {}
// +trait Weapon {}
