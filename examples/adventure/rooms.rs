//! Rooms, which hold the camera and keep their inhabitants asleep until the hero comes.

use actor_core::prelude::*;
use serde::{Deserialize, Serialize};

use super::enemies::Chaser;

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
#[actor(tags("scenery"))]
pub struct Room {
    transform: Transform,
    size: Vec2,
    pub title: String,
    pub dark: bool,
}

#[derive(Message, Clone, Copy)]
pub enum Visit {
    Began,
    Ended,
}

impl Room {
    pub fn bounds(&self) -> Rect {
        Rect::from_center_size(self.transform.position, self.size)
    }

    pub fn at(world: &World, point: Vec2) -> Option<Handle<Self>> {
        world.iter::<Self>().find(|(_, room)| room.bounds().contains(point)).map(|(room, _)| room)
    }
}

#[behavior]
impl Room {
    fn begin_play(this: &mut Live<Self>) {
        this.world.send(this.id(), Visit::Ended);
    }

    fn on_visit(this: &mut Live<Self>, visit: Visit) {
        let bounds = this.bounds();
        let chasers =
            this.world.each::<Chaser>().filter(|(_, chaser)| bounds.contains(chaser.home));
        for enemy in Vec::from_iter(chasers.map(|(enemy, _)| enemy)) {
            this.world.set_active(enemy, matches!(visit, Visit::Began));
        }
    }
}
