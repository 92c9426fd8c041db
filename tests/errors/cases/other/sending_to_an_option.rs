//! A message is sent to the result of `find`, which may be `None`.
use actor_core::prelude::*;

#[derive(Message, Clone)]
struct Ring;

#[derive(Actor)]
struct Bell {
    transform: Transform,
}

fn ring(world: &mut World) -> Option<()> {
    world.send(world.find::<Bell>(), Ring);
    Some(())
}

fn main() {}

// The fix:
// -    world.send(world.find::<Bell>(), Ring);
// +    world.send(world.find::<Bell>()?, Ring);
