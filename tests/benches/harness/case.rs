//! One implementation of a benchmark's work.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// A named routine to be timed, with its state.
pub struct Case {
    pub(crate) name: String,
    routine: Box<dyn Routine>,
}

impl Case {
    /// A case whose result is not compared with those of other cases. Each call of `iterate` is one iteration.
    pub fn new(name: &str, iterate: impl FnMut() + 'static) -> Self {
        let routine = Stateful { state: iterate, iterate: call, result: None };
        Self { name: name.to_owned(), routine: Box::new(routine) }
    }

    /// A case for a benchmark that uses [`agree_within`](crate::Benchmark::agree_within). `result` reduces the state
    /// to a number that depends on all of the work done so far, and is not timed.
    pub fn with_result<S: 'static>(
        name: &str,
        state: S,
        iterate: impl FnMut(&mut S) + 'static,
        result: fn(&mut S) -> f64,
    ) -> Self {
        let routine = Stateful { state, iterate, result: Some(result) };
        Self { name: name.to_owned(), routine: Box::new(routine) }
    }

    /// A case that measures itself, such as one in another process. `time` runs the given number of iterations.
    pub fn self_timed(name: &str, time: impl FnMut(u64) -> Duration + 'static) -> Self {
        Self { name: name.to_owned(), routine: Box::new(SelfTimed(time)) }
    }

    pub(crate) fn time(&mut self, iterations: u64) -> Duration {
        // The case before this one has filled the caches with its own data, so one iteration goes untimed.
        self.routine.iterate();
        self.routine.time(iterations)
    }

    /// Runs the case, and adds up its result after each iteration.
    pub(crate) fn sum_of_results(&mut self, iterations: u64) -> f64 {
        let mut sum = 0.0;
        for _ in 0..iterations {
            self.routine.iterate();
            let Some(result) = self.routine.result() else {
                panic!("{} has no result to compare: use `Case::with_result`", self.name);
            };
            sum += result;
        }
        sum
    }
}

/// Erases the type of a case's state, so that the cases of a benchmark fit in one list.
trait Routine {
    fn iterate(&mut self);
    fn result(&mut self) -> Option<f64>;

    fn time(&mut self, iterations: u64) -> Duration {
        let start = Instant::now();
        for _ in 0..iterations {
            self.iterate();
        }
        start.elapsed()
    }
}

struct SelfTimed<F>(F);

impl<F: FnMut(u64) -> Duration> Routine for SelfTimed<F> {
    fn iterate(&mut self) {
        self.time(1);
    }

    fn result(&mut self) -> Option<f64> {
        None
    }

    fn time(&mut self, iterations: u64) -> Duration {
        (self.0)(iterations)
    }
}

struct Stateful<S, F> {
    state: S,
    iterate: F,
    result: Option<fn(&mut S) -> f64>,
}

impl<S, F: FnMut(&mut S)> Routine for Stateful<S, F> {
    fn iterate(&mut self) {
        (self.iterate)(black_box(&mut self.state));
    }

    fn result(&mut self) -> Option<f64> {
        self.result.map(|result| result(&mut self.state))
    }
}

fn call(closure: &mut impl FnMut()) {
    closure();
}
