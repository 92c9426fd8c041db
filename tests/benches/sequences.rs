//! What sequences cost asleep and awake, each beside the way to do the same without: `cargo bench -p benches --bench sequences`.

use std::hint::black_box;

use actor_core::prelude::*;
use benches::{Case, Harness};

const ACTORS: usize = 100_000;
const FRAME: f32 = 1.0 / 60.0;
/// Longer than any run.
const FOR_EVER: f32 = 1e9;

#[derive(Message, Clone)]
struct Wake;

#[derive(Actor, Clone, Default)]
struct Sleeper {
    transform: Transform,
    laps: u32,
}

#[behavior]
impl Sleeper {
    #[sequence]
    fn lap_every(this: &mut Live<Self>, seconds: f32) {
        loop {
            wait!(seconds);
            this.laps += 1;
        }
    }

    #[sequence]
    fn await_message(this: &mut Live<Self>) {
        wait_for!(Loaded);
    }

    #[sequence]
    fn await_condition(this: &mut Live<Self>) {
        wait_until!(this.laps > 0);
    }

    fn on_wake(this: &mut Live<Self>, _: Wake) {
        this.laps += 1;
    }
}

/// The usual way to wait without a timer: a countdown in a tick.
#[derive(Actor, Clone, Default)]
struct Counter {
    transform: Transform,
    waited: f32,
}

#[behavior]
impl Counter {
    fn tick(this: &mut Live<Self>, dt: f32) {
        this.waited += dt;
        if this.waited > FOR_EVER {
            this.destroy();
        }
    }
}

fn game_of<A: Actor + Default>(start: fn(&mut Live<'_, A>)) -> Game {
    let mut game = Game::new(Level::new("dormitory")).unwrap();
    for _ in 0..ACTORS {
        let actor = game.world_mut().spawn(A::default());
        start(&mut game.world_mut().live(actor).unwrap());
    }
    game
}

fn stepping<A: Actor + Default>(name: &str, start: fn(&mut Live<'_, A>)) -> Case {
    let laps =
        |game: &mut Game| game.world().iter::<Sleeper>().map(|(_, it)| f64::from(it.laps)).sum();
    Case::with_result(
        name,
        game_of(start),
        |game: &mut Game| game.step(black_box(FRAME)).unwrap(),
        laps,
    )
}

fn rewinding(name: &str, start: fn(&mut Live<'_, Sleeper>)) -> Case {
    let mut game = game_of(start);
    let mut spare = game.snapshot().ok();
    Case::new(name, move || {
        let snapshot = game.snapshot_reusing(spare.take().unwrap()).unwrap();
        game.restore(&snapshot);
        spare = Some(snapshot);
    })
}

fn main() {
    let mut harness = Harness::from_args();
    let idle = || stepping::<Sleeper>("no sequences", |_| {});
    let counting = || stepping::<Counter>("a countdown in a `this` tick", |_| {});
    harness.benchmark("A frame with 100,000 sequences that wait for time").run(|| {
        [stepping("sequences", |this| _ = Sleeper::lap_every(this, FOR_EVER)), idle(), counting()]
    });
    harness
        .benchmark("The same, waiting for a message")
        .run(|| [stepping("sequences", |this| _ = Sleeper::await_message(this)), idle()]);
    harness
        .benchmark("Testing a `wait_until!`")
        .per_item(ACTORS)
        .run(|| [stepping("sequences", |this| _ = Sleeper::await_condition(this)), counting()]);
    harness.benchmark("Resuming after a timed wait").per_item(ACTORS).agree_within(0.0).run(|| {
        let timer =
            stepping::<Sleeper>("a timer", |this| _ = this.world.every(FRAME, this.id(), Wake));
        [stepping("sequences", |this| _ = Sleeper::lap_every(this, FRAME)), timer]
    });
    harness.benchmark("A snapshot and a restore, for each actor").per_item(ACTORS).run(|| {
        let timer = rewinding("a timer", |this| _ = this.world.every(FOR_EVER, this.id(), Wake));
        [rewinding("sequences", |this| _ = Sleeper::lap_every(this, FOR_EVER)), timer]
    });
    harness.print_table();
}
