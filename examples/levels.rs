//! A sublevel streams in and out, and a persistent actor crosses a level change.
//!
//! ```text
//! shopkeeper ends: RemovedFromWorld
//! guard ends: LevelClosed
//! the hero arrives in forest
//! wolf ends: Quit
//! ```

use actor_core::prelude::*;

#[derive(Actor)]
struct Resident {
    transform: Transform,
    name: &'static str,
}

#[behavior]
impl Resident {
    fn end_play(&self, reason: EndReason) {
        println!("{} ends: {reason:?}", self.name);
    }
}

#[derive(Actor, Default)]
#[actor(persistent)]
struct Hero {
    transform: Transform,
}

#[behavior]
impl Hero {
    fn on_arrival(this: &mut Live<Self>, _: LevelChanged) {
        println!("the hero arrives in {}", this.world.level_name());
    }
}

fn level_with(level: &str, name: &'static str) -> Level {
    Level::new(level).actor(Resident { transform: Transform::IDENTITY, name })
}

fn main() -> Result<(), Error> {
    let mut game = Game::new(level_with("town", "guard").actor(Hero::default()))?;
    let shop = game.world_mut().stream_in(level_with("shop", "shopkeeper"));
    game.world_mut().stream_out(shop);
    game.world_mut().open(level_with("forest", "wolf"));
    game.step(1.0 / 60.0)
}
