//! Hot reloading: polls the current level's files, and restarts the level when one of them changes.

use std::path::PathBuf;
use std::time::SystemTime;

use crate::{Align, Color, DrawList, Error, ErrorKind, Game, Snapshot, Space, Vec2};

/// The time between checks of the files, in seconds.
const POLL_INTERVAL: f64 = 0.5;

/// Each file's path, with its modification time and length if those can be read.
type FileStamps = Vec<(PathBuf, Option<(SystemTime, u64)>)>;

#[derive(Default)]
pub(super) struct Reloader {
    stamps: FileStamps,
    until_next_poll: f64,
    /// The reason why the latest reload failed. It stays on screen until a reload succeeds or the level changes.
    error: Option<String>,
    /// Whether the latest reload failed while reading the files. The mistake may then be in a newly included file,
    /// which is not watched yet, so every poll tries again.
    is_unreadable: bool,
}

fn stamps(game: &Game) -> FileStamps {
    let stamp = |path: &PathBuf| {
        path.metadata().and_then(|metadata| Ok((metadata.modified()?, metadata.len()))).ok()
    };
    game.world().level_files().iter().map(|path| (path.clone(), stamp(path))).collect()
}

impl Reloader {
    /// Counts `seconds` toward the next check, and reloads the level if that finds a change. Returns whether the level
    /// was reloaded successfully.
    pub fn poll(&mut self, game: &mut Game, seconds: f64) -> bool {
        self.until_next_poll -= seconds;
        if self.until_next_poll > 0.0 {
            return false;
        }
        self.until_next_poll = POLL_INTERVAL;
        let before = std::mem::replace(&mut self.stamps, stamps(game));
        let has_same_files = before.iter().map(|stamp| &stamp.0).eq(game.world().level_files());
        if !has_same_files {
            // Another set of files is in use, so the old stamps and the old error say nothing about it.
            self.error = None;
            self.is_unreadable = false;
            return false;
        }
        if before == self.stamps && !self.is_unreadable {
            return false;
        }
        let snapshot = game.snapshot();
        let read = game.world_mut().reload_level();
        self.is_unreadable = read.is_err();
        let outcome = read.and_then(|()| start_level(game, snapshot.ok()));
        let error = outcome.err().map(|error| error.to_string());
        if let Some(new) = &error
            && error != self.error
        {
            log::error!("{new}");
        }
        self.error = error;
        self.error.is_none()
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

/// Starts the reloaded level with a step of zero length.
///
/// Some mistakes show only then, such as a `#[find]` with nothing to find. In that case the game is restored to the
/// snapshot `before`, and the error is returned. Errors from hooks alone, and any error in a game that has no snapshot,
/// are only logged.
fn start_level(game: &mut Game, before: Option<Snapshot>) -> Result<(), Error> {
    let Err(error) = game.step(0.0) else { return Ok(()) };
    let is_level_broken = error.all().iter().any(|one| one.kind() != ErrorKind::Hook);
    if is_level_broken && let Some(before) = before {
        game.restore(&before);
        return Err(error);
    }
    log::error!("{error}");
    Ok(())
}
