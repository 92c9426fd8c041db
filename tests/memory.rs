//! What the runtime allocates, counted on the test's own thread.

#[path = "peers/src/whole_game/game.rs"]
mod whole_game;

use actor_core::prelude::*;
use allocation_counter::measure;

const DT: f32 = 1.0 / 60.0;

#[derive(Message, Clone)]
struct Pulse;

#[component]
#[derive(Default)]
struct Fuel(f32);

#[component(requires(Fuel))]
#[derive(Default)]
struct Engine;

#[behavior]
impl Engine {
    fn tick(&mut self, fuel: &mut Fuel, dt: f32) {
        fuel.0 -= dt;
    }
}

#[derive(Actor, Default)]
struct Mote<const KIND: u8> {
    transform: Transform,
    #[component]
    fuel: Fuel,
    #[component]
    engine: Engine,
}

/// An actor that oscillates across its neighbours and uses collision, ray casts, timers, messages and events.
#[derive(Actor)]
struct Busy {
    transform: Transform,
    #[component(Collider::circle(6.0).blocks("default"))]
    body: Collider,
    #[component(Collider::rect(400.0, 400.0).channel("aura").overlaps("aura"))]
    aura: Collider,
    /// The numbers of hits, pulses, `TransformChanged` messages and ray hits.
    counts: [u32; 4],
}

#[behavior]
impl Busy {
    fn begin_play(this: &mut Live<Self>) {
        this.world.every(0.05, this.id(), Pulse);
    }

    fn fixed_tick(&mut self, input: &Input) {
        self.transform.rotation += input.axis("turn");
    }

    fn tick(this: &mut Live<Self>) {
        this.transform.position.x += if this.world.time().frame % 20 < 10 { 1.0 } else { -1.0 };
        let seen = this.world.raycast(
            this.transform.position,
            Vec2::X,
            50.0,
            Filter::all().ignore(this.id()),
        );
        this.counts[3] += u32::from(seen.is_some());
        this.world.send(this.id(), Pulse);
        this.world.emit(Pulse);
    }

    fn on_hit(&mut self, _: Hit) {
        self.counts[0] += 1;
    }

    fn on_pulse(&mut self, _: Pulse) {
        self.counts[1] += 1;
    }

    fn on_moved(&mut self, _: TransformChanged) {
        self.counts[2] += 1;
    }
}

fn empty() -> Game {
    Game::new(Level::new("void")).unwrap()
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let mut game = empty();
    let world = game.world_mut();
    let busy = Vec::from_iter(
        (0..20).map(|n| world.spawn(Busy::default().at(vec2(n as f32 * 10.0, 0.0)))),
    );
    world.tick_after(busy[0], busy[9]).unwrap();
    world.spawn(Mote::<0>::default().child_of(busy[3]).with(Collider::circle(1.0)));
    world.attach(busy[4], Fuel(1.0)).and_then(|_| world.attach(busy[4], Engine)).unwrap();
    world.set_tick_interval(busy[5], 0.1);
    let mut motes = Vec::from_iter((0..200).map(|_| world.spawn(Mote::<1>::default())));
    let mut play = |frames: usize| {
        for frame in 0..frames {
            let world = game.world_mut();
            let mote = &mut motes[frame * 7 % 200];
            world.destroy(*mote);
            *mote = world.spawn(Mote::default());
            game.input_mut().set_axis("turn", 0.0);
            game.step(DT).unwrap();
        }
    };
    play(400);
    assert_eq!(measure(|| play(400)).count_total, 0);
    assert!(game.world()[busy[1]].counts.iter().all(|&count| count >= 800));
}

#[derive(Actor)]
struct Barrel {
    transform: Transform,
    #[component(Collider::rect(12.0, 12.0).channel("barrel").blocks("ground"))]
    collider: Collider,
    #[component]
    body: RigidBody,
    bumps: u32,
}

#[behavior]
impl Barrel {
    fn on_bumped(&mut self, _: Bumped) {
        self.bumps += 1;
    }
}

