//! `implements` with a trait that is not an interface
use actor_core::prelude::*;

trait Usable {}

#[component(implements(Usable))]
struct Lever;

impl Usable for Lever {}

fn main() {}

// The fix:
// +#[actor_core::interface]
//  trait Usable {}
