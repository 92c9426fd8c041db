//! Loading level files and archetype files, along with the files that they include. [`level_entry`](super::level_entry)
//! reads the actors in them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::level_entry::{EntryReader, LoadContext};
use crate::error::{Error, ErrorKind};
use crate::ron::document::{Document, Node};
use crate::ron::error::FormatError;
use crate::ron::fields::Fields;
use crate::ron::file;
use crate::ron::header::Format;
use crate::world::World;
use crate::world::archetypes::Archetypes;
use crate::world::levels::level::{Level, Source};
use crate::world::tick::phase::TickPhase;

const LEVEL: Format = Format {
    name: "Level",
    version: 1,
    fields: &["version", "name", "include", "archetypes", "mode", "actors"],
};
const LIBRARY: Format =
    Format { name: "Archetypes", version: 1, fields: &["version", "include", "archetypes"] };

/// The limit on each file, in bytes.
const MAX_FILE_SIZE: u64 = 64 << 20;
const MAX_INCLUDE_DEPTH: usize = 32;

/// Level files. These need the feature `serde`.
impl Level {
    /// Reads a level file under the [root](crate::assets!). Its name is the file's, without the extension, unless it gives one.
    ///
    /// ```ron
    /// Level(
    ///     version: 1,
    ///     include: ["monsters.ron"],
    ///     archetypes: { "Chief": Orc(health: (hp: 80), tags: ["boss"]) },
    ///     mode: Siege(waves: 3),
    ///     actors: [
    ///         Orc(at: (40, 0)),
    ///         Chief(at: (90, 0), children: [Torch(at: (4, -8))]),
    ///     ],
    /// )
    /// ```
    ///
    /// An actor has its type's `Default`, but for the fields that are given. The window reads the file again
    /// whenever it changes.
    ///
    /// # Errors
    /// If a file cannot be read or has a mistake. The error gives the file, line and column, and for an
    /// unknown name the nearest that is known.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = &crate::fs::root::locate(path.as_ref());
        let mut loader = Loader::default();
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let level = loader.level(&name, &file::read_asset(path, MAX_FILE_SIZE)?, Some(path))?;
        let path = path.clone();
        Ok(level.reloadable(loader.files, move || Self::load(&path)))
    }

    /// Says that the level so far has been read from `files`, for a format of your own. [`World::reload_level`] then
    /// calls `load`, as the window does when one of them changes, and repeats whatever is added after this call.
    pub fn reloadable(
        mut self,
        files: impl IntoIterator<Item = PathBuf>,
        load: impl Fn() -> Result<Self, Error> + Send + Sync + 'static,
    ) -> Self {
        self.source = Some(Source {
            files: files.into_iter().collect(),
            load: std::sync::Arc::new(load),
            file_actor_count: self.actors.len(),
            mode_is_from_file: true,
            added_archetypes: Archetypes::new(),
            is_reloaded: false,
        });
        self
    }

    /// As [`load`](Self::load), from text such as `include_str!` gives. It cannot include files. `name` stands
    /// for the file's.
    ///
    /// # Errors
    /// As [`load`](Self::load).
    pub fn load_from_str(name: &str, text: &str) -> Result<Self, Error> {
        Self::load_from_str_with(name, text, &Archetypes::new())
    }

    /// As [`load_from_str`](Self::load_from_str), with archetypes that the text may use.
    ///
    /// # Errors
    /// As [`load`](Self::load).
    pub fn load_from_str_with(
        name: &str,
        text: &str,
        archetypes: &Archetypes,
    ) -> Result<Self, Error> {
        let mut loader = Loader { context: LoadContext::from(archetypes), ..Loader::default() };
        loader.level(name, &Document::parse(name, text)?, None)
    }
}

/// Files of archetypes.
impl Archetypes {
    /// Reads a file that has the format of a level file, but is called `Archetypes(..)` and has no name, mode or
    /// actors.
    ///
    /// # Errors
    /// As [`Level::load`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = &crate::fs::root::locate(path.as_ref());
        let mut loader = Loader::default();
        loader.load_archetypes(&LIBRARY, &file::read_asset(path, MAX_FILE_SIZE)?, Some(path))?;
        Ok(loader.context.archetypes)
    }

    /// As [`load`](Self::load), from text, which cannot include files. Errors call it `name`.
    ///
    /// # Errors
    /// As [`Level::load`].
    pub fn load_from_str(name: &str, text: &str) -> Result<Self, Error> {
        let mut loader = Loader::default();
        loader.load_archetypes(&LIBRARY, &Document::parse(name, text)?, None)?;
        Ok(loader.context.archetypes)
    }
}

/// The open level's file. These need the feature `serde`.
impl World {
    /// The file that the open level was loaded from, and those that it includes. It is empty for a level
    /// that was made in code.
    pub fn level_files(&self) -> &[PathBuf] {
        self.reload_info().map_or(&[], |reload_info| &reload_info.files)
    }

