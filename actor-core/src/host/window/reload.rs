//! Reading a level's file again when it changes.

use std::path::PathBuf;
use std::time::SystemTime;

use crate::{Align, Color, DrawList, Error, ErrorKind, Game, Snapshot, Space, Vec2};

/// In seconds.
const POLL_INTERVAL: f64 = 0.5;

/// When each file was changed and how long it is, if it is there.
type FileStamps = Vec<(PathBuf, Option<(SystemTime, u64)>)>;

#[derive(Default)]
pub(super) struct Reloader {
    stamps: FileStamps,
    until_next_poll: f64,
    /// Why the files as they stand are not what is running.
    error: Option<String>,
    /// The fault may then be in a newly included file, which is not watched yet, so each look tries again.
    is_unreadable: bool,
}

fn stamps(game: &Game) -> FileStamps {
    let stamp = |path: &PathBuf| {
        path.metadata().and_then(|metadata| Ok((metadata.modified()?, metadata.len()))).ok()
    };
    game.world().level_files().iter().map(|path| (path.clone(), stamp(path))).collect()
}

impl Reloader {
    /// Tells whether it has reloaded.
    pub fn poll(&mut self, game: &mut Game, seconds: f64) -> bool {
        self.until_next_poll -= seconds;
        if self.until_next_poll > 0.0 {
            return false;
        }
        self.until_next_poll = POLL_INTERVAL;
        let before = std::mem::replace(&mut self.stamps, stamps(game));
        if !before.iter().map(|stamp| &stamp.0).eq(game.world().level_files()) {
            (self.error, self.is_unreadable) = (None, false);
            return false;
        } else if before == self.stamps && !self.is_unreadable {
            return false;
        }
        let before = game.snapshot();
        let read = game.world_mut().reload_level();
        self.is_unreadable = read.is_err();
        let error =
            read.and_then(|()| start_level(game, before.ok())).err().map(|error| error.to_string());
        error
            .iter()
            .filter(|&new| self.error.as_ref() != Some(new))
            .for_each(|new| log::error!("{new}"));
        self.error = error;
        self.error.is_none()
    }

    pub fn has_failed(&self) -> bool {
        self.error.is_some()
    }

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

/// Some mistakes show only as the level starts, such as a `#[find]` with nothing to find. A game that can be
/// copied is taken back from those.
fn start_level(game: &mut Game, before: Option<Snapshot>) -> Result<(), Error> {
    match (game.step(0.0), before) {
        (Err(error), Some(before))
            if error.all().iter().any(|one| one.kind() != ErrorKind::Hook) =>
        {
            game.restore(&before);
            Err(error)
        }
        (outcome, _) => outcome.or_else(|error| {
            log::error!("{error}");
            Ok(())
        }),
    }
}
