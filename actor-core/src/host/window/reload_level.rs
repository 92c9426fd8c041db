//! Hot reloading of the open level, which starts again when one of its files changes.

use std::path::PathBuf;
use std::time::SystemTime;

use crate::{Error, ErrorKind, Game, Snapshot};

/// Each file's path, with its modification time and length if those can be read.
type FileStamps = Vec<(PathBuf, Option<(SystemTime, u64)>)>;

#[derive(Default)]
pub(super) struct LevelReloader {
    stamps: FileStamps,
    /// The reason why the latest reload failed. It stays on screen until a reload succeeds or the level changes.
    pub error: Option<String>,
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

impl LevelReloader {
    /// Reloads the level if its files have changed. Returns whether it was reloaded successfully.
    pub fn poll(&mut self, game: &mut Game, is_in_the_past: bool) -> bool {
        let before = std::mem::replace(&mut self.stamps, stamps(game));
        let has_same_files = before.iter().map(|stamp| &stamp.0).eq(game.world().level_files());
        if !has_same_files {
            // Another set of files is in use, so the old stamps and the old error say nothing about it.
            self.error = None;
            self.is_unreadable = false;
            return false;
        }
        // Even a try that fails counts as an edit, which would cut off the future of the inspector's timeline.
        if before == self.stamps && (!self.is_unreadable || is_in_the_past) {
            return false;
        }
        let snapshot = game.snapshot();
        let read = game.world_mut().reload_level();
        self.is_unreadable = read.is_err();
        let outcome = read.and_then(|()| start_level(game, snapshot.ok()));
        self.error = outcome.err().map(|error| error.to_string());
        self.error.is_none()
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
