//! Everything goes to the `log` crate. Most small games set no logger, and would then see nothing.

use log::{Level, LevelFilter, Log, Metadata, Record};

use crate::Error;

struct StderrLogger;

impl Log for StderrLogger {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.level() <= Level::Warn && metadata.target().starts_with(env!("CARGO_CRATE_NAME"))
    }

    fn log(&self, record: &Record<'_>) {
        if self.enabled(record.metadata()) {
            let line = format!("{}: {}", record.level().as_str().to_lowercase(), record.args());
            // A browser has a console in its place.
            #[cfg(target_family = "wasm")]
            miniquad::warn!("{}", line.replace('\0', ""));
            #[cfg(not(target_family = "wasm"))]
            eprintln!("{line}");
        }
    }

    fn flush(&self) {}
}

pub(super) fn ensure_logger() {
    if log::set_logger(&StderrLogger).is_ok() {
        log::set_max_level(LevelFilter::Warn);
    }
}

/// Logs errors, but not the same one on frame after frame.
#[derive(Default)]
pub(super) struct ErrorReporter {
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
