//! The types and the worlds that the rows share.

use actor_core::prelude::*;
use serde::{Deserialize, Serialize};

pub const DT: f32 = 1.0 / 60.0;
/// In seconds. No row plays this long.
pub const NEVER: f32 = 1e7;

#[derive(Message, Clone, Serialize, Deserialize)]
pub struct Ping;

#[derive(Resource, Clone, Serialize, Deserialize)]
pub struct Score(pub u32);

/// A component with no hooks.
#[component]
#[derive(Clone, Serialize, Deserialize)]
pub struct Badge;

#[actor_core::interface]
pub trait Resets {
    fn reset(&mut self);
}

#[component(implements(Resets), publishes(Ping))]
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Counter(pub u32);

impl Resets for Counter {
    fn reset(&mut self) {
        self.0 = 0;
    }
}

#[behavior]
impl Counter {
    fn tick(&mut self) {
        self.0 = self.0.wrapping_add(1);
    }

    fn on_ping(&mut self, _: Ping) {
        self.0 = 0;
    }

    fn answer_ping(&self, _: &mut Ping) {}
}

/// An actor with no hooks.
#[derive(Actor, Clone, Default, Serialize, Deserialize)]
pub struct Prop {
    pub transform: Transform,
    pub count: u32,
}

#[derive(Actor, Clone, Serialize, Deserialize)]
pub struct Tile {
    transform: Transform,
    #[component(Collider::rect(16.0, 16.0).channel("ground"))]
    collider: Collider,
}

/// An actor that ticks and does nothing else.
#[derive(Actor, Clone, Default, Serialize, Deserialize)]
pub struct Spinner {
    transform: Transform,
}

#[behavior]
impl Spinner {
    fn tick(&mut self, dt: f32) {
        self.transform.rotation = (self.transform.rotation + dt).fract();
    }
}

/// An actor that ticks, collides, draws and handles a message.
#[derive(Actor, Clone, Serialize, Deserialize)]
pub struct Unit {
    pub transform: Transform,
    #[component(Collider::circle(4.0).channel("unit").overlaps("pad"))]
    collider: Collider,
    #[component(Shape::circle(4.0))]
    look: Shape,
    #[component]
    counter: Counter,
    pub ticks: u32,
}

#[behavior]
impl Unit {
    fn tick(&mut self) {
        self.ticks = self.ticks.wrapping_add(1);
    }
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
#[actor(controller)]
pub struct Pilot {}

/// A few actors for a call to work on.
pub struct Subject {
    pub position: Vec2,
    /// It has the tag `unit.subject`, and overlaps a collider on the channel `pad`.
    pub unit: Handle<Unit>,
    pub counter: ComponentHandle<Counter>,
    pub partner: Handle<Spinner>,
    /// The unit's child, which has that collider.
    pub child: Handle<Prop>,
    pub pilot: Handle<Pilot>,
    pub timer: TimerId,
    /// What a call has made, for the call that undoes it.
    pub spawned: ActorId,
    pub attached: Option<ComponentId>,
    pub sublevel: Option<SublevelId>,
}

impl Subject {
    fn spawn(world: &mut World, position: Vec2) -> Self {
        let unit = world.spawn(Unit::default().at(position).tagged("unit.subject"));
        let pad = Collider::circle(2.0).channel("pad");
        Self {
            position,
            unit,
            counter: world.component_handle(unit).unwrap(),
            partner: world.spawn(Spinner::default()),
            child: world.spawn(Prop::default().child_of(unit).with(pad)),
            pilot: world.spawn(Pilot::default()),
            timer: world.after(NEVER, unit, Ping),
            spawned: ActorId::default(),
            attached: None,
            sublevel: None,
        }
    }
}

/// A place in a grid of 100 columns, where no shape of these types touches its neighbour.
pub fn cell(index: usize) -> Vec2 {
    vec2((index % 100) as f32, (index / 100) as f32) * 32.0
}

pub fn step(game: &mut Game) {
    game.step(DT).unwrap();
}

pub fn game_with(fill: impl FnOnce(&mut World)) -> Game {
    let mut game = Game::builder().resource(Score(0)).build(Level::new("growth")).unwrap();
    fill(game.world_mut());
    game
}

/// A game in which `add` has been called with each index below `count`.
pub fn game_of(count: usize, mut add: impl FnMut(&mut World, usize)) -> Game {
    game_with(|world| (0..count).for_each(|index| add(world, index)))
}

pub fn subjects(count: usize) -> (Game, Vec<Subject>) {
    let mut subjects = Vec::new();
    let mut game = game_of(count, |world, index| subjects.push(Subject::spawn(world, cell(index))));
    step(&mut game);
    (game, subjects)
}

/// One subject, halfway through the spawn order of `count` idle actors. Those are of several sorts, so that each of
/// the world's tables has entries in proportion to `count`.
pub fn crowd(count: usize) -> (Game, Vec<Subject>) {
    let mut subjects = Vec::new();
    let mut previous = ActorId::default();
    let mut game = game_of(count, |world, index| {
        if index == count / 2 {
            subjects.push(Subject::spawn(world, vec2(-100.0, -100.0)));
        }
        let prop = Prop::default().at(cell(index));
        let actor = match index % 6 {
            0 => world.spawn(Tile::default().at(cell(index))).id(),
            1 => world.spawn(prop.with(Badge)).id(),
            2 => world.spawn(prop.tagged("scenery").tagged(&format!("name.{index}"))).id(),
            3 => world.spawn(prop.child_of(previous)).id(),
            _ => world.spawn(prop).id(),
        };
        match index % 6 {
            4 => _ = world.after(NEVER, actor, Ping),
            5 => world.watch(previous, actor),
            _ => {}
        }
        previous = actor;
    });
    step(&mut game);
    (game, subjects)
}
