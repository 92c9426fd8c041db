//! A light way of timing, since there are hundreds of rows and only large differences matter.
//!
//! The clock is the thread's CPU time. On a busy machine a short sample fits between two preemptions and a long one
//! does not, so wall-clock time would make every row look steeper than it is.

use std::time::Duration;

use cpu_time::ThreadTime;

use crate::row::{Routine, Row};

const SAMPLE_TIME: Duration = Duration::from_millis(1);
/// The time for one attempt at a row, unless that is too short for `MIN_SAMPLES`.
const ATTEMPT_TIME: Duration = Duration::from_millis(100);
const MIN_SAMPLES: usize = 3;
const MAX_ATTEMPTS: usize = 3;

/// The seconds for one call of the row's routine, at its size and at ten times that.
///
/// The two sizes take turns, and each keeps its fastest sample, which is the one that other processes disturbed least.
/// A row that looks too steep gets further attempts.
pub fn measure(row: &Row) -> [f64; 2] {
    let mut routines = [row.size, 10 * row.size].map(&row.set_up);
    let mut least = [f64::INFINITY; 2];
    for _ in 0..MAX_ATTEMPTS {
        let start = ThreadTime::now();
        let mut samples = 0;
        while samples < MIN_SAMPLES || start.elapsed() < ATTEMPT_TIME {
            for (routine, least) in routines.iter_mut().zip(&mut least) {
                *least = least.min(sample(routine));
            }
            samples += 1;
        }
        if !row.is_too_steep(least[1] / least[0]) {
            break;
        }
    }
    least
}

/// The mean of as many calls as fill `SAMPLE_TIME`. Batches double, so that reading the clock costs little.
fn sample(routine: &mut Routine) -> f64 {
    let start = ThreadTime::now();
    let mut calls = 0;
    while calls == 0 || start.elapsed() < SAMPLE_TIME {
        let batch = calls.max(1);
        for _ in 0..batch {
            routine();
        }
        calls += batch;
    }
    start.elapsed().as_secs_f64() / f64::from(calls)
}
