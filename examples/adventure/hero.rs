//! The hero: walking, the sword, and what has been found.

use std::collections::BTreeSet;

use actor_core::Terrain;
use actor_core::prelude::*;
use serde::{Deserialize, Serialize};

use super::art::{atlas, feet, figure, glow, sound};
use super::effects::{Blow, Recovery, debris, sparks};
use super::rooms::{Room, Visit};
use super::screens::curtain::{Change, Curtain};
use super::screens::touch::{self, Pad};

const SPEED: f32 = 78.0;
const KNOCKBACK: f32 = 170.0;
/// The seconds for which a blow shields the hero, and the first part of those, in which there is no control.
const RECOVERY: f32 = 1.0;
const STAGGER: f32 = 0.12;
/// How far ahead the middle of a swing is, and its radius.
const REACH: f32 = 11.0;
const SWEEP: f32 = 12.0;

#[derive(Message, Clone, Copy, PartialEq, Default, Serialize, Deserialize)]
pub enum Treasure {
    Gem,
    #[default]
    Gems,
    Heart,
    Cure,
    Key,
    Relic,
}

/// A line for the player to read.
#[derive(Message, Clone)]
pub struct Notice(pub String);

/// The hero has walked into something, going this way.
#[derive(Message, Clone, Copy)]
pub struct Pushed(pub Vec2);

/// The hero, who has this name, speaks to something.
#[derive(Message, Clone)]
pub struct Greeted(pub String);

/// The screen is dark, and it is time to take note of the room that the hero has walked into.
#[derive(Message, Clone, Copy)]
pub struct Arrive;

#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(publishes(Notice))]
pub struct Hero {
    pub transform: Transform,
    #[component(feet(10.0, 8.0).channel("hero").blocks("wall").blocks("water").blocks("prop"))]
    shape: Collider,
    #[component]
    body: RigidBody,
    #[component(figure("hero").anchor(vec2(0.5, 2.0 / 3.0)))]
    sprite: Sprite,
    #[component(atlas("hero").animation())]
    #[wire(Sprite = sprite)]
    animation: Animation,
    #[component]
    #[wire(Sprite = sprite)]
    recovery: Recovery,
    #[component(glow(120.0, Color::hex(0x24180c)).offset(vec2(0.0, -8.0)).visible(false))]
    lantern: Sprite,
    #[component(CameraTarget::new().offset(vec2(0.0, -8.0)).smoothing(0.08).dead_zone(32.0, 16.0))]
    camera: CameraTarget,
    #[find]
    pub terrain: Handle<Terrain>,
    #[find]
    curtain: Handle<Curtain>,
    pub name: String,
    pub room: Handle<Room>,
    /// Where the hero came into the room, and starts again after a fall.
    entrance: Vec2,
    #[init(Vec2::Y)]
    pub facing: Vec2,
    #[init(4)]
    pub hearts: u32,
    #[init(4)]
    pub most_hearts: u32,
    pub gems: u32,
    /// Where the gems lay that have been picked up.
    pub gems_taken: BTreeSet<[i32; 2]>,
    pub falls: u32,
    pub has_spoken: bool,
    pub has_key: bool,
    pub has_relic: bool,
}

impl Hero {
    pub fn center(&self) -> Vec2 {
        self.transform.position - vec2(0.0, 4.0)
    }

    pub fn place<'w>(&self, world: &'w World) -> &'w str {
        world.get(self.room).map_or("the wilds", |room| &room.title)
    }

    fn show(&mut self, pose: &str) {
        let side = match self.facing {
            Vec2::Y => "down",
            Vec2::NEG_Y => "up",
            _ => "side",
        };
        self.sprite.flip_x = self.facing.x < 0.0;
        self.animation.play(&format!("{pose}_{side}"));
    }

    /// Speaks to what is ahead, and returns whether there is anything.
    fn talk(this: &mut Live<Self>) -> bool {
        let near =
            this.world.query(&Collider::circle(5.0), this.center() + this.facing * REACH, "prop");
        let Some(speaker) = near.into_iter().find(|&it| this.world.has_tag(it, "speaker")) else {
            return false;
        };
        this.has_spoken = true;
        this.show("idle");
        this.world.send(speaker, Greeted(this.name.clone()));
        true
    }

    /// Strikes the enemies in reach, and cuts the bushes.
    fn swing(this: &mut Live<Self>) -> Result<(), Error> {
        let (from, blade) = (this.center(), Collider::circle(SWEEP));
        let at = from + this.facing * REACH;
        this.world.emit(Cue::play(sound("swing.wav")));
        for enemy in this.world.query(&blade, at, "enemy") {
            this.world.send(enemy, Blow(from));
        }
        let (terrain, tip) = (this.terrain, Collider::circle(5.0));
        for cell in this
            .world
            .shape_cast_all(&tip, from, this.facing, REACH, "wall")
            .iter()
            .filter_map(RayHit::cell)
        {
            let map = &mut this.world[terrain].map;
            if map.get(cell).is_some_and(|tile| map.tile_class(tile) == "bush") {
                map.set(cell, map.find_tile("stump"))?;
                let leaves = debris(map.cell_bounds(cell).center(), 24, Color::hex(0x7cc04a));
                this.world.spawn(leaves);
            }
        }
        Ok(())
    }
}

