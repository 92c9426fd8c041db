//! [`TileMap`], and [`Terrain`], the actor that a map's level has it on.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::grid::Grid;
use super::layout::{Layer, Layout, MapLayer};
use super::outline::shifted;
use super::save::LayerChanges;
use super::source::Source;
use super::state::State;
use super::tile::{MAX_COORDINATE, MapCell, Tile};
use super::tileset::{Tileset, property};
use crate::glam::IVec2;
use crate::{
    Actor, Asset, Canvas, Collider, Color, Compound, CompoundSource, Created, Edited, Error,
    Geometry, Live, Loaded, Rect, Transform, Vec2, World, behavior, component,
};

/// Layers of tiles that are drawn and collide. It needs the feature `tilemap`, and with `tiled` or `ldtk`, `Map::load`
/// reads one from an editor's file.
///
/// Its size costs nothing in a frame: only what is in view is drawn, and only what is near a collider is tested. A clone
/// shares all that has not been changed, and a save holds the map's name and the cells that have.
///
/// It attaches one [`Collider`] to its actor for each channel that its tiles are on. Those are ordinary components, which
/// may be given answers or be switched off. Every point here is relative to the actor.
///
/// ```
/// use actor_core::{MapCell, Terrain, Tile, TileMap, Tileset, prelude::*};
///
/// # let image = Image::from_rgba("cave tiles", 32, 16, &[255; 32 * 16 * 4])?;
/// let tileset = Tileset::new(image.nearest(), 16, 16).solid([1], "wall").property(1, "hardness", 3);
/// let mut map = TileMap::new("cave", &tileset, &["rock"]);
/// for x in 0..100 {
///     map.set(MapCell::new(0, x, 5), Some(Tile::new(1)))?;
/// }
/// let mut game = Game::new(Level::new("cave").actor(Terrain::new(map)))?;
///
/// let world = game.world_mut();
/// let hit = world.raycast(vec2(40.0, 0.0), Vec2::Y, 500.0, "wall").unwrap();
/// assert_eq!(hit.cell(), Some(MapCell::new(0, 2, 5)));
///
/// world.component_mut::<TileMap>(hit.actor).unwrap().set(hit.cell().unwrap(), None)?;
/// assert!(world.raycast(vec2(40.0, 0.0), Vec2::Y, 500.0, "wall").is_none());
/// # Ok::<(), Error>(())
/// ```
#[component(unique, implements(CompoundSource), tick_when_paused)]
#[derive(Clone)]
#[must_use]
pub struct TileMap {
    /// Whether it also draws what only the editor shows: the objects that a level turns into actors, and the colours of
    /// an IntGrid layer that has no tiles.
    pub is_preview: bool,
    source: Asset<Source>,
    /// The source's revision when the layout was read.
    revision: u32,
    pub(super) state: Arc<State>,
}

/// An actor that is only a [`TileMap`]. It needs the feature `tilemap`.
#[derive(Actor, Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Terrain {
    /// Where the map is.
    pub transform: Transform,
    /// The map.
    #[component]
    pub map: TileMap,
}

impl Terrain {
    /// A map at the origin.
    pub fn new(map: TileMap) -> Self {
        Self { transform: Transform::IDENTITY, map }
    }
}

/// A map with no layers.
impl Default for TileMap {
    fn default() -> Self {
        Self::new("", &Tileset::default(), &[])
    }
}

impl TileMap {
    /// An empty map on a grid of the size of the tiles. Its layers are listed from the back, and lie under the sprites.
    ///
    /// The tileset and the layers are kept under `name`, as an [`Image`](crate::Image) is, and the first call for a name
    /// decides them. A save can be loaded once that call has been made.
    pub fn new(name: &str, tileset: &Tileset, layers: &[&str]) -> Self {
        let layout = || {
            let grid = Grid::orthogonal(tileset.tiles.first().map_or(Vec2::ONE, |tile| tile.size));
            let layer = |(name, layer): (&&str, i32)| {
                Layer::new(name, MapLayer { draw_layer: layer, ..MapLayer::default() }, grid)
            };
            let layers = layers.iter().zip(-(layers.len() as i32)..).map(layer).collect();
            Layout { layers, ..Layout::default() }.finish(&Arc::new(tileset.clone()))
        };
        let source = Asset::get_or_insert_with(name, || Source(vec![layout()]));
        let known = source.get().ok().and_then(|source| source.0.first().cloned());
        Self::of(source, source.revision(), State::new(known.unwrap_or_else(layout)))
    }

