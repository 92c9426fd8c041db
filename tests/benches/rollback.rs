//! The cost of a session's frame with a seven-frame rollback, and how little of it depends on the scenery:
//! `cargo bench -p benches --bench rollback`.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::{Duration, Instant};

use actor_core::prelude::*;
use actor_core::{PeerAddress, Session, Transport};
use benches::{Case, Harness};
use serde::{Deserialize, Serialize};

const FRAME: Duration = Duration::from_nanos(16_666_667);
/// How many frames a packet takes, and so how many are played again before each new frame.
const DEPTH: u32 = 7;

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
struct Siege {
    transform: Transform,
    walls: usize,
    frame: usize,
}

#[behavior]
impl Siege {
    fn tick(this: &mut Live<Self>) {
        this.frame += 1;
        let (frame, walls) = (this.frame, this.walls);
        let world = &mut *this.world;
        world.spawn(Bullet::default().at(cell(frame % 100)).tagged("shot"));
        if frame.is_multiple_of(10) {
            // Another takes its place, so that the scene stays the same however long it runs.
            let place = cell(frame / 10 % walls);
            if let Some(broken) = world.raycast(place - vec2(0.0, 12.0), Vec2::Y, 8.0, "wall") {
                world.destroy(broken.actor);
                world.spawn(Wall::default().at(place).tagged("solid.wall"));
            }
        }
    }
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
    let siege = Siege { walls, ..Siege::default() };
    let walls = (0..walls).map(|index| Wall::default().at(cell(index)));
    let runners = (0..runners).map(|index| Runner::default().at(cell(index) + vec2(0.0, 32.0)));
    let mut game = Game::new(Level::new("arena").actors(walls).actors(runners)).unwrap();
    if scene == Scene::Busy {
        let world = game.world_mut();
        world.spawn(siege);
        let room = world.spawn(Room::default());
        for wall in world.find_all::<Wall>() {
            world.add_tag(wall, "solid.wall");
            world.set_parent(wall, room).unwrap();
            world.attach(wall, Shape::rect(16.0, 16.0)).unwrap();
        }
    }
    game
}

/// Packets with the time at which they arrive.
type Queue = Rc<RefCell<VecDeque<(Duration, Vec<u8>)>>>;

/// One end of a connection in memory, with a simulated clock and a fixed delay.
struct Cable {
    now: Rc<Cell<Duration>>,
    peer: u64,
    incoming: Queue,
    outgoing: Queue,
}

impl Transport for Cable {
    fn send(&mut self, _: PeerAddress, packet: &[u8]) -> std::io::Result<()> {
        self.outgoing.borrow_mut().push_back((self.now() + FRAME * DEPTH, packet.to_vec()));
        Ok(())
    }

    fn receive(&mut self) -> Option<(PeerAddress, Vec<u8>)> {
        let (_, packet) = self.incoming.borrow_mut().pop_front_if(|(due, _)| *due <= self.now())?;
        Some((self.peer.into(), packet))
    }

    fn now(&self) -> Duration {
        self.now.get()
    }
}

/// Two peers play, and the first one's `advance` is timed. The second changes its input in each frame, so every guess is wrong.
fn rollback(name: &str, scene: Scene, runners: usize, walls: usize) -> Case {
    let now = Rc::new(Cell::new(Duration::ZERO));
    let queues: [Queue; 2] = Default::default();
    let builder = || Session::builder().action("fire").input_delay(0);
    let seats = [
        (0, builder().local_player().remote_player_at(1)),
        (1, builder().remote_player_at(0).local_player()),
    ];
    let [(mut game, mut session), (mut other_game, mut other)] = seats.map(|(id, builder)| {
        let (incoming, outgoing) = (queues[id].clone(), queues[1 - id].clone());
        let cable = Cable { now: now.clone(), peer: 1 - id as u64, incoming, outgoing };
        let game = arena(scene, runners, walls);
        let session = builder.connect_with(&game, cable).unwrap();
        (game, session)
    });
    // It returns the time of a frame that has the full rollback.
    let mut play = move || {
        now.set(now.get() + FRAME);
        if other.frame().is_multiple_of(2) {
            other_game.input_mut().press("fire");
        } else {
            other_game.input_mut().release("fire");
        }
        other.advance(&mut other_game).unwrap();
        let start = Instant::now();
        let has_played = session.advance(&mut game).unwrap();
        let time = start.elapsed();
        (has_played && session.last_rollback_depth() == u64::from(DEPTH)).then_some(time)
    };
    // These connect, and fill the buffers that later frames reuse.
    (0..700).for_each(|_| _ = play());
    Case::self_timed(name, move |frames| {
        (0..frames).map(|_| play().expect("a frame lacks its rollback")).sum()
    })
}

fn main() {
    let mut harness = Harness::from_args();
    for (name, scene) in [("plain", Scene::Plain), ("busy", Scene::Busy)] {
        for runners in [100, 1000] {
            harness.benchmark(&format!("rollback, {name}, {runners} moving")).run(|| {
                [("10,000 walls", 10_000), ("100 walls", 100), ("100,000 walls", 100_000)]
                    .map(|(name, walls)| rollback(name, scene, runners, walls))
            });
        }
    }
    harness.print_table();
}
