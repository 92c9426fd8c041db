//! `#[interface]` on the `impl`
use actor_core::prelude::*;

#[actor_core::interface]
trait Usable {}

#[component(implements(Usable))]
struct Lever;

#[actor_core::interface]
impl Usable for Lever {}

fn main() {}

// The fix:
// -#[actor_core::interface]
//  impl Usable for Lever {}
