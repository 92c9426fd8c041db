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
struct Local {
    transform: Transform,
    name: &'static str,
}

#[behavior]
impl Local {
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

fn place(level: &str, name: &'static str) -> Level {
    Level::new(level).actor(Local { transform: Transform::IDENTITY, name })
}

fn main() -> Result<(), Error> {
    let mut game = Game::new(place("town", "guard").actor(Hero::default()))?;
    let shop = game.world_mut().stream_in(place("shop", "shopkeeper"));
    game.world_mut().stream_out(shop);
    game.world_mut().open(place("forest", "wolf"));
    game.step(1.0 / 60.0)
}
