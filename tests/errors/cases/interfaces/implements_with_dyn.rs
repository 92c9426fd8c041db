//! `dyn` in `implements`
use actor_core::prelude::*;

#[actor_core::interface]
trait Usable {}

#[component(implements(dyn Usable))]
struct Lever;

impl Usable for Lever {}

fn main() {}

// The fix:
// -#[component(implements(dyn Usable))]
// +#[component(implements(Usable))]
