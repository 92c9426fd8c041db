//! Panics in a game's own `Clone` and `Drop`, at every point where the runtime calls one.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use actor_core::prelude::*;
use actor_core::{Archetype, Archetypes, Loaded};
use serde::{Deserialize, Serialize};

use crate::cast::{DT, folder};

thread_local! {
    /// How many more calls of `Clone` and `Drop` succeed before one panics.
    static FUSE: Cell<Option<u32>> = const { Cell::new(None) };
    static LIVING: Cell<i32> = const { Cell::new(0) };
}

#[derive(Serialize, Deserialize)]
#[serde(from = "u8", into = "u8")]
struct Brittle(());

impl Brittle {
    fn burn_fuse() {
        if let Some(left) = FUSE.take() {
            FUSE.set(left.checked_sub(1));
            if left == 0 {
                // This skips the panic hook, which would print hundreds of messages.
                std::panic::resume_unwind(Box::new("brittle"));
            }
        }
    }
}

impl Default for Brittle {
    fn default() -> Self {
        LIVING.set(LIVING.get() + 1);
        Self(())
    }
}

impl From<u8> for Brittle {
    fn from(_: u8) -> Self {
        Self::default()
    }
}

impl From<Brittle> for u8 {
    fn from(_: Brittle) -> Self {
        0
    }
}

impl Clone for Brittle {
    fn clone(&self) -> Self {
        Self::burn_fuse();
        Self::default()
    }
}

impl Drop for Brittle {
    fn drop(&mut self) {
        LIVING.set(LIVING.get() - 1);
        Self::burn_fuse();
    }
}

#[component]
#[derive(Message, Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Shard {
    glass: Brittle,
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Vase {
    transform: Transform,
    glass: Brittle,
    ticks: u32,
    loads: u32,
}

#[behavior]
impl Vase {
    fn tick(&mut self) {
        self.ticks += 1;
    }

    fn on_shard(&self, _: Shard) {}

    fn on_loaded(&mut self, _: Loaded) {
        self.loads += 1;
    }
}

/// A level from a file, with additions, so that opening it keeps copies for a reload.
fn shelf(test: &str) -> Level {
    let path = folder(test).join("shelf.ron");
    std::fs::write(&path, "Level(version: 1, actors: [Vase, Vase])").unwrap();
    let archetypes = Archetypes::new().with("Urn", Archetype::new(Vase::default()));
    Level::load(path).unwrap().actor(Vase::default().with(Shard::default())).archetypes(archetypes)
}

fn shop(test: &str) -> Game {
    let mut game = Game::builder().resource(Shard::default()).build(shelf(test)).unwrap();
    let vases = game.world().find_all::<Vase>();
    game.world_mut().set_persistent(vases[0], true);
    game.world_mut().every(DT, vases[1], Shard::default());
    game.step(DT).unwrap();
    game
}

/// Runs `act` once for each call of `Clone` or `Drop` that it makes, with that call panicking. `check` sees the game
/// two steps later.
fn break_each_call<T>(
    test: &str,
    prepare: impl Fn(&mut Game) -> T,
    act: impl Fn(&mut Game, &T),
    check: impl Fn(&Game),
) {
    for calls in 0.. {
        let mut game = shop(test);
        let prepared = prepare(&mut game);
        FUSE.set(Some(calls));
        let outcome = catch_unwind(AssertUnwindSafe(|| act(&mut game, &prepared)));
        FUSE.set(None);
        if outcome.is_ok() {
            assert!(calls > 0, "nothing was cloned or dropped");
            return;
        }
        (0..2).for_each(|_| game.step(DT).unwrap());
        check(&game);

        let ticks =
            |game: &Game| game.world().iter::<Vase>().map(|(_, vase)| vase.ticks).sum::<u32>();
        game.world_mut().spawn(Vase::default());
        let (before, count) = (ticks(&game), vases(&game).len() as u32);
        game.step(DT).unwrap();
        assert_eq!(ticks(&game), before + count, "call {calls}");
        game.save_to_string().unwrap();
    }
}

fn vases(game: &Game) -> Vec<&Vase> {
    crate::cast::all(game)
}

#[test]
fn a_restore_is_done_wholly_or_not_at_all() {
    let prepare = |game: &mut Game| {
        let snapshot = game.snapshot().unwrap();
        game.world_mut().spawn(Vase::default());
        game.step(DT).unwrap();
        snapshot
    };
    break_each_call("restore", prepare, Game::restore, |game| {
        let ticks: Vec<_> = vases(game).iter().map(|vase| vase.ticks).collect();
        assert!(ticks == [3, 3, 3] || ticks == [4, 4, 4, 3], "{ticks:?}");
    });
}

#[test]
fn a_restore_drops_all_that_it_replaces_at_once() {
    let mut game = shop("replaced");
    let snapshot = game.snapshot().unwrap();
    let living = LIVING.get();
    for _ in 0..3 {
        game.world_mut().spawn(Vase::default().with(Shard::default()));
        game.world_mut().emit(Shard::default());
        game.restore(&snapshot);
        assert_eq!(LIVING.get(), living);
    }
}

#[test]
fn a_load_is_done_wholly_or_not_at_all() {
    let prepare = |game: &mut Game| {
        let save = game.save_to_string().unwrap();
        game.world_mut().spawn(Vase::default());
        save
    };
    break_each_call(
        "load",
        prepare,
        |game, save| game.load_from_str(save).unwrap(),
        |game| {
            let loads: Vec<_> = vases(game).iter().map(|vase| vase.loads).collect();
            assert!(loads == [1, 1, 1] || loads == [0, 0, 0, 0], "{loads:?}");
        },
    );
}

#[test]
fn a_level_change_and_a_removal_go_on_to_their_end() {
    let reload = |game: &mut Game, _: &()| {
        game.world_mut().reload_level().unwrap();
        game.step(DT).unwrap();
    };
    break_each_call("reopen", |_| {}, reload, |game| assert_eq!(vases(game).len(), 3));

    let smash = |game: &mut Game| {
        game.world().find_all::<Vase>().into_iter().for_each(|vase| game.world_mut().destroy(vase))
    };
    break_each_call(
        "smash",
        smash,
        |game, ()| game.step(DT).unwrap(),
        |game| assert!(game.world().actors().is_empty()),
    );
}

#[test]
fn an_actor_whose_end_play_panicked_leaves_though_its_parent_becomes_persistent() {
    #[derive(Actor, Default)]
    struct Cargo {
        transform: Transform,
    }

    #[behavior]
    impl Cargo {
        fn end_play(&self, reason: EndReason) {
            assert_ne!(reason, EndReason::LevelClosed, "stuck in the hold");
        }
    }

    let mut game = crate::cast::empty();
    let ship = game.world_mut().spawn(Vase::default());
    let cargo = game.world_mut().spawn(Cargo::default().child_of(ship));
    game.world_mut().open(Level::new("port"));
    assert!(catch_unwind(AssertUnwindSafe(|| game.step(DT))).is_err());
    game.world_mut().set_persistent(ship, true);
    game.step(DT).unwrap();
    assert_eq!((game.world().status(cargo), game.world().is_alive(ship)), (Status::Gone, true));
}
