//! Error reporting for the window. Errors go to the `log` crate, with a fallback logger because most small games set
//! none and would otherwise see nothing.

use log::{Level, LevelFilter, Log, Metadata, Record};

use crate::Error;

/// The fallback logger, which writes this crate's warnings and errors to standard error.
struct StderrLogger;

impl Log for StderrLogger {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.level() <= Level::Warn && metadata.target().starts_with(env!("CARGO_CRATE_NAME"))
    }

    fn log(&self, record: &Record<'_>) {
        if self.enabled(record.metadata()) {
            let line = format!("{}: {}", record.level().as_str().to_lowercase(), record.args());
            // A browser has no standard error, so the line goes to its console.
            #[cfg(target_family = "wasm")]
            miniquad::warn!("{}", line.replace('\0', ""));
            #[cfg(not(target_family = "wasm"))]
            eprintln!("{line}");
        }
    }

    fn flush(&self) {}
}

/// Installs the fallback logger, unless the game has set one of its own.
pub(super) fn ensure_logger() {
    if log::set_logger(&StderrLogger).is_ok() {
        log::set_max_level(LevelFilter::Warn);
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
