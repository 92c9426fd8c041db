//! The types that the files name. The fixtures depend on them, so they may only gain what has a default.

use std::path::PathBuf;

use actor_core::prelude::*;
use serde::{Deserialize, Serialize};

#[component]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Health {
    pub hp: f32,
    pub armor: Option<Armor>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Armor {
    pub front: u8,
    pub back: u8,
}

#[component(requires(Health))]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Poison(pub f32);

#[behavior]
impl Poison {
    fn tick(&self, health: &mut Health, dt: f32) {
        health.hp -= self.0 * dt;
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Mood {
    #[default]
    Calm,
    Angry {
        at: String,
        for_seconds: f32,
    },
}

#[derive(Message, Clone, Serialize, Deserialize)]
pub struct Roar(pub u32);

#[derive(Actor, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[actor(tags("monster"))]
pub struct Orc {
    pub transform: Transform,
    #[component(Health { hp: 30.0, armor: Some(Armor { front: 3, back: 1 }) })]
    pub health: Health,
    #[component(Collider::circle(8.0).channel("orc").overlaps("orc"))]
    pub body: Collider,
    pub name: String,
    pub mood: Mood,
    pub loot: Vec<u32>,
    pub rival: ActorId,
    pub roars: u32,
    pub met: u32,
}

#[behavior]
impl Orc {
    fn tick(this: &mut Live<Self>, dt: f32) {
        let input = this.world.input();
        this.transform.position.x +=
            (input.axis("walk") + this.world.random(-1.0..1.0)) * 60.0 * dt;
        if input.pressed("roar") {
            this.world.after(0.25, this.id(), Roar(1));
        }
    }

    fn on_roar(&mut self, roar: Roar) {
        self.roars = self.roars.wrapping_add(roar.0);
    }

    fn on_meeting(&mut self, _: OverlapBegin) {
        self.met = self.met.wrapping_add(1);
    }
}

/// It has no default, and is not `Clone`.
#[derive(Actor, Debug, Serialize, Deserialize)]
pub struct Höhle {
    pub transform: Transform,
    pub größe: u32,
    #[serde(default)]
    pub tags: Vec<u8>,
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
pub struct Prop {
    pub transform: Transform,
}

#[behavior]
impl Prop {
    fn on_moved(&mut self, _: TransformChanged) {
        self.transform.scale.y += 0.5;
    }
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
#[actor(controller)]
pub struct Warlord;

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
#[actor(game_mode)]
pub struct Siege {
    pub waves: u32,
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Price {
    pub gold: u32,
    pub wood: u32,
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
pub struct Chest<T> {
    pub transform: Transform,
    pub contents: T,
}

register!(Chest<u8>, Chest<String> as "Mailbox", StateMachine<Mood>, ChildActor<Prop>);

pub const DT: f32 = 1.0 / 60.0;

pub fn empty() -> Game {
    Game::new(Level::new("empty")).unwrap()
}

pub fn level(body: &str) -> Result<Level, Error> {
    Level::load_from_str("test.ron", &format!("Level(version: 1, {body})"))
}

pub fn open(body: &str) -> Game {
    Game::new(level(body).unwrap()).unwrap()
}

pub fn all<A: Actor>(game: &Game) -> Vec<&A> {
    game.world().iter::<A>().map(|(_, actor)| actor).collect()
}

/// An empty folder for one test.
pub fn folder(name: &str) -> PathBuf {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("files").join(name);
    _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder).unwrap();
    folder
}

pub fn fixture(name: &str) -> String {
    format!("{}/tests/files/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// Without its digest, a file can be edited.
pub fn unsealed(text: &str) -> String {
    text.split_inclusive('\n').filter(|line| !line.starts_with("    digest:")).collect()
}

/// A game with something in every part of a save, and every stock component.
pub fn busy_game() -> Game {
    let image = Image::from_rgba("dot", 2, 1, &[255; 8]).unwrap().nearest();
    let level = Level::load(fixture("level-1.ron")).unwrap();
    let mut game = Game::builder()
        .seed(3)
        .resource(Price { gold: 5, wood: 0 })
        .resource(Gravity(vec2(0.0, 50.0)))
        .build(level)
        .unwrap();
    let world = game.world_mut();
    let (orcs, warlord) = (world.find_all::<Orc>(), world.find::<Warlord>().unwrap());
    let animation = Animation::new()
        .clip("blink", Clip::ping_pong(0..2, 7.0).event(0.1, "mid"))
        .transition("blink", "blink", "blink");
    let show = Prop::default()
        .with(Sprite::sheet(image, 1, 1))
        .with(animation)
        .with(Text::new("Ж\n\"q\""))
        .with(CameraTarget::new().smoothing(0.5));
    let show = world.spawn(
        show.with(FrameTimer::looping(7))
            .with(StateMachine::new(Mood::Calm))
            .with(ChildActor::new(Prop::default())),
    );
    let route = PathFollower::looping([Vec2::ZERO, vec2(30.0, 0.0), vec2(0.0, 9.0)], 40.0);
    world.spawn(Prop::default().with(route).with(Shape::polygon([Vec2::ZERO, Vec2::X, Vec2::Y])));
    world.spawn(
        Prop::default()
            .at(vec2(900.0, 9.0))
            .with(Collider::rect(50.0, 4.0).channel("floor"))
            .with(OneWay),
    );
    world.spawn(
        Prop::default()
            .at(vec2(900.0, 4.0))
            .with(Collider::capsule(1.0, 4.0).blocks("floor"))
            .with(RigidBody::new()),
    );
    world.spawn(Chest { contents: 7_u8, ..Chest::default() });
    world.possess(warlord, orcs[0]);
    world.set_persistent(orcs[0], true);
    world.watch(orcs[1], orcs[0]);
    world.tick_after(orcs[0], orcs[1]).unwrap();
    world.set_tick_interval(orcs[1], 0.1);
    world.set_tick_group(show, TickGroup::PostPhysics);
    world.grant_tag(orcs[0], "blessed");
    world.every(0.2, orcs[1], Roar(2));
    world.stream_in(Level::new("annex").actor(Prop::default()));
    let gone = world.spawn(Prop::default());
    world.destroy(gone);
    world[orcs[0]].rival = gone.id();
    game.input_mut().set_axis("walk", 0.5);
    (0..20).for_each(|_| game.step(DT).unwrap());

    game.input_mut().press("roar");
    let world = game.world_mut();
    world.set_enabled(orcs[2].component(Orc::COMPONENTS.body), false);
    world.destroy(orcs[2]);
    let unfinished = world.spawn_deferred(Prop::default());
    world.destroy(unfinished);
    game
}

/// Feeds an input that depends only on the frame.
pub fn feed(game: &mut Game, frame: u32) {
    game.input_mut().set_axis("walk", (frame / 10 % 3) as f32 - 1.0);
    if frame.is_multiple_of(7) {
        game.input_mut().press("roar")
    } else {
        game.input_mut().release("roar")
    }
}
