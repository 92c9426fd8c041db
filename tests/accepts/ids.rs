//! A game's own conversions into ids, which the framework's refused conversions must leave alone.

use actor_core::prelude::*;

use crate::played;

#[derive(Actor, Default)]
struct Crate {
    transform: Transform,
}

struct Cargo(ActorId);

impl From<&Cargo> for ActorId {
    fn from(cargo: &Cargo) -> Self {
        cargo.0
    }
}

fn jettison(world: &mut World, id: impl Into<ActorId> + Copy) -> Option<&'static str> {
    world.destroy(id);
    world.type_name(id)
}

#[test]
fn generic_code_passes_on_a_type_that_converts_into_an_id() {
    let (mut game, handle) = played(Crate::default());
    assert_eq!(jettison(game.world_mut(), &Cargo(handle.id())), Some("Crate"));
    assert!(!game.world().is_alive(handle));
}
