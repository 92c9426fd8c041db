//! Model-based differential testing. Seeded random programs run on the real runtime and on a small reference model of
//! the behaviour contract, and the two traces must be equal.
//!
//! - `interface` defines the operations, hooks and state views that both sides share, and `find_fields` describes the
//!   `#[find]` fields.
//! - `generator` chooses random operations, with a bias from `theme`, and `script` runs them between steps and from
//!   inside hooks.
//! - `runtime` implements the interface on `actor_core`, and `reference` implements it as the model.
//! - `trace` compares two runs, and `coverage` checks that the programs exercised everything, including
//!   the `situations` that the model notes.
//! - `regressions` has a minimal test for each bug found this way.
//!
//! `MODEL_OPERATIONS` sets how many operations to play, and `MODEL_SEED` sets the first program's seed.

mod coverage;
mod find_fields;
mod generator;
mod interface;
mod reference;
mod regressions;
mod rng;
mod runtime;
mod script;
mod situations;
mod theme;
mod trace;

use coverage::Coverage;
use runtime::round_trip::{CopyMethod, RoundTripGame};

const DEFAULT_OPERATIONS: u64 = 100_000;

fn env_number(variable: &str) -> Option<u64> {
    let text = std::env::var(variable).ok()?;
    Some(text.parse().unwrap_or_else(|_| panic!("{variable} must be a whole number, not {text:?}")))
}

#[test]
fn the_runtime_and_the_model_agree_on_random_programs() {
    let operation_count = env_number("MODEL_OPERATIONS").unwrap_or(DEFAULT_OPERATIONS);
    let first_seed = env_number("MODEL_SEED").unwrap_or(0);
    let mut coverage = Coverage::default();
    let mut seed = first_seed;
    // A shorter run replays one failure, so it cannot be expected to reach full coverage. A full one plays on for a
    // while if a rare case has not come up yet.
    let needs_coverage = operation_count >= DEFAULT_OPERATIONS;
    while coverage.operations < operation_count
        || (needs_coverage
            && coverage.operations < operation_count * 3
            && !coverage.gaps().is_empty())
    {
        let expected = script::play(seed, reference::Model::default);
        let actual = std::panic::catch_unwind(|| script::play(seed, runtime::new_game))
            .unwrap_or_else(|_| panic!("the runtime panicked on seed {seed}"));
        if let Some(difference) = trace::first_difference(&expected, &actual) {
            panic!("replay with MODEL_SEED={seed} MODEL_OPERATIONS=1\n{difference}");
        }
        coverage.record(&actual);
        coverage.situations.extend(situations::take_reached());
        seed += 1;
    }
    println!("{} operations in {} programs", coverage.operations, seed - first_seed);
    if needs_coverage {
        assert_eq!(coverage.gaps(), Vec::<String>::new(), "the programs left these out");
    }
}

/// Checks that a game which is replaced by a copy of itself around every step gives the same trace and checksums as one that is left
/// alone. A copy does not carry unreported errors, so step errors are left out of the comparison.
fn assert_copies_behave_like_the_original(method: CopyMethod) {
    let without_errors = |mut lines: Vec<trace::Line>| {
        lines.retain(|line| !matches!(line.event, trace::Event::Errors(_)));
        lines
    };
    let operation_count = env_number("MODEL_OPERATIONS").unwrap_or(DEFAULT_OPERATIONS) / 2;
    let mut seed = env_number("MODEL_SEED").unwrap_or(0);
    let mut coverage = Coverage::default();
    while coverage.operations <= operation_count {
        let expected = without_errors(script::play(seed, || RoundTripGame::new(CopyMethod::None)));
        let actual = without_errors(script::play(seed, || RoundTripGame::new(method)));
        if let Some(difference) = trace::first_difference(&expected, &actual) {
            panic!("replay with MODEL_SEED={seed} MODEL_OPERATIONS=1\n{difference}");
        }
        coverage.record(&actual);
        seed += 1;
    }
}

#[test]
fn random_programs_have_the_same_future_after_a_restore_at_every_frame() {
    assert_copies_behave_like_the_original(CopyMethod::Snapshot);
}

#[test]
fn random_programs_have_the_same_future_after_a_save_and_load_at_every_frame() {
    assert_copies_behave_like_the_original(CopyMethod::Save);
}
