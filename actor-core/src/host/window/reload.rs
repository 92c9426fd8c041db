//! Hot reloading: polls the files of the assets and of the current level, and restarts the level when one of its own
//! changes.

use crate::{Align, Assets, Color, DrawList, Game, Space, Vec2};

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
    pub fn poll(&mut self, game: &mut Game, seconds: f64) -> bool {
        self.until_next_poll -= seconds;
        if self.until_next_poll > 0.0 {
            return false;
        }
        self.until_next_poll = POLL_INTERVAL;
        let (has_reloaded, error) = (false, Assets::reload().err().map(|error| error.to_string()));
        #[cfg(feature = "serde")]
        let (has_reloaded, error) =
            (has_reloaded | self.level.poll(game), error.or_else(|| self.level.error.clone()));
        if let Some(new) = &error
            && error != self.error
        {
            log::error!("{new}");
        }
        self.error = error;
        has_reloaded
    }

    pub fn has_failed(&self) -> bool {
        self.error.is_some()
    }

    /// Draws the reload error, if there is one, as a banner along the bottom of the screen.
    pub fn draw(&self, list: &mut DrawList) {
        let Some(error) = &self.error else { return };
        let field = list.camera().design_size();
        let (size, columns) = (field.x / 60.0, 94);
        let text: Vec<char> = format!("Not reloaded: {error}").replace('\n', " ").chars().collect();
        let lines: Vec<String> = text.chunks(columns).take(8).map(String::from_iter).collect();
        let height = size * (1.2 * lines.len() as f32 + 1.0);
        list.overlay(|canvas| {
            let middle = Vec2::new(field.x / 2.0, field.y - height / 2.0);
            canvas.set_space(Space::Screen);
            canvas.rect(middle, Vec2::new(field.x, height), Color::hex(0x8b1020));
            canvas.text(middle.with_x(size), &lines.join("\n"), size, Align::Left, Color::WHITE);
        });
    }
}
