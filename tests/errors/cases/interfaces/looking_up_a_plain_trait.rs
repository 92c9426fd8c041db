//! Looking up a trait that is not an interface
use actor_core::prelude::*;

trait Usable {}

fn count(world: &World) -> usize {
    world.implementors::<dyn Usable>().len()
}

fn main() {}

// The fix:
// +#[actor_core::interface]
//  trait Usable {}
