//! Prints the seconds that a tick takes on each side, in whatever profile this is built in.

use peers::race::{assert_agreement, seconds};
use peers::ticks::{COUNT, ROUNDING, on_hecs, one_type};

fn main() {
    let mut sides = [
        one_type(COUNT),
        on_hecs("hecs `for_each`", COUNT, false),
        on_hecs("hecs `for`", COUNT, true),
    ];
    assert_agreement("the debug tick", &mut sides, ROUNDING);
    let times = seconds(&mut sides);
    sides
        .iter()
        .zip(times)
        .for_each(|(side, time)| println!("{}\t{}", side.name, time / COUNT as f64));
}
