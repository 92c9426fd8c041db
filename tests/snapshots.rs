//! Snapshots and restoring, and the guarantees that saves share with them.

#![deny(warnings)]

use std::cell::Cell;

use actor_core::Rng;
use actor_core::prelude::*;
use serde::{Deserialize, Serialize};

/// The log of hook calls. It is a resource, so snapshots and saves include it.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
struct Diary(Vec<String>);

#[derive(Message, Clone, Serialize, Deserialize)]
struct Poke;

/// An attached component that acts randomly in its tick, and detaches itself on a `Poke`.
#[component]
#[derive(Clone, Serialize, Deserialize)]
struct Itch;

#[behavior]
impl Itch {
    fn tick(this: &mut Live<Self>) {
        log_and_act_randomly(this.id(), this.world, "itch");
    }

    fn on_poke(this: &mut Live<Self>, _: Poke) -> Result<(), Error> {
        this.detach()
    }
}

/// An actor that acts randomly in most of its hooks.
#[derive(Actor, Clone, Serialize, Deserialize)]
struct Imp {
    transform: Transform,
    #[component(Collider::circle(20.0).overlaps("default"))]
    body: Collider,
}

macro_rules! random_hooks {
    ($($hook:ident $($value:ty)?),*) => {
        #[behavior]
        impl Imp {
            $(fn $hook(this: &mut Live<Self>, $(_: $value)?) {
                log_and_act_randomly(this.id(), this.world, stringify!($hook));
            })*
        }
    };
}

random_hooks!(
    begin_play, tick, fixed_tick, end_play, on_poke Poke, on_begin OverlapBegin, on_end OverlapEnd,
    on_ended Ended, on_moved TransformChanged, on_enabled Enabled, on_crossed LevelChanged
);

/// An actor with no destructor and a `&mut self` tick, which covers the storage and tick paths that `Imp` does not.
#[derive(Actor, Clone, Default, Serialize, Deserialize)]
#[actor(parallel)]
struct Mote {
    transform: Transform,
}

#[behavior]
impl Mote {
    fn tick(&mut self, input: &Input) {
        self.transform.position.x += 1.0 + f32::from(input.pressed("nudge"));
    }
}

fn level() -> Level {
    Level::new("den").actors(
        (0..6).map(|n| Imp::default().at(vec2(n as f32 * 30.0, 0.0)).with(Itch).tagged("born")),
    )
}

thread_local! {
    /// Counts hook calls outside the world, so that restoring cannot reset it as it does the diary.
    static HOOKS_RUN: Cell<usize> = const { Cell::new(0) };
}

/// Logs a hook call in the diary, and occasionally makes a random change to the world.
fn log_and_act_randomly(me: ActorId, world: &mut World, hook: &str) {
    HOOKS_RUN.set(HOOKS_RUN.get() + 1);
    let actors = world.actors();
    let other = world.rng().pick(&actors).copied().unwrap_or_default();
    let line =
        format!("{hook} {me:?} {:?} {:?}", world.world_transform(me), world.tagged("born").len());
    world.resource_mut::<Diary>().0.push(line);
    let x = world.random(0.0..200.0);
    match world.random(0..if actors.len() < 25 { 150 } else { 90 }) {
        0..3 => world.destroy(other),
        3 => _ = world.set_parent(me, other),
        4 => _ = world.tick_after(me, other),
        5 => _ = world.attach(me, Itch),
        6 => _ = world.every(x / 900.0 + 0.02, me, Poke),
        7 => world.watch(other, me),
        8 => world.set_active(other, !world.is_active_self(other)),
        9 => world.set_persistent(me, true),
        10 => world.set_tick_interval(me, 0.05),
        11 => world.grant_tag(me, "born"),
        12..20 => {
            if let Some(transform) = world.transform_mut(me) {
                transform.position.x = x;
            }
        }
        90..93 => _ = world.spawn(Imp::default().at(vec2(x, 0.0))),
        93..96 => _ = world.spawn(Mote::default()),
        _ => {}
    }
}

