//! Plays seeded random programs on the runtime and on a small model of the behaviour contract, and
//! demands the same trace from both.
//!
//! `MODEL_OPERATIONS` sets how many operations to play, and `MODEL_SEED` the first program's seed.

mod contract;
mod coverage;
mod dice;
mod generator;
mod regressions;
mod runtime;
mod script;
mod trace;
mod vocabulary;

use coverage::Coverage;
use runtime::moving::{Moving, Way};

const DEFAULT_OPERATIONS: u64 = 100_000;

fn setting(variable: &str) -> Option<u64> {
    let text = std::env::var(variable).ok()?;
    Some(text.parse().unwrap_or_else(|_| panic!("{variable} must be a whole number, not {text:?}")))
}

#[test]
fn the_runtime_and_the_model_agree_on_random_programs() {
    let wanted = setting("MODEL_OPERATIONS").unwrap_or(DEFAULT_OPERATIONS);
    let first_seed = setting("MODEL_SEED").unwrap_or(0);
    let mut coverage = Coverage::default();
    let mut seed = first_seed;
    while coverage.operations < wanted {
        let expected = script::play(seed, contract::Model::default);
        let actual = std::panic::catch_unwind(|| script::play(seed, runtime::new_game))
            .unwrap_or_else(|_| panic!("the runtime panicked on seed {seed}"));
        if let Some(difference) = trace::first_difference(&expected, &actual) {
            panic!("replay with MODEL_SEED={seed} MODEL_OPERATIONS=1\n{difference}");
        }
        coverage.count(&actual);
        seed += 1;
    }
    println!("{} operations in {} programs", coverage.operations, seed - first_seed);
    // A shorter run is a replay, which cannot be expected to reach everything.
    if wanted >= DEFAULT_OPERATIONS {
        assert_eq!(coverage.gaps(), Vec::<String>::new(), "the programs left these out");
    }
}

/// A copy holds no error that is still to be reported, so the errors are left out of the comparison.
fn same_future(copy: Way) {
    let play = |lines: Vec<trace::Line>| {
        Vec::from_iter(
            lines.into_iter().filter(|line| !matches!(line.event, trace::Event::Faults(_))),
        )
    };
    let (wanted, mut seed) = (
        setting("MODEL_OPERATIONS").unwrap_or(DEFAULT_OPERATIONS) / 2,
        setting("MODEL_SEED").unwrap_or(0),
    );
    let mut coverage = Coverage::default();
    while coverage.operations <= wanted {
        let expected = play(script::play(seed, runtime::new_game));
        let actual = play(script::play(seed, || Moving::new(copy)));
        if let Some(difference) = trace::first_difference(&expected, &actual) {
            panic!("replay with MODEL_SEED={seed} MODEL_OPERATIONS=1\n{difference}");
        }
        coverage.count(&actual);
        seed += 1;
    }
}

#[test]
fn random_programs_have_the_same_future_after_a_restore_at_every_frame() {
    same_future(Way::Snapshot);
}

#[test]
fn random_programs_have_the_same_future_after_a_save_and_load_at_every_frame() {
    same_future(Way::Save);
}
