//! A handler takes one of the runtime's events.
use actor_core::prelude::*;

#[component]
struct Census;

#[behavior]
impl Census {
    fn on_spawned(&mut self, _: ActorSpawned) {}
}

fn main() {}

// The fix:
// -#[behavior]
// -impl Census {
// -    fn on_spawned(&mut self, _: ActorSpawned) {}
// +fn count_spawns(game: &Game) -> usize {
// +    game.events::<ActorSpawned>().count()
//  }
