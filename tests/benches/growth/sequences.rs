//! Sequences.

use std::hint::black_box;

use actor_core::SequenceId;
use actor_core::prelude::*;

use crate::row::{Rows, SIZE, frames, repeat};
use crate::scene::*;

#[derive(Actor, Default)]
struct Script {
    transform: Transform,
}

#[behavior]
impl Script {
    #[sequence]
    fn sleep(this: &mut Live<Self>) {
        wait!(1e9);
    }

    #[sequence]
    fn listen(this: &mut Live<Self>) {
        loop {
            wait_for!(Ping);
        }
    }
}

/// One actor that runs `count` sequences.
fn running(count: usize, start: fn(&mut Live<'_, Script>) -> SequenceId) -> (Game, Handle<Script>) {
    let mut game = game_with(|_| {});
    let script = game.world_mut().spawn(Script::default());
    for _ in 0..count {
        start(&mut game.world_mut().live(script).unwrap());
    }
    (game, script)
}

pub fn add(rows: &mut Rows) {
    rows.flat("A frame, with N sequences that wait for time", |count| {
        frames(running(count, Script::sleep).0)
    });
    rows.flat("A frame, with N sequences that wait for a message", |count| {
        frames(running(count, Script::listen).0)
    });
    rows.flat("A message to an actor with N sequences that wait for time", |count| {
        let (game, script) = running(count, Script::sleep);
        repeat(game, move |game| game.world_mut().send(script, Ping))
    });
    rows.linear("A message that resumes N sequences", SIZE, |count| {
        let (game, script) = running(count, Script::listen);
        repeat(game, move |game| game.world_mut().send(script, Ping))
    });
    rows.flat("Starting, `is_sequence_running` and `stop_sequence`, beside N others", |count| {
        let (game, script) = running(count, Script::sleep);
        repeat(game, move |game| {
            let id = Script::sleep(&mut game.world_mut().live(script).unwrap());
            black_box(game.world().is_sequence_running(id));
            game.world_mut().stop_sequence(id);
            step(game);
        })
    });
}
