//! The cost of a seven-frame rollback, and how little of it depends on the scenery:
//! `cargo bench -p benches --bench rollback`.

use std::collections::VecDeque;

use actor_core::Snapshot;
use actor_core::prelude::*;
use benches::{Case, Harness};
use serde::{Deserialize, Serialize};

const DT: f32 = 1.0 / 60.0;
/// The number of frames that are undone. They are played again, and then one new frame.
const DEPTH: usize = 7;
const RING: usize = 10;

#[derive(Actor, Clone, Serialize, Deserialize)]
struct Wall {
    transform: Transform,
    #[component(Collider::rect(16.0, 16.0).channel("wall"))]
    shape: Collider,
}

/// It walks to and fro along a row of walls, without touching them.
#[derive(Actor, Clone, Serialize, Deserialize)]
struct Runner {
    transform: Transform,
    #[component(Collider::circle(4.0).channel("runner").blocks("wall"))]
    shape: Collider,
    age: u32,
}

#[behavior]
impl Runner {
    fn tick(&mut self, dt: f32) {
        self.age += 1;
        self.transform.position.x += if self.age % 120 < 60 { 60.0 * dt } else { -60.0 * dt };
    }
}

#[derive(Actor, Clone, Serialize, Deserialize)]
struct Bullet {
    transform: Transform,
    #[component(Collider::circle(1.0).channel("bullet").overlaps("wall"))]
    shape: Collider,
    #[component(Lifespan::new(0.2))]
    lifespan: Lifespan,
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Room {
    transform: Transform,
}

#[derive(Clone, Copy, PartialEq)]
enum Scene {
    Plain,
    /// The walls have a tag, a parent and an attached shape to draw. A tagged bullet spawns in each frame, and a wall breaks
    /// in every tenth.
    Busy,
}

fn cell(index: usize) -> Vec2 {
    vec2((index % 100) as f32 * 16.0, (index / 100) as f32 * 64.0)
}

fn arena(scene: Scene, runners: usize, walls: usize) -> Game {
    let walls = (0..walls).map(|index| Wall::default().at(cell(index)));
    let runners = (0..runners).map(|index| Runner::default().at(cell(index) + vec2(0.0, 32.0)));
    let mut game = Game::new(Level::new("arena").actors(walls).actors(runners)).unwrap();
    if scene == Scene::Busy {
        let world = game.world_mut();
        let room = world.spawn(Room::default());
        for wall in world.find_all::<Wall>() {
            world.add_tag(wall, "solid.wall");
            world.set_parent(wall, room).unwrap();
            world.attach(wall, Shape::rect(16.0, 16.0)).unwrap();
        }
    }
    game
}

fn play(scene: Scene, game: &mut Game, frame: usize, walls: usize) {
    if scene == Scene::Busy {
        let world = game.world_mut();
        world.spawn(Bullet::default().at(cell(frame % 100)).tagged("shot"));
        if frame.is_multiple_of(10) {
            // Another takes its place, so that the scene stays the same however long it runs.
            let index = frame / 10 % walls;
            if let Some(broken) = world.raycast(cell(index) - vec2(0.0, 12.0), Vec2::Y, 8.0, "wall")
            {
                world.destroy(broken.actor);
                world.spawn(Wall::default().at(cell(index)).tagged("solid.wall"));
            }
        }
    }
    game.step(DT).unwrap();
}

/// Each iteration restores a snapshot, and then steps and takes a snapshot eight times.
fn rollback(scene: Scene, runners: usize, walls: usize) -> impl FnMut() {
    let mut game = arena(scene, runners, walls);
    let mut ring = VecDeque::<Snapshot>::new();
    for frame in 0..RING {
        play(scene, &mut game, frame, walls);
        ring.push_back(game.snapshot().unwrap());
    }
    let mut next_frame = RING;
    let mut roll_back = move || {
        game.restore(&ring[RING - 1 - DEPTH]);
        let mut undone = ring.split_off(RING - DEPTH);
        undone.extend(ring.pop_front());
        for (frame, old) in (next_frame - DEPTH..).zip(undone) {
            play(scene, &mut game, frame, walls);
            ring.push_back(game.snapshot_reusing(old).unwrap());
        }
        next_frame += 1;
    };
    // The first ones fill buffers that the later ones reuse.
    (0..2 * RING).for_each(|_| roll_back());
    roll_back
}

fn main() {
    let mut harness = Harness::from_args();
    for (name, scene) in [("plain", Scene::Plain), ("busy", Scene::Busy)] {
        for runners in [100, 1000] {
            harness.benchmark(&format!("rollback, {name}, {runners} moving")).run(|| {
                [("10,000 walls", 10_000), ("100 walls", 100), ("100,000 walls", 100_000)]
                    .map(|(name, walls)| Case::new(name, rollback(scene, runners, walls)))
            });
        }
    }
    harness.print_table();
}
