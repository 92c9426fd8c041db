//! Wiring between types: interfaces, bundles, finds, checked levels, questions and subscriptions.

mod allocation;
mod blocked_spawns;
mod bundles;
mod ending_later;
mod fields_by_name;
mod finds;
mod interfaces;
mod levels;
mod mounts;
mod questions;
mod refresh;
mod small_calls;
mod subscriptions;
mod upgrades;

use actor_core::prelude::*;
use serde::{Deserialize, Serialize};

/// What the hooks have written.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
struct Log(Vec<String>);

impl Log {
    fn add(&mut self, line: impl ToString) {
        self.0.push(line.to_string());
    }
}

/// An actor with nothing of its own.
#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Blank {
    transform: Transform,
}

fn game_of(level: impl Into<Level>) -> Game {
    Game::builder().resource(Log::default()).build(level.into()).unwrap()
}

fn game() -> Game {
    game_of(Level::new("test"))
}

/// Empties the log, and returns its lines with spaces between.
fn logged(world: &mut World) -> String {
    std::mem::take(&mut world.resource_mut::<Log>().0).join(" ")
}

fn step(game: &mut Game) -> &mut World {
    game.step(1.0).unwrap();
    game.world_mut()
}

/// A game that has loaded a save of `game`, and has the same checksum.
fn reloaded(game: &Game) -> Game {
    let mut copy = self::game();
    copy.load_from_str(&game.save_to_string().unwrap()).unwrap();
    assert_eq!(copy.checksum().unwrap(), game.checksum().unwrap());
    copy
}

#[track_caller]
fn assert_error<T: std::fmt::Debug>(result: Result<T, Error>, kind: ErrorKind, text: &str) {
    let error = result.unwrap_err();
    assert!(
        error.kind() == kind && error.to_string().contains(text),
        "{:?}: {error}",
        error.kind()
    );
}
