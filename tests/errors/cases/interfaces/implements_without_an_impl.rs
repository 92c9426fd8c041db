//! `implements` without the `impl`
use actor_core::prelude::*;

#[actor_core::interface]
trait Usable {
    fn prompt(&self) -> String { "Use".into() }
}

#[component(implements(Usable))]
struct Lever;

fn main() {}

// The fix:
//  struct Lever;
// +impl Usable for Lever {}
