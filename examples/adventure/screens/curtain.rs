//! The fade to black and back, between rooms and before the ending.

use actor_core::Tween;
use actor_core::prelude::*;
use serde::{Deserialize, Serialize};

use super::super::SCREEN;
use super::super::art::{CURTAIN, SHADE};
use super::super::hero::{Arrive, Hero};
use super::ending;

const SECONDS: f32 = 0.18;

#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(tags("scenery"), tick_when_paused)]
pub struct Curtain {
    transform: Transform,
    #[component(Shape::rect(SCREEN.x, SCREEN.y).offset(SCREEN / 2.0).color(SHADE).on_screen().layer(CURTAIN))]
    cloth: Shape,
}

/// What is to happen behind the curtain.
#[derive(Message, Clone, Copy, Serialize, Deserialize)]
pub enum Change {
    Room(Handle<Hero>),
    Ending(Handle<Hero>),
}

#[behavior]
impl Curtain {
    fn begin_play(this: &mut Live<Self>) {
        Tween::opacity(0.0, 3.0 * SECONDS).start(this.world, this.id());
    }

    fn on_change(this: &mut Live<Self>, change: Change) {
        match change {
            Change::Room(hero) => Self::change_room(this, hero),
            Change::Ending(hero) => Self::end(this, hero),
        };
    }

    #[sequence]
    fn change_room(this: &mut Live<Self>, hero: Handle<Hero>) {
        this.world.set_paused(true);
        wait!(Tween::opacity(1.0, SECONDS).start(this.world, this.id()));
        this.world.send(hero, Arrive);
        // The camera catches up meanwhile.
        wait!(SECONDS);
        wait!(Tween::opacity(0.0, SECONDS).start(this.world, this.id()));
        this.world.set_paused(false);
    }

    #[sequence]
    fn end(this: &mut Live<Self>, hero: Handle<Hero>) {
        wait!(1.0);
        this.world.set_paused(true);
        wait!(Tween::opacity(1.0, 1.0).start(this.world, this.id()));
        let level = ending::level(&this.world[hero]);
        this.world.open(level);
    }
}