    pub(super) fn of(source: Asset<Source>, revision: u32, state: State) -> Self {
        Self { is_preview: false, source, revision, state: Arc::new(state) }
    }

    /// What a cell holds.
    pub fn get(&self, cell: MapCell) -> Option<Tile> {
        self.state.layer(cell.layer)?.get(cell.xy())
    }

    /// Changes a cell, which may be outside the map's bounds. Queries see it at once. In a layer from LDtk, this also takes
    /// away the tiles that its rules or stacking had put there.
    ///
    /// # Errors
    /// If the map has no such layer or tile, or a coordinate is further than 1,048,576 from zero.
    pub fn set(&mut self, cell: MapCell, tile: Option<Tile>) -> Result<(), Error> {
        self.state.check(cell, tile)?;
        if self.get(cell) != tile {
            Arc::make_mut(&mut self.state).set(cell, tile);
        }
        Ok(())
    }

    /// Each cell of a layer that has a tile, row by row.
    pub fn tiles(&self, layer: usize) -> Vec<(MapCell, Tile)> {
        let mut tiles = Vec::new();
        if let Some(view) = self.state.layer(layer) {
            let all = [-MAX_COORDINATE, MAX_COORDINATE].map(IVec2::splat);
            view.changes.for_each_tile(&view.base.cells, all, |at, tile| {
                tiles.push((MapCell::new(layer, at.x, at.y), tile))
            });
        }
        tiles.sort_unstable_by_key(|(cell, _)| (cell.y, cell.x));
        tiles
    }

    /// The cell of a layer that has a point. Parallax is not counted. It is (0, 0) if there is no such layer.
    pub fn cell_at(&self, layer: usize, point: Vec2) -> MapCell {
        let at = self
            .state
            .layer(layer)
            .map(|it| it.base.grid.cell_at(point - it.style.offset))
            .unwrap_or_default();
        MapCell::new(layer, at.x, at.y)
    }

    /// The rectangle around a cell. It has no size if there is no such layer.
    pub fn cell_bounds(&self, cell: MapCell) -> Rect {
        let Some(layer) = self.state.layer(cell.layer) else { return Rect::default() };
        let min = layer.base.grid.corner(cell.xy()) + layer.style.offset;
        Rect { min, max: min + layer.base.grid.cell }
    }

    /// The map's rectangle as the editor has it, grown to hold the cells that have been set.
    pub fn bounds(&self) -> Rect {
        let layout = Some(self.state.layout.bounds).filter(|bounds| bounds.size() != Vec2::ZERO);
        let set = self.state.layers().flat_map(|layer| {
            let cells = layer.changes.iter(&layer.base.cells).filter(|(_, tile)| tile.is_some());
            cells.map(move |(cell, _)| {
                shifted(layer.base.grid.bounds([cell; 2]), layer.style.offset)
            })
        });
        layout.into_iter().chain(set).reduce(|all, one| all.union(&one)).unwrap_or_default()
    }

    /// The position of the first layer of this name. In Tiled, groups are no layers, and add nothing to the names.
    pub fn find_layer(&self, name: &str) -> Option<usize> {
        self.state.layout.layers.iter().position(|layer| layer.name == name)
    }

    /// The name of the layer at a position.
    pub fn layer_name(&self, layer: usize) -> Option<&str> {
        Some(&self.state.layout.layers.get(layer)?.name)
    }

    /// The layers, from the back.
    pub fn layers(&self) -> &[MapLayer] {
        &self.state.styles
    }

    /// The layers, to fade, hide or move one.
    pub fn layers_mut(&mut self) -> &mut [MapLayer] {
        &mut Arc::make_mut(&mut self.state).styles
    }

