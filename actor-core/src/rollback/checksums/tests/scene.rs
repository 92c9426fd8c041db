//! A world of mostly still actors, and random changes of every kind to it. It uses only the public API, and
//! `tests/skipping` shares it.

use std::collections::HashMap;

use actor_core::Rng;
use actor_core::prelude::*;
use serde::{Deserialize, Serialize};

/// The width and height of the area that the actors are in.
pub const SIZE: f32 = 1500.0;

/// A running hash of the messages that hooks have had, in order, which makes them part of the checksum.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub struct Heard {
    hash: u64,
    counts: HashMap<String, u32>,
}

impl Heard {
    fn note(&mut self, kind: &str, details: String) {
        *self.counts.entry(kind.into()).or_default() += 1;
        for byte in details.bytes() {
            self.hash = self.hash.wrapping_mul(31).wrapping_add(byte.into());
        }
    }
}

#[derive(Message, Clone, Serialize, Deserialize)]
pub struct Knock;

/// It has no tick and no destructor.
#[derive(Actor, Clone, Default, Serialize, Deserialize)]
pub struct Post {
    transform: Transform,
    dents: u32,
}

/// It has no tick, and overlaps its neighbours, so that those overlaps fall asleep.
#[derive(Actor, Clone, Serialize, Deserialize)]
pub struct Hedge {
    transform: Transform,
    #[component(Collider::circle(45.0).overlaps("default"))]
    body: Collider,
    #[component(Shape::circle(45.0))]
    look: Shape,
    #[component]
    wear: Wear,
    name: String,
}

#[behavior]
impl Hedge {
    fn on_begin(this: &mut Live<Self>, begin: OverlapBegin) {
        let details = format!("{:?} {begin:?}", this.id());
        this.world.resource_mut::<Heard>().note("begin", details);
    }

    fn on_end(this: &mut Live<Self>, end: OverlapEnd) {
        let details = format!("{:?} {end:?}", this.id());
        this.world.resource_mut::<Heard>().note("end", details);
    }

    fn on_knock(&mut self, _: Knock) {
        self.name.push('!');
    }
}

#[derive(Actor, Clone, Serialize, Deserialize)]
pub struct Hare {
    transform: Transform,
    #[component(Collider::rect(30.0, 20.0))]
    body: Collider,
    #[component(Shape::rect(30.0, 20.0))]
    look: Shape,
}