    /// Reads the open level's file again, adds what code had added to it, and [opens](Self::open) that.
    ///
    /// # Errors
    /// As [`Level::load`], if the level is not from a file, or if what code added is not `Clone`. Nothing
    /// changes then.
    pub fn reload_level(&mut self) -> Result<(), Error> {
        let not_a_file = || {
            Error::new(
                ErrorKind::InvalidArgument,
                format!("the level {:?} was not opened from a file", self.level_name()),
            )
        };
        let reload_info = self.reload_info().ok_or_else(not_a_file)?;
        let from_file = (reload_info.load)()?;
        let level = reload_info.reapply_additions(from_file)?;
        self.open(level);
        Ok(())
    }
}

/// Loads one file and, recursively, the files that it includes.
#[derive(Default)]
struct Loader {
    context: LoadContext,
    /// Every file that has been read, starting with the outermost. A host watches these for changes.
    files: Vec<PathBuf>,
    /// The canonical paths of the files that are being read, outermost first. Including one of them is a cycle.
    open: Vec<PathBuf>,
    /// The canonical paths of the files that are finished. Including one of them again does nothing.
    done: BTreeSet<PathBuf>,
}

fn canonical(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| crate::fs::root::normalized(path).into())
}

/// Reads a level's name, game mode and actors. `name` is used if the file gives none.
fn read_level<'d>(
    name: &str,
    file: Fields<'d>,
    reader: &mut EntryReader<'_, 'd>,
) -> Result<Level, FormatError> {
    let mut level = Level::new(file.get("name").map_or(Ok(name.to_owned()), Node::read)?);
    if let Some(node) = file.get("mode") {
        let mode = reader.actor(node)?;
        let declared = mode.to_spawn().map_err(|error| node.locate(error))?;
        if declared.info().phase != TickPhase::GameMode || !mode.children.is_empty() {
            return Err(node.error("`mode` takes an `#[actor(game_mode)]`, with no children"));
        }
        level.mode = Some(declared);
    }
    for node in file.list("actors")? {
        reader
            .spawnable_actor(node)?
            .append_spawn_entries(&mut level.actors)
            .map_err(|error| node.locate(error))?;
    }
    Ok(level)
}

impl Loader {
    fn level(
        &mut self,
        name: &str,
        document: &Document,
        path: Option<&Path>,
    ) -> Result<Level, Error> {
        let file = self.load_archetypes(&LEVEL, document, path)?;
        let level = read_level(name, file, &mut EntryReader::new(&mut self.context))
            .map_err(|error| document.error(error))?;
        Ok(level.archetypes(std::mem::take(&mut self.context.archetypes)))
    }

    /// Checks a file's header, loads the files that it includes, and defines its own archetypes. Returns the file's
    /// fields. `path` is `None` for text that is not from a file.
    fn load_archetypes<'d>(
        &mut self,
        format: &Format,
        document: &'d Document,
        path: Option<&Path>,
    ) -> Result<Fields<'d>, Error> {
        let in_file = |error| document.error(error);
        let file = format.open(document).map_err(in_file)?;
        self.context.add_budget(document.size());
        if let Some(path) = path {
            self.files.push(path.to_owned());
            self.open.push(canonical(path));
        }
        for node in file.list("include").map_err(in_file)? {
            if let Some((path, included)) = self.read_include(node, path).map_err(in_file)? {
                self.load_archetypes(&LIBRARY, &included, Some(&path))?;
            }
        }
        if let Some(finished) = self.open.pop() {
            self.done.insert(finished);
        }
        if let Some(definitions) = file.get("archetypes") {
            EntryReader::new(&mut self.context).define_all(definitions).map_err(in_file)?;
        }
        Ok(file)
    }

    /// Parses the file that an `include` entry names, relative to the file `from`. Returns `None` if that file has been
    /// loaded already.
    fn read_include(
        &self,
        node: Node<'_>,
        from: Option<&Path>,
    ) -> Result<Option<(PathBuf, Document)>, FormatError> {
        let from = from.ok_or_else(|| node.error("only a file can include another"))?;
        // Backslashes are converted, so that a file that was written on Windows opens anywhere.
        let path = from.with_file_name("").join(node.read::<String>()?.replace('\\', "/"));
        let identity = canonical(&path);
        if self.open.contains(&identity) {
            return Err(node.error("files include each other in a loop"));
        }
        if self.open.len() > MAX_INCLUDE_DEPTH {
            return Err(node.error(format_args!(
                "files include each other more than {MAX_INCLUDE_DEPTH} deep"
            )));
        }
        if self.done.contains(&identity) {
            return Ok(None);
        }
        let document = file::read_asset(&path, MAX_FILE_SIZE).map_err(|error| node.error(error))?;
        Ok(Some((path, document)))
    }
}
