//! Error reporting for the window. Errors go to the `log` crate, with a fallback logger because most small games set
//! none and would otherwise see nothing.

use log::{LevelFilter, Log, Metadata, Record};

use crate::Error;

/// The crates that this one builds on. Their lines are left out, because whatever of them matters to a game is reported
/// in this crate's own words.
const DEPENDENCIES: [&str; 5] = ["cpal", "ggrs", "gilrs", "gilrs_core", "kira"];

/// The fallback logger, which writes the lines of the game and of this crate to standard error, from `info` up.
struct StderrLogger;

impl Log for StderrLogger {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        let source = metadata.target().split("::").next().unwrap_or_default();
        let is_dependency = DEPENDENCIES.contains(&source) || source.starts_with("symphonia");
        metadata.level() <= log::max_level() && !is_dependency
    }

    fn log(&self, record: &Record<'_>) {
        if self.enabled(record.metadata()) {
            let line = format!("{}: {}", record.level().as_str().to_lowercase(), record.args());
            // A browser has no standard error, so the line goes to its console.
            #[cfg(target_family = "wasm")]
            match (record.level(), line.replace('\0', "")) {
                (log::Level::Error | log::Level::Warn, line) => miniquad::warn!("{}", line),
                (_, line) => miniquad::info!("{}", line),
            }
            #[cfg(not(target_family = "wasm"))]
            eprintln!("{line}");
        }
    }

    fn flush(&self) {}
}

/// Installs the fallback logger, unless the game has set one of its own. A level that the game has set stays.
pub(super) fn ensure_logger() {
    if log::set_logger(&StderrLogger).is_ok() && log::max_level() == LevelFilter::Off {
        log::set_max_level(LevelFilter::Info);
    }
}

/// Logs errors, but not the same one on frame after frame.
#[derive(Default)]
pub(super) struct ErrorReporter {
    /// The text of the previous outcome's error, which is empty if that outcome was `Ok`.
    last: String,
}

impl ErrorReporter {
    pub fn report(&mut self, outcome: Result<(), Error>) {
        let text = outcome.err().map(|error| error.to_string()).unwrap_or_default();
        if !text.is_empty() && text != self.last {
            log::error!("{text}");
        }
        self.last = text;
    }
}
