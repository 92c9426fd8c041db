//! The level and its rules: pausing, and saving as the window closes.
//!
//! Whatever has the tag `scenery` is left out of saves. That includes the enemies, which are back after a load, and the
//! screens that are open.

use actor_core::Map;
use actor_core::prelude::*;
use serde::{Deserialize, Serialize};

use super::hero::Hero;
use super::screens::curtain::Curtain;
use super::screens::minimap::Minimap;
use super::screens::pause::Pause;
use super::screens::slots::{AUTOSAVE, save};
use super::screens::status::Status;
use super::screens::touch::{self, Pad};

pub fn level(name: &str) -> Result<Level, Error> {
    let level = Map::load("world.tmx")?.level()?.mode(Quest { name: name.to_owned() });
    Ok(level.actor(Status::default()).actor(Minimap::default()).actor(Curtain::default()))
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
#[actor(game_mode, tick_when_paused)]
pub struct Quest {
    /// What the player has called the hero.
    name: String,
}

#[behavior]
impl Quest {
    fn begin_play(this: &mut Live<Self>) -> Option<()> {
        let hero = this.world.find::<Hero>()?;
        this.world[hero].name = this.name.clone();
        Some(())
    }

    fn tick(this: &mut Live<Self>) {
        let input = this.world.input();
        let wants_bag = input.pressed("bag") || touch::is_tapped(&input, Pad::Bag);
        if input.close_requested() {
            save(this.world, AUTOSAVE);
        } else if (wants_bag || input.focus_lost()) && !this.world.is_paused() {
            this.world.spawn(Pause::default());
        }
    }

    /// The save was made from a menu.
    fn on_loaded(this: &mut Live<Self>, _: Loaded) {
        this.world.set_paused(false);
    }
}
