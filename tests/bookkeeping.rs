//! What timers, tags, watchers and levels allocate, counted on the test's own thread.

use actor_core::prelude::*;
use allocation_counter::measure;
use serde::{Deserialize, Serialize};

const DT: f32 = 1.0 / 60.0;

#[derive(Message, Clone)]
struct Pulse(u32);

#[derive(Actor, Clone, Default)]
#[actor(tags("unit"))]
struct Unit {
    transform: Transform,
    pulses: u32,
    losses: u32,
    #[find(tag = "unit")]
    leader: Option<ActorId>,
}

#[behavior]
impl Unit {
    fn on_pulse(&mut self, pulse: Pulse) {
        self.pulses += pulse.0;
    }

    fn on_ended(&mut self, _: Ended) {
        self.losses += 1;
    }
}

#[derive(Actor, Clone)]
struct Spark {
    transform: Transform,
    #[component(Lifespan::new(0.2))]
    life: Lifespan,
}

#[derive(Actor, Clone, Serialize, Deserialize)]
struct Tile {
    transform: Transform,
    #[component(Collider::rect(16.0, 16.0))]
    shape: Collider,
}

fn empty() -> Game {
    Game::new(Level::new("void")).unwrap()
}

/// Calls `edit` before each of many frames, and counts the allocations once the game has warmed up.
fn steady_allocations(game: &mut Game, mut edit: impl FnMut(&mut World, usize)) -> u64 {
    let mut play = || {
        for frame in 0..400 {
            edit(game.world_mut(), frame);
            game.step(DT).unwrap();
        }
    };
    play();
    measure(play).count_total
}

#[test]
fn setting_firing_and_cancelling_timers_allocates_nothing() {
    let mut game = empty();
    let unit = game.world_mut().spawn(Unit::default());
    let mut repeater = TimerId::default();
    let allocations = steady_allocations(&mut game, |world, _| {
        world.cancel(repeater);
        repeater = world.every(DT, unit, Pulse(1));
        world.after(0.0, unit, Pulse(1));
        for _ in 0..5 {
            let spark = world.spawn(Spark::default());
            world.after(1e6, spark, Pulse(0));
        }
    });
    assert_eq!((allocations, game.world()[unit].pulses), (0, 1600));
    assert_eq!(game.world().find_all::<Spark>().len(), 55);
}

#[test]
fn changing_tags_and_replacing_tagged_actors_allocates_nothing() {
    let mut game = empty();
    let mut units = [(); 40].map(|()| game.world_mut().spawn(Unit::default()));
    let allocations = steady_allocations(&mut game, |world, frame| {
        let unit = &mut units[frame * 7 % 40];
        world.destroy(*unit);
        *unit = world.spawn(Unit::default());
        for tag in ["team.red", "unit.infantry", "armed", "selected", "veteran"] {
            world.add_tag(*unit, tag);
        }
        world.remove_tag(*unit, "selected");
        world.grant_tag(*unit, "state.stunned");
        world.revoke_tag(*unit, "state.stunned");
    });
    assert_eq!((allocations, game.world().tagged("team").len()), (0, 40));
}

#[test]
fn watching_actors_that_come_and_go_allocates_nothing() {
    let mut game = empty();
    let watchers = [(); 5].map(|()| game.world_mut().spawn(Unit::default()));
    let allocations = steady_allocations(&mut game, |world, _| {
        let watched = world.spawn(Unit::default());
        for watcher in watchers {
            world.watch(watched, watcher);
            world.watch(watchers[0], watcher);
        }
        world.destroy(watched);
    });
    assert_eq!((allocations, game.world()[watchers[4]].losses), (0, 800));
}

#[test]
fn a_sublevel_whose_actors_have_all_left_adds_nothing_to_a_snapshot() {
    let snapshot_size = |waves| {
        let mut game = empty();
        for _ in 0..waves {
            game.world_mut().stream_in(Level::new("wave").actor(Spark::default()));
            game.world_mut().stream_in(Level::new("nobody"));
            game.step(1.0).unwrap();
        }
        measure(|| drop(game.snapshot().unwrap())).bytes_total
    };
    // The table of timers is compacted only now and then, so the sizes are not equal.
    assert!(snapshot_size(2000) < snapshot_size(10) + 10_000);
}

#[test]
fn a_polygon_that_many_actors_share_is_decomposed_once_for_a_file() {
    let corner = |index: usize| Vec2::from_angle(index as f32 * 0.06) * [900.0, 300.0][index % 2];
    let points = String::from_iter((0..100).map(corner).map(|at| format!("({},{}),", at.x, at.y)));
    let bytes_kept = |entries| {
        let star = format!("Tile(shape: (shape: Polygon([{points}])))");
        let actors = "Star(at: (5, 5)),".repeat(entries);
        let text =
            format!("Level(version: 1, archetypes: {{ \"Star\": {star} }}, actors: [{actors}])");
        let mut level = None;
        measure(|| level = Some(Level::load_from_str("stars", &text).unwrap())).bytes_current
    };
    // The first load also fills the registry of types.
    bytes_kept(1);
    let for_each_entry = (bytes_kept(31) - bytes_kept(1)) / 30;
    assert!(for_each_entry < 400, "{for_each_entry} bytes, and the points alone are 800");
}
