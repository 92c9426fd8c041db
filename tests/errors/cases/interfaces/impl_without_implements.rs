//! An `impl` of an interface that the type does not list
use actor_core::prelude::*;

#[actor_core::interface]
trait Usable {
    fn prompt(&self) -> String;
}

#[derive(Actor)]
struct Door { transform: Transform }

impl Usable for Door {
    fn prompt(&self) -> String { "Open".into() }
}

fn main() {}

// The fix:
// +#[actor(implements(Usable))]
//  struct Door { transform: Transform }
