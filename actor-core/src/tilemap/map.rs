//! [`Map`]: an editor's file, and the level that it gives.

use std::collections::HashSet;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::component::{Terrain, TileMap};
use super::layout::Layout;
use super::object;
use super::source::Source;
use super::state::State;
use super::tileset::Tileset;
use crate::{Archetypes, Asset, Error, Level, Rect};

/// A map from Tiled or a project from LDtk, or one area of that. It needs the feature `tiled` or `ldtk`.
///
/// Its [`level`](Self::level) has an actor for each object, and a [`Terrain`] with the tiles. An object's class names an
/// actor type or an archetype, and its properties set fields as a level file's do. A reference to another object becomes
/// a handle.
///
/// ```no_run
/// # use actor_core::{Map, prelude::*};
/// let mut game = Game::new(Map::load("meadow.tmx")?.level()?)?;
///
/// // The levels of an LDtk project are its areas, and each is where the editor's world has it.
/// let cave = Map::load("world.ldtk")?.area("Cave")?;
/// game.world_mut().open(cave.level()?);
/// for neighbour in cave.neighbors() {
///     game.world_mut().stream_in(neighbour.level()?);
/// }
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
#[doc(alias = "tiled", alias = "ldtk", alias = "tmx")]
pub struct Map {
    source: Asset<Source>,
    /// The file as it was when this was made, and its revision then.
    file: Arc<Source>,
    revision: u32,
    /// The position of one area, or `None` for all.
    part: Option<usize>,
}

impl Map {
    /// Reads a `.tmx` or `.ldtk` file under the [root](crate::assets!), with the files that it names. They are read once,
    /// and again when they change.
    ///
    /// # Errors
    /// If a file cannot be read, has a mistake, is past a limit, or uses something that is not supported. The error says
    /// where, and what to do in the editor.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let source = Asset::load(path)?;
        Ok(Self { source, file: source.get()?, revision: source.revision(), part: None })
    }

    fn layouts(&self) -> &[Arc<Layout>] {
        self.part.map_or(&self.file.0, |part| &self.file.0[part..=part])
    }

    fn with_part(&self, part: usize) -> Self {
        Self { part: Some(part), ..self.clone() }
    }

    /// The name of the area, or else that of the file without its extension.
    pub fn name(&self) -> &str {
        let part = self.part.map(|part| &*self.file.0[part].part).filter(|name| !name.is_empty());
        part.or_else(|| Path::new(self.source.name()).file_stem()?.to_str()).unwrap_or_default()
    }

    /// Each area of the file: the levels of an LDtk project, or the whole of a Tiled map.
    pub fn areas(&self) -> Vec<Self> {
        (0..self.file.0.len()).map(|part| self.with_part(part)).collect()
    }

    /// The level of an LDtk project that has this name.
    ///
    /// # Errors
    /// If there is none.
    pub fn area(&self, name: &str) -> Result<Self, Error> {
        let layout = self.file.part(self.source.name(), name)?;
        Ok(self.with_part(
            self.file.0.iter().position(|it| Arc::ptr_eq(it, layout)).unwrap_or_default(),
        ))
    }

    /// The areas that touch this one in LDtk's world. The whole file has none.
    pub fn neighbors(&self) -> Vec<Self> {
        let positions = self.part.iter().flat_map(|&part| &self.file.0[part].neighbours);
        positions.map(|&part| self.with_part(part)).collect()
    }

    /// Its rectangle in the world.
    pub fn bounds(&self) -> Rect {
        self.layouts()
            .iter()
            .map(|layout| layout.bounds)
            .reduce(|all, one| all.union(&one))
            .unwrap_or_default()
    }

    /// The tiles of each of its areas, without the objects.
    pub fn tile_maps(&self) -> Vec<TileMap> {
        self.layouts()
            .iter()
            .map(|layout| TileMap::of(self.source, self.revision, State::new(Arc::clone(layout))))
            .collect()
    }

    /// A level with its objects and tiles. The window starts it again when a file changes.
    ///
    /// # Errors
    /// If an object has a mistake. The error names the file, the object, and for an unknown name the nearest known one.
    pub fn level(&self) -> Result<Level, Error> {
        self.level_with(&Archetypes::new())
    }

    /// As [`level`](Self::level), with archetypes that the objects' classes may name.
    ///
    /// # Errors
    /// As [`level`](Self::level).
    pub fn level_with(&self, archetypes: &Archetypes) -> Result<Level, Error> {
        let objects = Vec::from_iter(self.layouts().iter().flat_map(|layout| &layout.objects));
        let everywhere = std::cell::LazyCell::new(|| -> HashSet<&str> {
            self.file
                .0
                .iter()
                .flat_map(|layout| &layout.objects)
                .map(|object| &*object.id)
                .collect()
        });
        let entries = object::entries(&objects, &|id| everywhere.contains(id))?;
        let level = Level::from_entries(self.name(), &entries, archetypes)?;
        let (source, archetypes) = (self.source, archetypes.clone());
        let part = self.part.map(|part| self.file.0[part].part.clone());
        let read_again = move || {
            source.reload()?;
            let whole = Self::load(source.name())?;
            part.as_ref()
                .map_or(Ok(whole.clone()), |part| whole.area(part))?
                .level_with(&archetypes)
        };
        Ok(level
            .actors(self.tile_maps().into_iter().map(Terrain::new))
            .reloadable(source.files(), read_again))
    }

    /// Frees the tiles and the [images](crate::Image::release) of the whole file. A [`TileMap`] that is still in play has them
    /// read again.
    pub fn release(self) {
        // All the parts have the same tileset.
        if let Some(Tileset { tiles, made_images, .. }) =
            self.file.0.first().map(|layout| &*layout.tileset)
        {
            let mut images = Vec::from_iter(tiles.iter().filter_map(|tile| Some(tile.picture?.0)));
            images.dedup();
            images
                .into_iter()
                .filter(|image| !made_images.contains(image))
                .for_each(crate::Image::release);
        }
        self.source.release();
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Map")
            .field("file", &self.source.name())
            .field("name", &self.name())
            .finish_non_exhaustive()
    }
}
