//! Interleaved sampling of a benchmark's cases.

use std::time::Duration;

use crate::case::Case;
use crate::table::Timing;

/// The cases of a benchmark, and the samples taken of them.
///
/// In each sample that criterion asks for, the cases run one after another, so a change in the machine's speed
/// affects all of them alike. Each runs for about the same time. With equal iteration counts instead, a fast case
/// would often fit between two interruptions that a slow one cannot avoid, which would exaggerate the ratio.
///
/// A sample is the mean of its iterations, so it includes work that happens only occasionally, such as compaction.
pub struct Samples {
    /// The first is the subject's.
    series: Vec<Series>,
    /// The subject's number of iterations in each of its samples.
    iterations: u64,
}

struct Series {
    case: Case,
    /// The seconds per iteration in each sample.
    samples: Vec<f64>,
}

impl Series {
    fn sample(&mut self, iterations: u64) -> Duration {
        let time = self.case.time(iterations);
        self.samples.push(time.as_secs_f64() / iterations as f64);
        time
    }

    /// Estimates from the last sample how many iterations take this long.
    fn iterations_in(&self, time: Duration) -> u64 {
        match self.samples.last() {
            Some(&seconds) if seconds > 0.0 => {
                (time.as_secs_f64() / seconds).round().max(1.0) as u64
            }
            _ => 1,
        }
    }
}

impl Samples {
    pub fn new(cases: impl IntoIterator<Item = Case>) -> Self {
        let series = cases.into_iter().map(|case| Series { case, samples: Vec::new() }).collect();
        Self { series, iterations: 0 }
    }

    /// Takes one sample of every case. Returns the subject's time for `iterations`, for criterion's own statistics.
    pub fn take(&mut self, iterations: u64) -> Duration {
        let time = self.series[0].sample(iterations);
        for baseline in &mut self.series[1..] {
            baseline.sample(baseline.iterations_in(time));
        }
        // Criterion doubles the count at each call while it warms up, and keeps it constant for flat sampling.
        // Dropping the earlier samples whenever it changes therefore discards the warm-up.
        if iterations != self.iterations {
            self.iterations = iterations;
            for Series { samples, .. } in &mut self.series {
                samples.drain(..samples.len() - 1);
            }
        }
        time
    }

    /// The median time of each case, divided by the `items` that one iteration handles.
    pub fn medians(self, items: usize) -> Vec<Timing> {
        let median = |Series { case, mut samples }| {
            samples.sort_by(f64::total_cmp);
            Timing { case: case.name, seconds: samples[samples.len() / 2] / items as f64 }
        };
        self.series.into_iter().map(median).collect()
    }
}
