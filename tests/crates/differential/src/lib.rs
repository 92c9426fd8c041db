//! The differential test of `#[sequence]`: each generated body must do as a sequence what it does as plain code.

#![cfg(test)]

mod trace;

use actor_core::SequenceId;
use actor_core::prelude::*;
use serde::{Deserialize, Serialize};

use self::trace::{Event, Token, record, unrecorded};

#[allow(unused, clippy::all, irrefutable_let_patterns, reason = "the bodies are random")]
mod bodies {
    use super::trace::*;
    use super::*;

    include!(concat!(env!("OUT_DIR"), "/bodies.rs"));
}

type Sequence = fn(&mut Live<'_, Runner>, u32, Token) -> SequenceId;
type Plain = fn(&mut Runner, u32, Token) -> Option<()>;

const PING: u32 = 42;
const RUNS_PER_BODY: u64 = 6;

#[derive(Message, Clone)]
struct Ping(u32);

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
#[actor(implements(Runs))]
struct Runner {
    transform: Transform,
    total: u32,
}

#[actor_core::interface]
trait Runs {
    fn run(this: &mut Live<Self>, sequence: Sequence) -> SequenceId;
}

impl Runs for Runner {
    fn run(this: &mut Live<Self>, sequence: Sequence) -> SequenceId {
        sequence(this, 3, Token::new())
    }
}

fn run_as_sequence(sequence: Sequence, at_each_wait: fn(&mut Game)) {
    let mut game = Game::new(Level::new("test")).unwrap();
    let world = game.world_mut();
    let runner = world.spawn(Runner::default());
    let id = world.implementor::<dyn Runs>(runner).unwrap().run(world, sequence).unwrap();
    for turn in 0.. {
        if !game.world().is_sequence_running(id) {
            break;
        }
        assert!(turn < 10_000, "the sequence does not end");
        unrecorded(|| at_each_wait(&mut game));
        advance(&mut game, turn);
    }
}

fn advance(game: &mut Game, turn: u32) {
    match turn % 2 {
        0 => game.step(1.0).unwrap(),
        _ => game.world_mut().broadcast(Ping(PING)),
    }
}

/// A value that nothing names afterwards is dropped at a wait, and plain code drops it later. So both traces lose the
/// drops of those values, once it is clear that plain code made them too.
fn without_early_drops(
    mut actual: Vec<Event>,
    mut expected: Vec<Event>,
) -> (Vec<Event>, Vec<Event>) {
    let (mut early, mut is_waiting) = (Vec::new(), false);
    for &event in &actual {
        match event {
            Event::Waiting | Event::Resumed => is_waiting = event == Event::Waiting,
            Event::Dropped(_) if is_waiting => early.push(event),
            _ => {}
        }
    }
    for event in early {
        for trace in [&mut actual, &mut expected] {
            let position = trace.iter().position(|&it| it == event).expect("both drop every value");
            trace.remove(position);
        }
    }
    (actual, expected)
}

fn compare(at_each_wait: fn(&mut Game)) {
    let (mut waits, mut drops) = (0, 0);
    for (number, &(sequence, plain)) in bodies::BODIES.iter().enumerate() {
        for seed in 0..RUNS_PER_BODY {
            let expected = record(seed, || _ = plain(&mut Runner::default(), 3, Token::new()));
            let actual = record(seed, || run_as_sequence(sequence, at_each_wait));
            let (actual, expected) = without_early_drops(actual, expected);
            assert_eq!(actual, expected, "body {number}, seed {seed}");
            waits += actual.iter().filter(|&&it| it == Event::Waiting).count();
            drops += actual.iter().filter(|it| matches!(it, Event::Dropped(_))).count();
        }
    }
    assert!(waits > 2000 && drops > 1000, "only {waits} waits and {drops} drops were compared");
}

#[test]
fn a_sequence_does_what_plain_code_does() {
    compare(|_| {});
}

#[test]
fn so_it_does_after_a_restore_at_every_wait() {
    compare(|game| {
        let snapshot = game.snapshot().unwrap();
        (0..3).for_each(|turn| advance(game, turn));
        game.restore(&snapshot);
    });
}

#[test]
fn so_it_does_after_a_save_and_load_at_every_wait() {
    compare(|game| {
        let mut loaded = Game::new(Level::new("other")).unwrap();
        loaded.load_from_str(&game.save_to_string().unwrap()).unwrap();
        assert_eq!(loaded.checksum().unwrap(), game.checksum().unwrap());
        *game = loaded;
    });
}
