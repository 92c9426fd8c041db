//! Enemies, which find their way to the hero around walls, water and mud.

use actor_core::prelude::*;
use actor_core::{Bundle, Navigator, Pathfinder};
use serde::{Deserialize, Serialize};

use super::art::{atlas, feet, figure, sound};
use super::effects::{Blow, Recovery, debris};
use super::hero::Hero;

/// How near the hero must be to be chased.
const SIGHT: f32 = 110.0;
const KNOCKBACK: f32 = 150.0;

#[derive(Message, Clone, Serialize, Deserialize)]
struct Rethink;

#[component(requires(Navigator, RigidBody, Recovery, Sprite))]
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Chaser {
    #[find]
    hero: Handle<Hero>,
    /// Where it started, which decides the room that it belongs to.
    pub home: Vec2,
    health: u32,
    color: Color,
}

#[behavior]
impl Chaser {
    fn on_created(this: &mut Live<Self>, _: Created) {
        this.home = this.transform().position - Vec2::Y;
        // They take turns, so that few search in any one frame.
        let interval = this.world.rng().range(0.35..0.55);
        this.world.every(interval, this.component_id(), Rethink);
    }

    fn tick(this: &mut Live<Self>) {
        let (_, body, sprite) = this.parts::<(RigidBody, Sprite)>();
        if body.velocity.x.abs() > 4.0 {
            sprite.flip_x = body.velocity.x < 0.0;
        }
        let (position, hero) = (this.transform().position, this.hero);
        if position.distance(this.world[hero].center()) < 9.0 {
            this.world.send(hero, Blow(position));
        }
    }

    fn on_rethink(this: &mut Live<Self>, _: Rethink) {
        let (from, hero) = (this.transform().position, &this.world[this.hero]);
        let is_near = from.distance(hero.center()) < SIGHT;
        let (to, map) =
            (if is_near { hero.center() } else { this.home }, &this.world[hero.terrain].map);
        // The hero may stand in a cell that is partly wall, and the enemy goes for the very spot.
        let cost = |cell| {
            map.path_cost(cell, &["wall", "water"]).or((cell == map.cell_at(0, to)).then_some(1))
        };
        let path = map.find_path(Pathfinder::new().max_cells(400), 0, from, to, cost);
        let (_, navigator, recovery) = this.parts::<(Navigator, Recovery)>();
        if let Some(path) = path.filter(|_| recovery.seconds_left() == 0.0) {
            navigator.follow(path.into_iter().chain(is_near.then_some(to)));
        }
    }

    fn on_blow(this: &mut Live<Self>, Blow(from): Blow) {
        let position = this.transform().position;
        let (chaser, navigator, body, recovery) = this.parts::<(Navigator, RigidBody, Recovery)>();
        if !recovery.start(0.25) {
            return;
        }
        navigator.stop();
        body.velocity = (position - from).normalize_or_zero() * KNOCKBACK;
        chaser.health -= 1;
        this.world.emit(Cue::play(sound("hit.wav")).at(position));
        if this.health == 0 {
            this.world.spawn(debris(position, 30, this.color));
            this.world.destroy(this.id());
        }
    }
}

/// What all enemies have. They are placed by their middles, which is what a path goes by.
#[derive(Bundle, Clone, Serialize, Deserialize)]
pub struct Monster {
    #[component(feet(11.0, 9.0).offset(Vec2::ZERO).channel("enemy").blocks("wall").blocks("water").blocks("prop"))]
    shape: Collider,
    #[component(RigidBody::new().drag(5.0))]
    body: RigidBody,
    #[component]
    navigator: Navigator,
    #[component(figure("slime"))]
    sprite: Sprite,
    #[component]
    animation: Animation,
    #[component]
    recovery: Recovery,
    #[component]
    chaser: Chaser,
}

impl Monster {
    fn new(art: &str, health: u32, speed: f32, color: u32) -> Self {
        Self {
            navigator: Navigator::new(speed),
            sprite: figure(art).offset(vec2(0.0, 5.0)),
            animation: atlas(art).animation(),
            chaser: Chaser { health, color: Color::hex(color), ..Chaser::default() },
            ..Self::default()
        }
    }
}

#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(tags("scenery"))]
pub struct Slime {
    transform: Transform,
    #[bundle(Monster::new("slime", 2, 26.0, 0xb070e0))]
    monster: Monster,
}

#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(tags("scenery"))]
pub struct Skeleton {
    transform: Transform,
    #[bundle(Monster::new("skeleton", 3, 42.0, 0xe8e0d0))]
    monster: Monster,
}
