//! What the generated bodies call: a source of choices, and a log. Both are outside the world, so that a sequence and a
//! plain function use the same.

use std::cell::RefCell;

use actor_core::Rng;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Note(u32),
    Dropped(u32),
    Waiting,
    Resumed,
}

#[derive(Clone)]
struct Trace {
    events: Vec<Event>,
    rng: Rng,
    tokens: u32,
    /// How many more times `coin` may be true, so that every loop ends.
    heads: u32,
}

impl Trace {
    fn new(seed: u64) -> Self {
        Self { events: Vec::new(), rng: Rng::new(seed), tokens: 0, heads: 25 }
    }
}

thread_local!(static TRACE: RefCell<Trace> = RefCell::new(Trace::new(0)));

/// Returns the events of `run`, whose choices follow from `seed`.
pub fn record(seed: u64, run: impl FnOnce()) -> Vec<Event> {
    TRACE.set(Trace::new(seed));
    run();
    TRACE.replace(Trace::new(0)).events
}

/// Runs code that leaves no trace.
pub fn unrecorded(run: impl FnOnce()) {
    let before = TRACE.with_borrow(Trace::clone);
    run();
    TRACE.set(before);
}

fn log(event: Event) {
    TRACE.with_borrow_mut(|trace| trace.events.push(event));
}

pub fn note(value: u32) {
    log(Event::Note(value));
}

pub fn waiting() {
    log(Event::Waiting);
}

pub fn resumed() {
    log(Event::Resumed);
}

pub fn roll(sides: u32) -> u32 {
    TRACE.with_borrow_mut(|trace| trace.rng.range(0..sides))
}

pub fn maybe(sides: u32) -> Option<u32> {
    roll(sides).checked_sub(1)
}

pub fn coin() -> bool {
    let is_heads = roll(5) < 3 && TRACE.with_borrow(|trace| trace.heads > 0);
    TRACE.with_borrow_mut(|trace| trace.heads -= u32::from(is_heads));
    is_heads
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Token(pub u32);

impl Token {
    pub fn new() -> Self {
        TRACE.with_borrow_mut(|trace| {
            trace.tokens += 1;
            Self(trace.tokens)
        })
    }
}

impl Drop for Token {
    fn drop(&mut self) {
        log(Event::Dropped(self.0));
    }
}

pub fn look(token: &Token) -> u32 {
    token.0
}
