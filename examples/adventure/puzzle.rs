//! The temple's locks: crates that hold down plates, the gates that those open, and the doors that take the key.

use actor_core::Navigator;
use actor_core::prelude::*;
use serde::{Deserialize, Serialize};

use super::art::{CELL, FLOOR, feet, figure, item, sound};
use super::effects::debris;
use super::hero::{Hero, Notice, Pushed};
use super::rooms::Room;

const DUST: Color = Color::hex(0xa8a0b8);

/// It slides a cell at a time.
#[derive(Actor, Clone, Serialize, Deserialize)]
pub struct Crate {
    pub transform: Transform,
    #[component(feet(15.0, 15.0).offset(vec2(0.0, -8.0)).channel("prop"))]
    shape: Collider,
    #[component(Navigator::new(48.0))]
    navigator: Navigator,
    #[component(figure("items"))]
    sprite: Sprite,
    #[component(item(&["crate"]))]
    animation: Animation,
    #[find]
    hero: Handle<Hero>,
    start: Vec2,
    is_placed: bool,
}

#[behavior]
impl Crate {
    fn begin_play(&mut self) {
        self.start = self.transform.position;
    }

    /// One that has been pushed into a corner is back when the hero returns.
    fn tick(this: &mut Live<Self>) {
        let is_astray = !this.is_placed && this.transform.position != this.start;
        if is_astray && Room::at(this.world, this.start) != Some(this.world[this.hero].room) {
            this.transform.position = this.start;
            this.navigator.stop();
        }
    }

    fn on_pushed(this: &mut Live<Self>, Pushed(way): Pushed) {
        let to = this.transform.position + way * CELL;
        let obstacles = Filter::from(["wall", "water", "prop", "enemy"]).ignore(this.id());
        if !this.is_placed
            && this.navigator.next_point().is_none()
            && this.world.query(&this.shape, to, obstacles).is_empty()
        {
            this.navigator.follow([to]);
        }
    }
}

#[derive(Message, Clone, Copy)]
pub struct Pressed;

#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(publishes(Pressed))]
pub struct Plate {
    pub transform: Transform,
    #[component(figure("items").layer(FLOOR))]
    sprite: Sprite,
    #[component(item(&["plate_up", "plate_down"]))]
    animation: Animation,
    #[serde(rename = "crate")]
    pub weight: Handle<Crate>,
    pub is_down: bool,
}

#[behavior]
impl Plate {
    fn tick(this: &mut Live<Self>) {
        let weight = this.weight;
        if !this.is_down && this.world[weight].transform.position == this.transform.position {
            this.world[weight].is_placed = true;
            this.is_down = true;
            this.animation.play("plate_down");
            this.world.camera_mut().shake(1.5, 0.2);
            this.world.publish(this.id(), Pressed);
        }
    }
}

#[derive(Actor, Clone, Serialize, Deserialize)]
pub struct Gate {
    transform: Transform,
    #[component(feet(CELL, CELL).channel("prop"))]
    bars: Collider,
    #[component(figure("items"))]
    sprite: Sprite,
    #[component(item(&["gate_shut", "gate_open"]))]
    animation: Animation,
    first: Handle<Plate>,
    second: Handle<Plate>,
}

#[behavior]
impl Gate {
    fn begin_play(this: &mut Live<Self>) -> Result<(), Error> {
        this.world.subscribe::<Pressed>(this.first, this.id())?;
        this.world.subscribe::<Pressed>(this.second, this.id())
    }

    fn on_pressed(this: &mut Live<Self>, _: Pressed) {
        if this.world[this.first].is_down && this.world[this.second].is_down {
            this.set_enabled(Self::COMPONENTS.bars, false);
            this.animation.play("gate_open");
            this.sprite.y_sort = false;
            this.world.spawn(debris(this.transform.position, 20, DUST));
            this.world.camera_mut().shake(3.0, 0.6);
            this.world.emit(Cue::play(sound("gate.wav")).volume(0.6).at(this.transform.position));
        }
    }
}

#[derive(Actor, Clone, Serialize, Deserialize)]
pub struct Door {
    pub transform: Transform,
    #[component(feet(CELL, CELL).channel("prop"))]
    bars: Collider,
    #[component(figure("items"))]
    sprite: Sprite,
    #[component(item(&["door_shut"]))]
    animation: Animation,
    #[find]
    hero: Handle<Hero>,
}

#[behavior]
impl Door {
    fn on_pushed(this: &mut Live<Self>, _: Pushed) {
        if !this.world[this.hero].has_key {
            return this.world.publish(this.hero, Notice("It is locked.".into()));
        }
        this.world.emit(Cue::play(sound("gate.wav")).at(this.transform.position));
        for (door, at) in Vec::from_iter(
            this.world.iter::<Self>().map(|(door, it)| (door, it.transform.position)),
        ) {
            this.world.spawn(debris(at, 20, DUST));
            this.world.destroy(door);
        }
    }
}
