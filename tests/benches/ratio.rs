//! Turns pairs of benchmarks into ratios.

use std::time::{Duration, Instant};

use criterion::Criterion;

pub struct Table<'c> {
    criterion: &'c mut Criterion,
    rows: Vec<String>,
}

impl<'c> Table<'c> {
    pub fn new(criterion: &'c mut Criterion) -> Self {
        Self { criterion, rows: Vec::new() }
    }

    pub fn compare(
        &mut self,
        name: &str,
        (our_name, mut ours): (&str, impl FnMut()),
        (their_name, mut theirs): (&str, impl FnMut()),
    ) {
        let mut was_chosen = false;
        let mut group = self.criterion.benchmark_group(name);
        group
            .sample_size(10)
            .warm_up_time(Duration::from_millis(300))
            .measurement_time(Duration::from_secs(1));
        group.bench_function(our_name, |bencher| {
            was_chosen = true;
            bencher.iter(&mut ours);
        });
        group.bench_function(their_name, |bencher| bencher.iter(&mut theirs));
        group.finish();
        if was_chosen {
            let [a, b] = medians([&mut ours, &mut theirs]);
            let times = format!("{our_name}: {:.1} µs; {their_name}: {:.1} µs", a * 1e6, b * 1e6);
            self.rows.push(format!("{name:14}{:6.2}x   {times}", a / b));
        }
    }

    pub fn print(self) {
        println!("{}", self.rows.join("\n"));
    }
}

/// The sides take turns, so that a machine whose speed drifts treats both alike.
fn medians(mut sides: [&mut dyn FnMut(); 2]) -> [f64; 2] {
    let (start, mut times) = (Instant::now(), [Vec::new(), Vec::new()]);
    while start.elapsed() < Duration::from_secs(2) {
        for (side, times) in sides.iter_mut().zip(&mut times) {
            // The first run takes the caches back from the other side.
            side();
            let start = Instant::now();
            side();
            times.push(start.elapsed().as_secs_f64());
        }
    }
    times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    })
}
