//! The benchmarks that run Cargo. They take minutes, so they are a target of their own.

use benches::Harness;

fn main() {
    let mut harness = Harness::from_args();
    peers::builds::benchmarks(&mut harness);
    harness.print_table();
}
