//! Defining one benchmark, and handing it to criterion.

use std::cell::LazyCell;
use std::time::Duration;

use criterion::{Criterion, SamplingMode};

use crate::case::Case;
use crate::samples::Samples;
use crate::table::{Table, Timing, with_commas};

/// The number of iterations over which the results of cases are compared.
const CHECKED_ITERATIONS: u64 = 30;
/// The last part of criterion's id for a benchmark. The time that criterion prints is the subject's.
const SUBJECT: &str = "ours";

/// A benchmark that has not run yet. See [`Harness::benchmark`](crate::Harness::benchmark).
#[must_use = "a benchmark does nothing until it is run"]
pub struct Benchmark<'a> {
    name: &'a str,
    items: usize,
    tolerance: Option<f64>,
    criterion: &'a mut Criterion,
    table: &'a mut Table,
}

impl<'a> Benchmark<'a> {
    pub(crate) fn new(name: &'a str, criterion: &'a mut Criterion, table: &'a mut Table) -> Self {
        Self { name, items: 1, tolerance: None, criterion, table }
    }

    /// Reports the time per item, where one iteration handles this many items.
    pub fn per_item(self, items: usize) -> Self {
        Self { items, ..self }
    }

    /// Panics, before anything is timed, unless every baseline reaches the subject's result to within this relative
    /// tolerance. The cases must be made by [`Case::with_result`].
    pub fn agree_within(self, tolerance: f64) -> Self {
        Self { tolerance: Some(tolerance), ..self }
    }

    /// Measures the cases that `set_up` returns, of which the first is the subject, and adds a row to the table.
    /// If the command line filters the benchmark out, `set_up` is not called and the result is empty.
    pub fn run<const N: usize>(self, set_up: impl FnOnce() -> [Case; N]) -> Vec<Timing> {
        const { assert!(N >= 2, "a benchmark needs a subject and a baseline") };
        let mut set_up = Some(set_up);
        let mut samples = None;
        let mut group = self.criterion.benchmark_group(self.name);
        group.sampling_mode(SamplingMode::Flat).bench_function(SUBJECT, |bencher| {
            if let Some(set_up) = set_up.take() {
                let mut cases = set_up();
                if let Some(tolerance) = self.tolerance {
                    assert_agreement(self.name, &mut cases, tolerance);
                }
                samples = Some(Samples::new(cases));
            }
            let samples = samples.as_mut().expect("the first call sets the cases up");
            bencher.iter_custom(|iterations| samples.take(iterations));
        });
        group.finish();

        let Some(samples) = samples else { return Vec::new() };
        let timings = samples.medians(self.items);
        self.table.add(self.name, &timings);
        timings
    }

    /// Compares the routine for ten times `size` with the routine for `size`. A linear cost gives a ratio of 10.
    pub fn run_scaling<F: FnMut() + 'static>(self, size: usize, routine: impl Fn(usize) -> F) {
        self.run(|| [10 * size, size].map(|size| Case::new(&with_commas(size), routine(size))));
    }

    /// Adds a row for work that another process does and that is too slow to repeat, such as a cold build.
    /// `measure` is called once, unless the benchmark is filtered out. It returns the subject's time first, and
    /// does its own checking and dividing.
    pub fn run_once(self, measure: impl FnOnce() -> Vec<Timing>) {
        assert!(self.items == 1 && self.tolerance.is_none(), "`run_once` takes no options");
        let timings = LazyCell::new(measure);
        let mut group = self.criterion.benchmark_group(self.name);
        // Criterion applies its filter only by running a benchmark, and takes at least ten samples of one. So the
        // work is done in the first call, which ends the warm-up, and every sample repeats that measurement.
        group.warm_up_time(Duration::from_nanos(1));
        group.sampling_mode(SamplingMode::Flat).bench_function(SUBJECT, |bencher| {
            bencher.iter_custom(|iterations| {
                Duration::from_secs_f64(timings[0].seconds * iterations as f64)
            });
        });
        group.finish();

        if let Some(timings) = LazyCell::get(&timings) {
            self.table.add(self.name, timings);
        }
    }
}

fn assert_agreement(benchmark: &str, cases: &mut [Case], tolerance: f64) {
    let expected = cases[0].sum_of_results(CHECKED_ITERATIONS);
    assert!(expected != 0.0, "{benchmark}: the result is zero, as if no work had been done");
    for baseline in &mut cases[1..] {
        let result = baseline.sum_of_results(CHECKED_ITERATIONS);
        assert!(
            (result / expected - 1.0).abs() <= tolerance,
            "{benchmark}: {} gives {result}, not {expected}",
            baseline.name
        );
    }
}