/// The benchmark's game, and beside it a floor with barrels: some rest, some hop, and some are dropped anew.
#[test]
fn a_steady_frame_of_the_whole_game_allocates_nothing() {
    const ACTORS: usize = 600;
    let mut game = whole_game::new_game(ACTORS);
    let world = game.world_mut();
    let ground = Collider::rect(1000.0, 20.0).channel("ground");
    world.spawn(Mote::<0>::default().at(vec2(0.0, -5000.0)).with(ground));
    let barrel = |number: usize| Barrel::default().at(vec2(number as f32 * 20.0, -5030.0));
    let resting = world.spawn(barrel(0));
    let hopping = world.spawn(barrel(1));
    let mut dropped = [2, 3, 4].map(|number| world.spawn(barrel(number)));
    let mut play = |game: &mut Game, frames: usize| {
        for frame in 0..frames {
            let world = game.world_mut();
            if world[hopping].body.on_floor() {
                let direction = -(world[hopping].transform.position.x - 20.0).signum();
                world[hopping].body.velocity = vec2(30.0 * direction, -100.0);
            }
            if frame % 10 == 0 {
                let index = frame / 10 % dropped.len();
                world.destroy(dropped[index]);
                dropped[index] = world.spawn(barrel(2 + index));
            }
            game.step(whole_game::DT).unwrap();
        }
    };
    // A buffer grows whenever it holds more than ever before, and in a random game such records never quite stop. So
    // the game first has a short spell with five times the actors over a wider area, which no later frame nears.
    let mut recruiter = whole_game::Recruiter::new(ACTORS);
    let sheet = whole_game::sprite_sheet();
    let recruits = (0..4).flat_map(|_| recruiter.first_wave()).map(|mut recruit| {
        recruit.position.y += f32::from(recruit.breed) * 10_000.0;
        recruit
    });
    let extras =
        Vec::from_iter(recruits.map(|recruit| whole_game::spawn(game.world_mut(), recruit, sheet)));
    play(&mut game, 20);
    for extra in extras {
        game.world_mut().destroy(extra);
    }
    play(&mut game, 300);
    let score = whole_game::Totals::of(game.world()).score;
    let bumps = game.world()[hopping].bumps;

    assert_eq!(measure(|| play(&mut game, 300)).count_total, 0);

    let totals = whole_game::Totals::of(game.world());
    assert!(totals.score > score);
    let work = [
        totals.bounces,
        totals.damage,
        totals.burns,
        totals.healing,
        totals.sightings,
        totals.shots,
        totals.blinks,
    ];
    assert!(work.iter().all(|&total| total > 0.0), "{totals:?}");
    assert!(game.world()[resting].body.on_floor());
    assert!(game.world()[hopping].bumps > bumps + 10);
}

/// The actor counts span one doubling, because a `Vec` wastes the most capacity just after it has grown.
#[test]
fn the_runtime_keeps_at_most_64_bytes_for_a_plain_actor() {
    for count in (20_000..40_000).step_by(1_250) {
        let mut game = empty();
        let kept = measure(|| {
            for _ in 0..count {
                let world = game.world_mut();
                match world.random(0..2) {
                    0 => _ = world.spawn(Mote::<0>::default()),
                    _ => _ = world.spawn(Mote::<1>::default()),
                }
            }
            (0..3).for_each(|_| game.step(DT).unwrap());
        });
        let overhead = kept.bytes_current / count - size_of::<Mote<0>>() as i64;
        assert!((20..=64).contains(&overhead), "{overhead} bytes each for {count}");
    }
}

/// A release build plays a million frames, and a debug build 20,000.
#[test]
fn memory_is_flat_under_churn() {
    let frames = if cfg!(debug_assertions) { 20_000 } else { 1_000_000 };
    let mut game = empty();
    let anchor = game.world_mut().spawn(Mote::<0>::default());
    let mut crowd = [ActorId::default(); 16];
    let mut play = |frames: usize| {
        for frame in 0..frames {
            let world = game.world_mut();
            let id = &mut crowd[world.random(0..16)];
            world.destroy(*id);
            let body = Collider::circle(1.0).overlaps("default");
            *id = match frame % 3 {
                0 => world.spawn(Mote::<0>::default().child_of(anchor)).id(),
                1 if frame % 8 == 0 => world.spawn(Mote::<1>::default().with(body)).id(),
                _ => world.spawn_deferred(Mote::<2>::default()).id(),
            };
            world.finish_spawning(*id);
            world.add_tag(*id, &format!("wave.{frame}"));
            world.after(1e6, *id, Pulse);
            world.watch(anchor, *id);
            if frame % 50 == 0 {
                world.tick_after(*id, anchor).unwrap();
            }
            game.step(DT).unwrap();
        }
    };
    play(2000);
    // A leak of one byte a frame would show.
    let growth = measure(|| play(frames)).bytes_max;
    assert!(growth < 20_000, "{growth} bytes");
}
