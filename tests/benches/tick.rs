//! What a frame costs beside a hand-written loop, and how that grows.
//!
//! `cargo bench -p benches --bench tick` runs criterion's groups, then prints the ratios that the manual quotes.

mod ratio;
mod work;

use std::hint::black_box;

use actor_core::prelude::*;
use criterion::Criterion;
use work::*;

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

fn assert_both_sides_agree() {
    let (mut game, _) = swarm(1000);
    let mut movers: Vec<Mover> = (0..1000).map(Mover::numbered).collect();
    for _ in 0..100 {
        game.step(DT).unwrap();
        update_by_hand(&mut movers, DT);
    }
    assert!(game.world().iter::<Mover>().map(|(_, mover)| mover).eq(&movers));
}

fn with_scenery(rocks: usize) -> Game {
    let mut game = Game::new(Level::new("field")).unwrap();
    for number in 0..1000 {
        game.world_mut().spawn(Mover::numbered(number));
        (0..rocks / 1000).for_each(|_| _ = game.world_mut().spawn(Rock::default()));
    }
    game
}

fn with_one(link: fn(&mut World, ActorId, ActorId) -> Result<(), Error>) -> Game {
    let (mut game, movers) = swarm(ACTORS);
    link(game.world_mut(), movers[ACTORS / 3].id(), movers[ACTORS / 2].id()).unwrap();
    game
}

/// Builds a tree of moving actors, reads where each is for a few frames, and destroys it.
fn tree(count: usize, parent_of: fn(usize) -> usize) -> impl FnMut() {
    move || {
        let (mut game, movers) = swarm(count);
        for child in 1..count {
            game.world_mut().set_parent(movers[child], movers[parent_of(child)]).unwrap();
        }
        for _ in 0..3 {
            game.step(DT).unwrap();
            movers
                .iter()
                .rev()
                .for_each(|&mover| _ = black_box(game.world().world_transform(mover)));
        }
        game.world_mut().destroy(movers[0]);
        game.step(DT).unwrap();
        assert!(game.world().actors().is_empty());
    }
}

fn snapshot_and_restore(count: usize) -> impl FnMut() {
    let mut game = swarm(count).0;
    game.step(DT).unwrap();
    let mut spare = game.snapshot().ok();
    move || {
        let snapshot = game.snapshot_reusing(spare.take().unwrap()).unwrap();
        game.restore(spare.insert(snapshot));
    }
}

fn load_save(count: usize) -> impl FnMut() {
    let (save, mut game) = (swarm(count).0.save_to_string().unwrap(), swarm(0).0);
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
    assert_both_sides_agree();
    let mut criterion = Criterion::default().configure_from_args();
    let mut table = ratio::Table::new(&mut criterion);
    let plain_game = || stepping(swarm(ACTORS).0);

    table.compare("tick", ("actors", plain_game()), ("plain loop", plain_loop()));
    table.compare(
        "scenery",
        ("100,000 without a tick", stepping(with_scenery(ACTORS))),
        ("none", stepping(with_scenery(0))),
    );
    let prerequisite = with_one(|world, a, b| world.tick_after(a, b));
    table.compare("prerequisite", ("one", stepping(prerequisite)), ("none", plain_game()));
    let child = with_one(|world, a, b| world.set_parent(a, b));
    table.compare("child", ("one", stepping(child)), ("none", plain_game()));
    let [chain, fan]: [fn(usize) -> usize; 2] = [|child| child - 1, |_| 0];
    for (name, shape) in [("depth", chain), ("width", fan)] {
        table.compare(name, ("100,000", tree(ACTORS, shape)), ("10,000", tree(ACTORS / 10, shape)));
    }
    table.compare(
        "snapshot",
        ("and restore", snapshot_and_restore(10_000)),
        ("two clones", clone_twice(10_000)),
    );
    table.compare(
        "save",
        ("loading 100,000", load_save(ACTORS)),
        ("10,000", load_save(ACTORS / 10)),
    );
    table.compare(
        "level",
        ("loading 100,000", load_level(ACTORS)),
        ("10,000", load_level(ACTORS / 10)),
    );
    table.print();
}
