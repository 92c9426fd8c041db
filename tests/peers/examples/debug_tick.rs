//! Measures a tick in the profile that this is built in. The `builds` benchmarks run it in a debug build, with
//! `--bench`, and read one line for each case: its name, a tab, and the seconds per actor.

use benches::Harness;
use peers::ticks::{COUNT, Iteration, ROUNDING, on_hecs, one_type};

fn main() {
    let mut harness = Harness::from_args();
    let timings =
        harness.benchmark("debug_tick").per_item(COUNT).agree_within(ROUNDING).run(|| {
            [
                one_type("actors", COUNT),
                on_hecs("hecs `for_each`", Iteration::ForEach, 1),
                on_hecs("hecs `for`", Iteration::ForLoop, 1),
            ]
        });
    for timing in timings {
        println!("{}\t{}", timing.case, timing.seconds);
    }
}
