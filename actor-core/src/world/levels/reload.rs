//! What the world keeps of a level that came from a file, so that the level can be reloaded after the file changes.

use std::path::PathBuf;

use super::level::{Level, Loader};
use crate::error::{Error, ErrorKind};
use crate::world::World;
use crate::world::lifecycle::any_spawn::SpawnEntry;

pub(crate) struct ReloadInfo {
    /// The level's own file, followed by the files that it includes.
    pub files: Vec<PathBuf>,
    pub load: Loader,
    /// A copy of the actors, game mode and archetypes that code added after loading the file. If they could not be
    /// copied, the error is kept here and reported only if the level is reloaded.
    additions: Result<Level, Error>,
}

impl ReloadInfo {
    /// Returns `None` for a level that was not loaded from a file.
    ///
    /// This clones the game's own values, which may panic, so it is called before the world starts to change.
    pub fn of(level: &Level) -> Option<Self> {
        let source = level.source.as_ref()?;
        let copy_additions = || {
            let mut additions = Level::new("").archetypes(source.added_archetypes.clone());
            let mode = level.mode.as_ref().filter(|_| !source.mode_is_from_file);
            additions.mode = mode.map(|mode| mode.try_clone()).transpose()?;
            let actors = level.actors[source.file_actor_count..].iter();
            additions.actors = actors.map(SpawnEntry::try_clone).collect::<Result<_, _>>()?;
            Ok(additions)
        };
        Some(Self {
            files: source.files.clone(),
            load: source.load.clone(),
            additions: copy_additions(),
        })
    }

    /// Repeats the additions on a level that has just been read from the file again.
    pub fn reapply_additions(&self, level: Level) -> Result<Level, Error> {
        let not_copyable = |cause| {
            let message = format!("cannot repeat what code added to the level: {cause}");
            Error::new(ErrorKind::NotCopyable, message)
        };
        let additions = self.additions.as_ref().map_err(not_copyable)?.try_clone()?;
        let mut level = level.archetypes(additions.archetypes);
        level.actors.extend(additions.actors);
        if let Some(source) = &mut level.source {
            source.is_reloaded = true;
            source.mode_is_from_file = additions.mode.is_none();
        }
        level.links.holders.retain(|holder| holder.is_some() || additions.mode.is_none());
        level.mode = additions.mode.or(level.mode);
        Ok(level)
    }
}

impl World {
    pub(crate) fn reload_info(&self) -> Option<&ReloadInfo> {
        self.levels.reload_info.as_deref()
    }
}
