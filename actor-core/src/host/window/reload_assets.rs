//! Hot reloading: polls the files of the assets and of the current level, and restarts the level when one of its own
//! changes.

use super::banner::Banner;
use crate::{Assets, Game};

/// The time between checks of the files, in seconds.
const POLL_INTERVAL: f64 = 0.5;

#[derive(Default)]
pub(super) struct Reloader {
    until_next_poll: f64,
    #[cfg(feature = "serde")]
    level: super::reload_level::LevelReloader,
    /// The reason why the latest reload failed. It stays on screen until the files are mended.
    error: Option<String>,
}

impl Reloader {
    /// Counts `seconds` toward the next check, and reloads whatever that finds changed. Returns whether the level was
    /// reloaded successfully.
    #[cfg_attr(
        not(feature = "serde"),
        expect(unused_variables, reason = "there are no level files")
    )]
    pub fn poll(&mut self, game: &mut Game, seconds: f64, is_in_the_past: bool) -> bool {
        self.until_next_poll -= seconds;
        if self.until_next_poll > 0.0 {
            return false;
        }
        self.until_next_poll = POLL_INTERVAL;
        let (has_reloaded, error) = (false, Assets::reload().err().map(|error| error.to_string()));
        #[cfg(feature = "serde")]
        let (has_reloaded, error) = (
            has_reloaded | self.level.poll(game, is_in_the_past),
            error.or_else(|| self.level.error.clone()),
        );
        if let Some(new) = &error
            && error != self.error
        {
            log::error!("{new}");
        }
        self.error = error;
        has_reloaded
    }

    /// The reload error, if there is one.
    pub fn banner(&self) -> Option<Banner> {
        Some(Banner::error(&format!("Not reloaded: {}", self.error.as_ref()?).replace('\n', " ")))
    }
}