/// Makes a random call between steps, so that a snapshot has pending work to capture.
fn act_between_steps(game: &mut Game, rng: &mut Rng) {
    let world = game.world_mut();
    match rng.range(0..12) {
        0 => world.open(level()),
        1 => world.set_paused(!world.is_paused()),
        2 => _ = world.spawn_deferred(Mote::default()),
        3..6 => world.destroy(rng.pick(&world.actors()).copied().unwrap_or_default()),
        6..9 => game.input_mut().press("nudge"),
        _ => game.input_mut().release("nudge"),
    }
}

/// Plays random frames, and returns the diary and a line of state for each, for comparison with another run.
fn play(game: &mut Game, mut rng: Rng, frames: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for _ in 0..frames {
        let error = game.step(rng.range(0.0..0.04)).err();
        let motes: Vec<_> =
            game.world().iter::<Mote>().map(|(id, mote)| (id, mote.transform.position)).collect();
        let diary = std::mem::take(&mut game.world_mut().resource_mut::<Diary>().0);
        let line = format!("{error:?} {motes:?} {}", game.checksum().unwrap());
        lines.extend(diary.into_iter().chain([line]));
        act_between_steps(game, &mut rng);
    }
    lines
}

fn game(seed: u64) -> Game {
    Game::builder().seed(seed).resource(Diary::default()).build(level()).unwrap()
}

#[test]
fn a_random_game_has_the_same_future_after_a_restore_here_or_in_another_game_and_after_a_load() {
    let (mut other, mut lines) = (game(999), 0);
    let mut snapshot = other.snapshot().unwrap();
    for seed in 0..40 {
        let mut game = game(seed);
        for round in 0..3 {
            snapshot = game.snapshot_reusing(snapshot).unwrap();
            let inputs = Rng::new(seed * 3 + round);
            let mut loaded = Game::new(Level::new("menu")).unwrap();
            loaded.load_from_str(&game.save_to_string().unwrap()).unwrap();
            assert_eq!(game.world().diff(loaded.world()).unwrap(), None);
            let future = play(&mut game, inputs.clone(), 12);
            for game in [&mut game, &mut other] {
                game.restore(&snapshot);
                assert_eq!(play(game, inputs.clone(), 12), future, "seed {seed}, round {round}");
            }
            assert_eq!(play(&mut loaded, inputs.clone(), 12), future, "seed {seed}, round {round}");
            lines += future.len();
        }
    }
    assert!(lines > 20_000, "the games are busy: {lines}");
}

#[test]
fn restoring_runs_no_hook_and_drops_pending_events_and_errors() {
    let mut game = game(0);
    let (snapshot, diary) = (game.snapshot().unwrap(), game.world().resource::<Diary>().0.clone());
    game.step(0.1).unwrap();
    game.world_mut().emit("sound");
    game.world_mut().after(-1.0, snapshot.world().game_mode(), Poke);
    game.restore(&snapshot);
    assert_eq!(game.world().resource::<Diary>().0, diary);
    game.step(0.0).unwrap();
    assert_eq!(game.events::<&str>().count(), 0);
}

#[test]
fn neither_restoring_nor_loading_ends_the_old_actors_or_begins_the_new() {
    let mut game = game(0);
    let (snapshot, save) = (game.snapshot().unwrap(), game.save_to_string().unwrap());
    game.step(0.1).unwrap();
    assert!(HOOKS_RUN.take() > 0);
    game.restore(&snapshot);
    assert_eq!(HOOKS_RUN.get(), 0);
    game.load_from_str(&save).unwrap();
    assert_eq!(HOOKS_RUN.get(), 0);
}

