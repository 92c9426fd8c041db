//! What a level remembers of its file, so that it can be read again.

use std::path::PathBuf;

use super::level::Level;
use crate::error::{Error, ErrorKind};
use crate::world::World;
use crate::world::lifecycle::any_spawn::SpawnEntry;

pub(crate) struct ReloadInfo {
    pub files: Vec<PathBuf>,
    /// What code added to the file's level, or why that could not be kept.
    additions: Result<Level, Error>,
}

impl ReloadInfo {
    pub fn of(level: &Level) -> Option<Self> {
        let source = level.source.as_ref()?;
        let additions = || {
            let mut additions = Level::new("").archetypes(source.added_archetypes.clone());
            let mode = level.mode.as_ref().filter(|_| !source.has_own_mode);
            additions.mode = mode.map(|mode| mode.try_clone()).transpose()?;
            let actors = level.actors[source.own_actors..].iter();
            additions.actors = actors.map(SpawnEntry::try_clone).collect::<Result<_, _>>()?;
            Ok(additions)
        };
        Some(Self { files: source.files.clone(), additions: additions() })
    }

    /// Adds to a level that has just been read what code added the last time.
    pub fn complete(&self, level: Level) -> Result<Level, Error> {
        let lost = |why| {
            Error::new(
                ErrorKind::NotCopyable,
                format!("cannot repeat what code added to the level: {why}"),
            )
        };
        let additions = self.additions.as_ref().map_err(lost)?.try_clone()?;
        let mut level = level.archetypes(additions.archetypes);
        level.actors.extend(additions.actors);
        if let (Some(mode), Some(source)) = (additions.mode, &mut level.source) {
            (level.mode, source.has_own_mode) = (Some(mode), false);
        }
        Ok(level)
    }
}

impl World {
    pub(crate) fn reload_info(&self) -> Option<&ReloadInfo> {
        self.levels.reload_info.as_deref()
    }
}