    /// The first tile of a class. In LDtk, an IntGrid value is a tile whose class is its name.
    pub fn find_tile(&self, class: &str) -> Option<Tile> {
        Some(Tile::new(
            self.state.layout.tileset.tiles.iter().position(|tile| tile.class == class)? as u32,
        ))
    }

    /// A tile's class, which is empty if it has none.
    pub fn tile_class(&self, tile: Tile) -> &str {
        self.state.layout.tileset.get(tile).map_or("", |tile| &tile.class)
    }

    /// A tile's property, as text to `parse`. A colour is `#rrggbbaa`.
    pub fn tile_property(&self, tile: Tile, name: &str) -> Option<&str> {
        property(&self.state.layout.tileset.get(tile)?.properties, name)
    }

    /// A property of the map itself.
    pub fn property(&self, name: &str) -> Option<&str> {
        property(&self.state.layout.properties, name)
    }

    /// The colour that the editor shows behind it, for [`Camera::background`](crate::Camera::background).
    pub fn background(&self) -> Option<Color> {
        self.state.layout.background
    }

    /// Attaches a collider for each group of pieces that has none yet.
    fn attach_colliders(this: &mut Live<'_, Self>) -> Result<(), Error> {
        let (id, tileset) = (this.id(), Arc::clone(&this.state.layout.tileset));
        for (group, channel) in &tileset.channels {
            let shape = Geometry::compound(group.0);
            if this.world.components::<Collider>(id).all(|(_, collider)| collider.shape != shape) {
                this.world.attach(id, Collider::new(shape).channel(channel.as_str()))?;
            }
        }
        Ok(())
    }
}

#[behavior]
impl TileMap {
    fn on_created(this: &mut Live<'_, Self>, _: Created) -> Result<(), Error> {
        Self::attach_colliders(this)
    }

    /// The file may have gained a channel since the save was made.
    fn on_loaded(this: &mut Live<'_, Self>, _: Loaded) -> Result<(), Error> {
        Self::attach_colliders(this)
    }

    fn on_edited(this: &mut Live<'_, Self>, _: Edited) -> Result<(), Error> {
        Self::attach_colliders(this)
    }

    /// Follows the file when that is reloaded.
    fn tick(this: &mut Live<'_, Self>) -> Result<(), Error> {
        let source = this.source;
        if source.revision() == this.revision {
            return Ok(());
        }
        let layouts = source.get();
        this.revision = source.revision();
        let layout = Arc::clone(layouts?.part(source.name(), &this.state.layout.part)?);
        this.state = Arc::new(State::with_changes(layout, this.state.changes(), source.name()));
        Self::attach_colliders(this)
    }

    fn draw(&self, canvas: &mut Canvas, world: &World) {
        super::draw::draw(&self.state, self.is_preview, world, canvas);
    }
}

impl CompoundSource for TileMap {
    fn compound(&self) -> Arc<dyn Compound> {
        self.state.clone()
    }
}

impl fmt::Debug for TileMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, part) = (self.source.name(), &self.state.layout.part);
        f.debug_struct("TileMap").field("name", &name).field("part", part).finish_non_exhaustive()
    }
}

/// The form of a map in a file.
#[derive(Serialize, Deserialize)]
#[serde(rename = "TileMap")]
struct Written {
    name: Asset<Source>,
    #[serde(default)]
    part: String,
    #[serde(default)]
    changes: Vec<LayerChanges>,
    #[serde(default)]
    is_preview: bool,
}

impl Serialize for TileMap {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { is_preview, source, revision: _, ref state } = *self;
        Written {
            name: source,
            part: state.layout.part.clone(),
            changes: state.changes(),
            is_preview,
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for TileMap {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // A save may name the empty map before anything has asked for it.
        _ = Self::default();
        let Written { name: source, part, changes, is_preview } =
            Written::deserialize(deserializer)?;
        let layout = source.get().and_then(|layouts| layouts.part(source.name(), &part).cloned());
        let state =
            State::with_changes(layout.map_err(serde::de::Error::custom)?, changes, source.name());
        Ok(Self { is_preview, ..Self::of(source, source.revision(), state) })
    }
}