#[test]
fn a_snapshot_holds_possession_and_a_deferred_actor_that_can_still_be_finished() {
    #[derive(Actor, Clone)]
    #[actor(controller)]
    struct Hand;

    let mut game = Game::new(Level::new("empty")).unwrap();
    let world = game.world_mut();
    let (hand, late) = (world.spawn(Hand).id(), world.spawn_deferred(Mote::default()).id());
    let pawn = world.spawn(Mote::default()).id();
    world.possess(hand, pawn);
    let snapshot = game.snapshot().unwrap();
    game.world_mut().unpossess(hand);
    assert_eq!(game.step(0.0).unwrap_err().kind(), ErrorKind::Unfinished);

    game.restore(&snapshot);
    let world = game.world_mut();
    assert_eq!((world.pawn_of(hand), world.controller_of(pawn)), (Some(pawn), Some(hand)));
    world.finish_spawning(late);
    game.step(0.0).unwrap();
    assert_eq!(game.world().actors(), [pawn, late]);
}

#[test]
fn a_game_has_the_same_future_on_another_thread() {
    let (mut here, mut there) = (game(5), game(5));
    let elsewhere = std::thread::spawn(move || play(&mut there, Rng::new(5), 40));
    assert_eq!(play(&mut here, Rng::new(5), 40), elsewhere.join().unwrap());
}

#[derive(Actor, Default)]
struct Unique {
    transform: Transform,
}

#[behavior]
impl Unique {
    fn tick(&self) {}
}

#[component]
struct Socket;

#[derive(Resource)]
struct Connection;

#[derive(Actor, Clone, Default)]
struct Crate<T> {
    transform: Transform,
    contents: T,
}

register!(Crate<u8>);

#[test]
fn a_type_that_cannot_be_copied_is_an_error_that_names_it() {
    let refusal = |spoil: fn(&mut World)| {
        let mut game = Game::new(Level::new("empty")).unwrap();
        spoil(game.world_mut());
        let error = game.snapshot().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::NotCopyable);
        error.to_string()
    };
    assert_eq!(
        refusal(|world| _ = world.spawn(Unique::default())),
        "`Unique` cannot be copied: derive `Clone` for it"
    );
    assert!(
        refusal(|world| world.open(Level::new("next").actor(Unique::default())))
            .starts_with("`Unique`")
    );
    assert!(refusal(|world| _ = world.spawn(Mote::default().with(Socket))).starts_with("`Socket`"));
    assert!(refusal(|world| world.insert_resource(Connection)).starts_with("`Connection`"));
    assert!(
        refusal(|world| _ = world.spawn(Crate::<i8>::default()))
            .ends_with("write `register!(Crate<i8>);`")
    );
}

#[test]
fn a_registered_generic_is_copied_and_a_type_whose_actors_have_left_is_no_obstacle() {
    // The alternating `Ticker` types make many tick runs. Compacting a pool costs time for each run, so the runtime
    // leaves the row of `unique` empty, and the snapshot has to cope with it.
    let mut game = Game::builder().resource(Diary::default()).build(Level::new("yard")).unwrap();
    let world = game.world_mut();
    let (unique, chest) =
        (world.spawn(Unique::default()), world.spawn(Crate { contents: 7_u8, ..Crate::default() }));
    for _ in 0..20 {
        world.spawn(Ticker::<0>::default());
        world.spawn(Ticker::<1>::default());
    }
    world.destroy(unique);
    game.step(0.0).unwrap();

    let snapshot = game.snapshot().unwrap();
    game.world_mut()[chest].contents = 0;
    game.restore(&snapshot);
    game.world_mut().spawn(Unique::default());
    game.step(0.0).unwrap();
    assert_eq!(game.world()[chest].contents, 7);
    assert!(game.world().iter::<Ticker<1>>().all(|(_, ticker)| ticker.ticks == 2));
}

#[derive(Actor, Clone, Default)]
struct Ticker<const KIND: u8> {
    transform: Transform,
    ticks: u32,
}

#[behavior]
impl<const KIND: u8> Ticker<KIND> {
    fn tick(&mut self) {
        self.ticks += 1;
    }
}