#[behavior]
impl Hare {
    fn tick(&mut self) {
        self.transform.position.x = (self.transform.position.x + 17.0) % SIZE;
    }
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
#[actor(controller)]
pub struct Keeper;

#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Wear(u32);

#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Spin(u32);

#[behavior]
impl Spin {
    fn tick(&mut self, transform: &mut Transform) {
        self.0 += 1;
        transform.rotation += 0.1;
    }
}

/// Its tick writes nothing but itself.
#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Age(u32);

#[behavior]
impl Age {
    fn tick(&mut self) {
        self.0 += 1;
    }
}

#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Sensor;

#[behavior]
impl Sensor {
    fn on_moved(this: &mut Live<Self>, _: TransformChanged) {
        let details = format!("{:?}", this.id());
        this.world.resource_mut::<Heard>().note("moved", details);
    }
}

pub fn point(rng: &mut Rng) -> Vec2 {
    vec2(rng.range(0.0..SIZE), rng.range(0.0..SIZE))
}

fn level(name: &str, count: usize, rng: &mut Rng) -> Level {
    let hedges = Vec::from_iter((0..count).map(|_| Hedge::default().at(point(rng))));
    Level::new(name).actors(hedges).actor(Post::default().at(point(rng)).tagged("post.first"))
}

pub fn game(seed: u64) -> Game {
    let rng = &mut Rng::new(seed);
    let level = level("field", rng.range(0..150_u32) as usize, rng);
    Game::builder().resource(Heard::default()).build(level).unwrap()
}

/// Makes a few random changes, and usually steps. The same `rng` does the same to equal worlds.
pub fn play(game: &mut Game, mut rng: Rng) {
    let rng = &mut rng;
    for _ in 0..rng.range(0..6) {
        change(game.world_mut(), rng);
    }
    if rng.chance(0.8) {
        // It reports the deferred actors that were not finished, and the changes that made no sense.
        _ = game.step(0.02);
    }
}

fn change(world: &mut World, rng: &mut Rng) {
    let actors = world.actors();
    // Half of the picks are among a few actors, so that changes meet.
    let mut pick = || {
        let from = if rng.chance(0.5) { actors.len().saturating_sub(6) } else { 0 };
        rng.pick(&actors[from..]).copied().unwrap_or_default()
    };
    let (a, b) = (pick(), pick());
    let (at, on) = (point(rng), rng.chance(0.5));
    match rng.range(0..52) {
        0..3 => _ = world.spawn(Hedge::default().at(at)),
        3..5 => _ = world.spawn(Hare::default().at(at).instigated_by(a)),
        5 => _ = world.spawn(Post::default().at(at).with(Shape::circle(9.0))),
        6 => {
            let late = world.spawn_deferred(Hare::default().at(at).tagged("late"));
            if on {
                world.finish_spawning(late);
            }
        }
        7 => {
            let keeper = world.spawn(Keeper);
            world.possess(keeper, a);
        }
        8 => world.unpossess(world.controller_of(a).unwrap_or(b)),
        9..13 => world.destroy(a),
        13 if rng.chance(0.1) => {
            actors.iter().filter(|_| rng.chance(0.6)).for_each(|&id| world.destroy(id))
        }
        14..18 => {
            if let Some(transform) = world.transform_mut(a) {
                transform.position = at / 2.0;
            }
        }
        18..23 => _ = world.set_parent(a, b),
        23 => world.clear_parent(a),
        24 => world.add_tag(a, if on { "green" } else { "green.dark" }),
        25 => world.remove_tag(a, "green"),
        26 => world.grant_tag(a, "post"),
        27 => world.set_active(a, on),
        28 => world.set_persistent(a, on),
        29 => world.set_tick_enabled(a, on),
        30 => world.set_tick_interval(a, 0.07),
        31 => world.set_tick_group(a, TickGroup::PostPhysics),
        32 => _ = world.tick_after(a, b),
        33 | 34 => world.watch(a, b),
        35 => _ = world.after(0.1, a, Knock),
        36 => world.send(a, Knock),
        37 => _ = world.attach(a, Collider::circle(60.0)),
        38 => _ = world.attach(a, Wear(0)),
        39 if on => _ = world.attach(a, Spin(0)),
        39 => _ = world.attach(a, Age(0)),
        40 => _ = world.attach(a, Sensor),
        41 => {
            if let Some((collider, _)) = world.components::<Collider>(a).last() {
                _ = world.detach(collider);
            }
        }
        42 => {
            if let Some((collider, _)) = world.components::<Collider>(a).last() {
                world.set_enabled(collider, on);
            }
        }
        43 => {
            if let Some((wear, _)) = world.components::<Wear>(a).last() {
                world.set_enabled(wear, on);
            }
        }
        44 => {
            let wear = |id| world.components::<Wear>(id).last().map(|(wear, _)| wear);
            if let (Some(first), Some(second)) = (wear(a), wear(b)) {
                world[first].0 += 1;
                if let Some((first, second)) = world.get_pair_mut(first, second) {
                    std::mem::swap(first, second);
                }
            }
        }
        45 if on => world.iter_mut::<Post>().for_each(|(_, post)| post.dents += 1),
        45 => world.each_mut::<Wear>().for_each(|(_, wear)| wear.0 += 1),
        46 => world.reset_interpolation(a),
        47 => {
            let sublevel = world.stream_in(level("patch", 3, rng));
            if on {
                world.stream_out(sublevel);
            }
        }
        48 if rng.chance(0.1) => world.open(level("field", 70, rng)),
        49 => world.camera_mut().position = at,
        50 => world.each_pair_mut::<Wear, Collider>().for_each(|(_, wear, _)| wear.0 += 1),
        _ => {}
    }
}
