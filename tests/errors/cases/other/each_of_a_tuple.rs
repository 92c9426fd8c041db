//! `each` is given a tuple, as a query would be. The compiler reports this one twice.
use actor_core::prelude::*;

fn count(world: &World) -> usize {
    world.each::<(Collider, Shape)>().count()
}

fn main() {}

// The fix:
// -    world.each::<(Collider, Shape)>().count()
// +    world.each::<Collider>().filter(|&(id, _)| world.component::<Shape>(id).is_some()).count()
