//! A closure given to `subscribe`
use actor_core::prelude::*;

#[derive(Message, Clone)]
struct Rang;

fn train(world: &mut World, bell: ActorId, _dog: ActorId) -> Result<(), Error> {
    world.subscribe::<Rang>(bell, |_: Rang| {})
}

fn main() {}

// The fix:
// -    world.subscribe::<Rang>(bell, |_: Rang| {})
// +    world.subscribe::<Rang>(bell, _dog)
