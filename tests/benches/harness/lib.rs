//! A benchmark harness, on criterion, that reports times as ratios.
//!
//! A *benchmark* is one row of the table, and has two or more *cases*. The first case is the subject, and the others
//! are the baselines that it is compared with. The cases are measured together, so their ratios hold on a machine
//! whose speed varies.
//!
//! ```no_run
//! use benches::{Case, Harness};
//!
//! fn sort(count: usize) -> impl FnMut() {
//!     move || Vec::from_iter((0..count).rev()).sort()
//! }
//!
//! let mut harness = Harness::from_args();
//! harness.benchmark("sort").run(|| [Case::new("ours", sort(1000)), Case::new("none", sort(0))]);
//! harness.benchmark("sort, scaling").run_scaling(1000, sort);
//! harness.print_table();
//! ```
//!
//! The command line is criterion's. A regular expression after `--` selects benchmarks, and `--list` names them.

mod benchmark;
mod case;
mod harness;
mod samples;
mod table;

pub use self::benchmark::Benchmark;
pub use self::case::Case;
pub use self::harness::Harness;
pub use self::table::{Timing, with_unit};
