//! Sequences: when each wait ends, how a sequence ends, what it keeps, and saves. `tests/crates/differential` compares
//! generated bodies with plain code.

mod allocation;
mod bodies;
mod boss;
mod ending;
mod messages;
mod random;
mod saves;
mod switches;
mod timing;
mod warnings;

use actor_core::SequenceId;
use actor_core::prelude::*;
use serde::{Deserialize, Serialize};

/// What the sequences have written.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
struct Log(Vec<String>);

fn log(world: &mut World, line: impl ToString) {
    world.resource_mut::<Log>().0.push(line.to_string());
}

/// Empties the log, and returns its lines with spaces between.
fn logged(game: &mut Game) -> String {
    std::mem::take(&mut game.world_mut().resource_mut::<Log>().0).join(" ")
}

fn game() -> Game {
    Game::builder().resource(Log::default()).build(Level::new("test")).unwrap()
}

/// A game with one actor.
fn game_with<A: Actor + Default>() -> (Game, Handle<A>) {
    let mut game = game();
    let actor = game.world_mut().spawn(A::default());
    (game, actor)
}

fn live<A: Actor>(game: &mut Game, actor: Handle<A>) -> Live<'_, A> {
    game.world_mut().live(actor).unwrap()
}

/// Steps, and returns what each frame logged, with bars between.
fn frames(game: &mut Game, count: usize, dt: f32) -> String {
    let frame = |_| {
        game.step(dt).unwrap();
        logged(game)
    };
    Vec::from_iter((0..count).map(frame)).join("|")
}

/// A game that has loaded a save of `game`, and has the same checksum.
fn reloaded(game: &Game) -> Game {
    let mut copy = self::game();
    copy.load_from_str(&game.save_to_string().unwrap()).unwrap();
    assert_eq!(copy.checksum().unwrap(), game.checksum().unwrap());
    copy
}

#[track_caller]
fn assert_error<T>(result: Result<T, Error>, kind: ErrorKind, text: &str) {
    let Err(error) = result else { panic!("no error") };
    assert!(
        error.kind() == kind && error.to_string().contains(text),
        "{:?}: {error}",
        error.kind()
    );
}

#[derive(Message, Clone, Serialize, Deserialize)]
struct Say(String);

fn say(text: &str) -> Say {
    Say(text.to_owned())
}

/// An actor with one sequence for each kind of wait. Each logs its word when the wait ends.
#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Waiter {
    transform: Transform,
    is_ready: bool,
}

#[behavior]
impl Waiter {
    #[sequence]
    fn sleep(this: &mut Live<Self>, seconds: f32, times: u32, word: &'static str) {
        for _ in 0..times {
            wait!(seconds);
            log(this.world, word);
        }
    }

    #[sequence]
    fn poll(this: &mut Live<Self>, word: &'static str) {
        wait_until!(this.is_ready);
        log(this.world, word);
    }

    #[sequence]
    fn listen(this: &mut Live<Self>, word: &'static str) {
        let Say(text) = wait_for!(Say);
        log(this.world, format!("{word}:{text}"));
    }

    #[sequence]
    fn join(this: &mut Live<Self>, other: SequenceId, word: &'static str) {
        wait!(other);
        log(this.world, word);
    }

    #[sequence]
    fn nest(this: &mut Live<Self>, depth: u32, seconds: f32) {
        match depth {
            0 => wait!(seconds),
            _ => wait!(Self::nest(this, depth - 1, seconds)),
        }
        log(this.world, depth);
    }

    fn on_say(this: &mut Live<Self>, Say(text): Say) {
        log(this.world, text);
    }
}
