//! The warnings about misspelt names, and those that only a debug build logs, about calls and hooks that have no effect.
//!
//! Each of the latter comes once in a process, so every test has types of its own.

mod collisions;
mod destroying;
mod messages;
mod settings;
mod transforms;
mod typos;

use std::cell::RefCell;

use actor_core::prelude::*;

thread_local! {
    static WARNINGS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Keeps each thread's warnings apart, since tests run in parallel.
struct Recorder;

impl log::Log for Recorder {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        WARNINGS.with_borrow_mut(|warnings| warnings.push(record.args().to_string()));
    }

    fn flush(&self) {}
}

fn record() {
    _ = log::set_logger(&Recorder);
    log::set_max_level(log::LevelFilter::Warn);
}

fn empty_game() -> Game {
    record();
    Game::new(Level::new("test")).unwrap()
}

fn play(game: &mut Game) {
    for _ in 0..4 {
        game.step(0.25).unwrap();
    }
}

/// Asserts that the warnings since the last call are exactly one for each entry, which lists phrases that it contains.
#[track_caller]
fn assert_warned(expected: &[&[&str]]) {
    let expected = if cfg!(debug_assertions) { expected } else { &[] };
    let warnings = WARNINGS.take();
    assert_eq!(warnings.len(), expected.len(), "{warnings:#?}");
    for (warning, phrases) in warnings.iter().zip(expected) {
        assert!(phrases.iter().all(|phrase| warning.contains(phrase)), "{warning}");
    }
}
