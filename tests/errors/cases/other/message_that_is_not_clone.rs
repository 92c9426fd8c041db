//! A message is not `Clone`.
use actor_core::prelude::*;

#[derive(Message)]
struct Ignite;

fn light(world: &mut World) {
    world.broadcast(Ignite);
}

fn main() {}

// The fix:
// -#[derive(Message)]
// +#[derive(Message, Clone)]
