//! A method that takes `this`, called on a `&mut dyn` and not through `implementor`
use actor_core::prelude::*;

#[actor_core::interface]
trait Usable {
    fn use_by(this: &mut Live<Self>, user: ActorId);
}

fn pull(world: &mut World, lever: ActorId, user: ActorId) -> Option<()> {
    world.interface_mut::<dyn Usable>(lever)?.use_by(user)
}

fn main() {}

// The fix:
// -    world.interface_mut::<dyn Usable>(lever)?.use_by(user)
// +    world.implementor::<dyn Usable>(lever)?.use_by(world, user)
