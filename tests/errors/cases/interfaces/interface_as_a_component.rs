//! An interface looked up with `component`
use actor_core::prelude::*;

#[actor_core::interface]
trait Usable {
    fn use_by(this: &mut Live<Self>, user: ActorId);
}

fn is_usable(world: &World, id: ActorId) -> bool {
    world.component::<dyn Usable>(id).is_some()
}

fn main() {}

// The fix:
// -    world.component::<dyn Usable>(id).is_some()
// +    world.interface::<dyn Usable>(id).is_some()
