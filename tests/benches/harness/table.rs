//! The Markdown table of ratios.

/// The measured time of one case.
#[derive(Clone)]
pub struct Timing {
    /// The name of the case.
    pub case: String,
    /// The time of one iteration, or of one item if the benchmark is measured per item.
    pub seconds: f64,
}

#[derive(Default)]
pub struct Table {
    rows: Vec<String>,
}

impl Table {
    pub fn add(&mut self, benchmark: &str, timings: &[Timing]) {
        let (subject, baselines) = timings.split_first().expect("a benchmark has a subject");
        let ratio = |Timing { case, seconds }: &Timing| {
            format!("{:.2}x {case} ({})", subject.seconds / seconds, with_unit(*seconds))
        };
        let ratios = Vec::from_iter(baselines.iter().map(ratio)).join("; ");
        let time = with_unit(subject.seconds);
        self.rows.push(format!("| {benchmark} | {} | {time} | {ratios} |", subject.case));
    }

    pub fn print(&self) {
        if !self.rows.is_empty() {
            println!("| Benchmark | Case | Time | As a multiple of |\n|---|---|---|---|");
            println!("{}\n", self.rows.join("\n"));
        }
    }
}

/// Formats a time in the unit that suits it.
pub fn with_unit(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units.into_iter().find(|(size, _)| seconds >= *size).unwrap_or((1e-9, "ns"));
    let value = seconds / size;
    let decimals = if value < 100.0 { 1 } else { 0 };
    format!("{value:.decimals$} {unit}")
}

/// Formats 10000 as "10,000".
pub fn with_commas(number: usize) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", with_commas(number / 1000), number % 1000)
    }
}