#[behavior]
impl Hero {
    fn tick(this: &mut Live<Self>) -> Result<(), Error> {
        if Room::at(this.world, this.center()).is_some_and(|room| room != this.room) {
            match this.world.get(this.room) {
                Some(_) => this.world.send(this.curtain, Change::Room(this.handle())),
                None => this.world.send(this.id(), Arrive),
            };
        }
        if this.recovery.seconds_left() > RECOVERY - STAGGER {
            return Ok(());
        }
        this.body.velocity = Vec2::ZERO;
        if this.animation.current().starts_with("attack") && !this.animation.is_finished() {
            return Ok(());
        }
        let input = this.world.input();
        let way = touch::way(this.world, this.center())
            .unwrap_or(input.axis2("x", "y"))
            .clamp_length_max(1.0);
        if way != Vec2::ZERO && way.dot(this.facing) < 0.7 * way.length() {
            this.facing = if way.x.abs() > way.y.abs() {
                Vec2::X * way.x.signum()
            } else {
                Vec2::Y * way.y.signum()
            };
        }
        if input.pressed("attack") || touch::is_tapped(&input, Pad::Sword) {
            if Self::talk(this) {
                return Ok(());
            }
            this.show("attack");
            this.animation.restart();
            return Self::swing(this);
        }
        let map = &this.world[this.terrain].map;
        let effort = map.path_cost(map.cell_at(0, this.center()), &[]).unwrap_or(1);
        this.body.velocity = way * SPEED * if effort > 1 { 0.55 } else { 1.0 };
        this.show(if way == Vec2::ZERO { "idle" } else { "walk" });
        Ok(())
    }

    fn on_arrive(this: &mut Live<Self>, _: Arrive) -> Option<()> {
        let room = Room::at(this.world, this.center())?;
        this.world.send(this.room, Visit::Ended);
        this.world.send(room, Visit::Began);
        this.room = room;
        this.entrance = this.transform.position;
        let (bounds, is_dark) = (this.world[room].bounds(), this.world[room].dark);
        this.camera.limits = Some(bounds);
        this.world.camera_mut().limits = Some(bounds);
        this.lantern.visible = is_dark;
        this.world
            .emit(Cue::music(sound(if is_dark { "temple.ogg" } else { "village.ogg" })).fade(1.5));
        this.world.publish(this.id(), Notice(this.place(this.world).to_owned()));
        Some(())
    }

    /// The rooms have come from the map afresh, with their inhabitants asleep.
    fn on_loaded(this: &mut Live<Self>, _: Loaded) {
        this.world.send(this.id(), Arrive);
        if this.has_relic {
            this.world.send(this.curtain, Change::Ending(this.handle()));
        }
    }

    fn on_bumped(this: &mut Live<Self>, bump: Bumped) {
        if bump.normal.dot(this.facing) < -0.9 {
            this.world.send(bump.other, Pushed(this.facing));
        }
    }

    fn on_blow(this: &mut Live<Self>, Blow(from): Blow) {
        if !this.recovery.start(RECOVERY) {
            return;
        }
        this.body.velocity = (this.center() - from).normalize_or(Vec2::Y) * KNOCKBACK;
        this.hearts -= 1;
        this.world.emit(Cue::play(sound("hurt.wav")));
        this.world.camera_mut().shake(3.0, 0.25);
        if this.hearts == 0 {
            this.world.spawn(sparks(this.center(), 60, Color::RED));
            this.falls += 1;
            this.hearts = this.most_hearts;
            this.transform.position = this.entrance;
            this.world.reset_interpolation(this.id());
            this.world.publish(this.id(), Notice("You come to at the entrance.".into()));
        }
    }

    fn on_treasure(this: &mut Live<Self>, treasure: Treasure) {
        this.world.spawn(sparks(this.center(), 14, Color::YELLOW));
        this.world.emit(Cue::play(sound(if treasure == Treasure::Gem {
            "gem.wav"
        } else {
            "treasure.wav"
        })));
        let notice = match treasure {
            Treasure::Gem => return this.gems += 1,
            Treasure::Cure => "You feel whole again.",
            Treasure::Gems => {
                this.gems += 20;
                "Twenty gems!"
            }
            Treasure::Heart => {
                this.most_hearts += 1;
                "One more heart!"
            }
            Treasure::Key => {
                this.has_key = true;
                "The guardian's key!"
            }
            Treasure::Relic => {
                this.has_relic = true;
                this.world.send(this.curtain, Change::Ending(this.handle()));
                "The relic is yours. Well done!"
            }
        };
        this.hearts = this.most_hearts;
        this.world.publish(this.id(), Notice(notice.into()));
    }
}
