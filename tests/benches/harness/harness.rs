//! Criterion's settings, and the results of one run.

use std::time::Duration;

use criterion::Criterion;

use crate::benchmark::Benchmark;
use crate::table::Table;

/// Runs benchmarks and collects their results in a table.
pub struct Harness {
    criterion: Criterion,
    table: Table,
}

impl Harness {
    /// Reads criterion's options from the command line. The warm-up time and the measurement time are for a whole
    /// benchmark, and are shared between its cases.
    pub fn from_args() -> Self {
        let criterion = Criterion::default()
            .sample_size(10)
            .nresamples(10_000)
            .warm_up_time(Duration::from_millis(300))
            .measurement_time(Duration::from_secs(2))
            .without_plots()
            .configure_from_args();
        Self { criterion, table: Table::default() }
    }

    /// Starts to define a benchmark. The command line's filter is matched against `name`.
    pub fn benchmark<'a>(&'a mut self, name: &'a str) -> Benchmark<'a> {
        Benchmark::new(name, &mut self.criterion, &mut self.table)
    }

    /// Prints the results as a Markdown table, or nothing if no benchmark ran.
    pub fn print_table(self) {
        self.table.print();
    }
}
