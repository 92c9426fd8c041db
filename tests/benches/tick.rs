//! The cost of a frame, a hierarchy, a snapshot and loading, and how each grows with the number of actors:
//! `cargo bench -p benches --bench tick`.

mod movers;

use std::hint::black_box;

use actor_core::prelude::*;
use benches::{Case, Harness};

use self::movers::{Mover, Rock, update_by_hand};

const ACTORS: usize = 100_000;
const DT: f32 = 1.0 / 60.0;

fn stepping(mut game: Game) -> impl FnMut() {
    move || game.step(black_box(DT)).unwrap()
}

fn swarm(count: usize) -> (Game, Vec<Handle<Mover>>) {
    let game = Game::new(Level::new("swarm").actors((0..count).map(Mover::numbered))).unwrap();
    let movers = game.world().find_all();
    (game, movers)
}

fn plain_loop() -> impl FnMut() {
    let mut movers: Vec<Mover> = (0..ACTORS).map(Mover::numbered).collect();
    move || update_by_hand(black_box(&mut movers), black_box(DT))
}

fn assert_plain_loop_matches_actors() {
    let (mut game, _) = swarm(1000);
    let mut movers: Vec<Mover> = (0..1000).map(Mover::numbered).collect();
    for _ in 0..100 {
        game.step(DT).unwrap();
        update_by_hand(&mut movers, DT);
    }
    assert!(game.world().iter::<Mover>().map(|(_, mover)| mover).eq(&movers));
}

/// 1,000 ticking actors, spawned evenly among `rocks` actors that have no tick.
fn with_scenery(rocks: usize) -> Game {
    let mut game = Game::new(Level::new("field")).unwrap();
    for number in 0..1000 {
        game.world_mut().spawn(Mover::numbered(number));
        for _ in 0..rocks / 1000 {
            game.world_mut().spawn(Rock::default());
        }
    }
    game
}

/// A swarm in which `link` has been applied to a single pair of actors.
fn with_one_link(link: fn(&mut World, ActorId, ActorId) -> Result<(), Error>) -> Game {
    let (mut game, movers) = swarm(ACTORS);
    link(game.world_mut(), movers[ACTORS / 3].id(), movers[ACTORS / 2].id()).unwrap();
    game
}

/// Builds a tree of moving actors, reads their world transforms for three frames, and destroys it.
fn tree(count: usize, parent_of: fn(usize) -> usize) -> impl FnMut() {
    move || {
        let (mut game, movers) = swarm(count);
        for child in 1..count {
            game.world_mut().set_parent(movers[child], movers[parent_of(child)]).unwrap();
        }
        for _ in 0..3 {
            game.step(DT).unwrap();
            for &mover in movers.iter().rev() {
                black_box(game.world().world_transform(mover));
            }
        }
        game.world_mut().destroy(movers[0]);
        game.step(DT).unwrap();
        assert!(game.world().actors().is_empty());
    }
}

/// Every actor is borrowed mutably before each copy, or else none would be copied.
fn snapshot_and_restore(count: usize) -> impl FnMut() {
    let mut game = swarm(count).0;
    game.step(DT).unwrap();
    let mut spare = game.snapshot().ok();
    move || {
        _ = game.world_mut().iter_mut::<Mover>();
        let snapshot = game.snapshot_reusing(spare.take().unwrap()).unwrap();
        _ = game.world_mut().iter_mut::<Mover>();
        game.restore(spare.insert(snapshot));
    }
}

fn load_save(count: usize) -> impl FnMut() {
    let save = swarm(count).0.save_to_string().unwrap();
    let mut game = swarm(0).0;
    move || game.load_from_str(&save).unwrap()
}

fn load_level(count: usize) -> impl FnMut() {
    let entry =
        |number| format!("Mover(at: ({number}, 0), motion: (1, 1), energy: 50, charger: 0.5),\n");
    let text = format!("Level(version: 1, actors: [{}])", String::from_iter((0..count).map(entry)));
    move || drop(Game::new(Level::load_from_str("swarm", &text).unwrap()).unwrap())
}

fn clone_twice(count: usize) -> impl FnMut() {
    let mut movers: Vec<Mover> = (0..count).map(Mover::numbered).collect();
    let mut copy = Vec::new();
    move || {
        black_box(&mut copy).clone_from(&movers);
        black_box(&mut movers).clone_from(&copy);
    }
}

fn main() {
    let mut harness = Harness::from_args();
    let plain_game = || stepping(swarm(ACTORS).0);

    harness.benchmark("tick").run(|| {
        assert_plain_loop_matches_actors();
        [Case::new("actors", plain_game()), Case::new("plain loop", plain_loop())]
    });
    harness.benchmark("scenery").run(|| {
        [
            Case::new("100,000 without a tick", stepping(with_scenery(ACTORS))),
            Case::new("none", stepping(with_scenery(0))),
        ]
    });
    harness.benchmark("prerequisite").run(|| {
        let game = with_one_link(|world, a, b| world.tick_after(a, b));
        [Case::new("one", stepping(game)), Case::new("none", plain_game())]
    });
    harness.benchmark("child").run(|| {
        let game = with_one_link(|world, a, b| world.set_parent(a, b));
        [Case::new("one", stepping(game)), Case::new("none", plain_game())]
    });
    harness
        .benchmark("hierarchy depth")
        .run_scaling(10_000, |count| tree(count, |child| child - 1));
    harness.benchmark("hierarchy width").run_scaling(10_000, |count| tree(count, |_| 0));
    harness.benchmark("snapshot").run(|| {
        [
            Case::new("snapshot and restore", snapshot_and_restore(10_000)),
            Case::new("two clones", clone_twice(10_000)),
        ]
    });
    harness.benchmark("load a save").run_scaling(10_000, load_save);
    harness.benchmark("load a level").run_scaling(10_000, load_level);
    harness.print_table();
}
