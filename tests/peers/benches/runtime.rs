//! The benchmarks of speed in a release build.

use benches::Harness;

fn main() {
    // Everything runs on one thread, except in the cases that create a pool of their own.
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().unwrap();
    let mut harness = Harness::from_args();
    peers::whole_game::benchmarks(&mut harness);
    peers::ticks::benchmarks(&mut harness);
    peers::storage::benchmarks(&mut harness);
    peers::collision::benchmarks(&mut harness);
    harness.print_table();
}
