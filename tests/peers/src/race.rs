//! Timing several ways of doing one thing against each other.

use std::time::{Duration, Instant};

use criterion::Criterion;

pub const DT: f32 = 1.0 / 60.0;

/// One way of doing the work.
pub struct Side {
    pub name: &'static str,
    /// Does a round of it. If asked, it then sums up what has come of all the rounds.
    pub run: Box<dyn FnMut(bool) -> f64>,
}

impl Side {
    pub fn new<S: 'static>(
        name: &'static str,
        mut state: S,
        mut round: impl FnMut(&mut S) + 'static,
        result: fn(&mut S) -> f64,
    ) -> Self {
        let run = move |is_asked| {
            round(std::hint::black_box(&mut state));
            if is_asked { result(&mut state) } else { 0.0 }
        };
        Self { name, run: Box::new(run) }
    }
}

/// Panics unless every side has the first one's result, to within a share of it.
pub fn assert_agreement(work: &str, sides: &mut [Side], tolerance: f64) {
    let results =
        Vec::from_iter(sides.iter_mut().map(|side| (0..30).map(|_| (side.run)(true)).sum::<f64>()));
    for (side, result) in sides.iter().zip(&results) {
        assert!(
            results[0] != 0.0 && (result / results[0] - 1.0).abs() <= tolerance,
            "{work}: {} gives {result}, not {}",
            side.name,
            results[0]
        );
    }
}

/// The seconds that a round takes on each side. They take turns, so that a machine whose speed drifts treats all
/// alike. A turn has many rounds, so that work which comes only now and then is counted.
pub fn seconds(sides: &mut [Side]) -> Vec<f64> {
    const TURNS: usize = 9;
    const TURN: Duration = Duration::from_millis(60);
    let mut times = vec![Vec::new(); sides.len()];
    for _ in 0..TURNS {
        for (side, times) in sides.iter_mut().zip(&mut times) {
            // The first round takes the caches back from the side before.
            (side.run)(false);
            let start = Instant::now();
            let rounds = std::iter::repeat_with(|| (side.run)(false))
                .take_while(|_| start.elapsed() < TURN)
                .count()
                + 1;
            times.push(start.elapsed().as_secs_f64() / rounds as f64);
        }
    }
    times.into_iter().map(median).collect()
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub struct Table {
    criterion: Criterion,
    filter: Option<String>,
    rows: Vec<String>,
}

impl Default for Table {
    fn default() -> Self {
        let filter = std::env::args().skip(1).find(|word| !word.starts_with('-'));
        let brief = Duration::from_millis(200);
        let criterion = Criterion::default()
            .sample_size(10)
            .nresamples(1001)
            .warm_up_time(brief)
            .measurement_time(brief)
            .without_plots();
        Self { criterion, filter, rows: Vec::new() }
    }
}

impl Table {
    pub fn wants(&self, work: &str) -> bool {
        self.filter.as_ref().is_none_or(|filter| work.contains(filter))
    }

    /// The first side is ours. `count` is what a round's time is divided by, and `tolerance` is `None` where the
    /// sides do different amounts of work.
    pub fn race(
        &mut self,
        work: &str,
        count: usize,
        tolerance: Option<f64>,
        sides: impl FnOnce() -> Vec<Side>,
    ) {
        if !self.wants(work) {
            return;
        }
        let mut sides = sides();
        tolerance.into_iter().for_each(|tolerance| assert_agreement(work, &mut sides, tolerance));
        let times = seconds(&mut sides);
        let mut group = self.criterion.benchmark_group(work);
        sides.iter_mut().for_each(|side| {
            _ = group.bench_function(side.name, |bencher| bencher.iter(|| (side.run)(false)))
        });
        group.finish();
        self.add(
            work,
            sides.iter().zip(times).map(|(side, time)| (side.name, time / count as f64)),
        );
    }

    pub fn add<'a>(&mut self, work: &str, mut times: impl Iterator<Item = (&'a str, f64)>) {
        let (_, ours) = times.next().expect("a race has sides");
        let peers = Vec::from_iter(
            times.map(|(name, time)| format!("{:.2}x {name} ({})", ours / time, shown(time))),
        );
        self.rows.push(format!("| {work} | {} | {} |", shown(ours), peers.join("; ")));
    }

    pub fn print(&self) {
        println!("\n| Work | Ours | As a multiple of |\n|---|---|---|\n{}", self.rows.join("\n"));
    }
}

fn shown(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units.into_iter().find(|(size, _)| seconds >= *size).unwrap_or((1e-9, "ns"));
    format!("{:.*} {unit}", usize::from(seconds / size < 100.0), seconds / size)
}
