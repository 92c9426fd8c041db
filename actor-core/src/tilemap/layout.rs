//! A map as it was loaded. It never changes, so every world and snapshot shares it.

use std::sync::Arc;

use super::chunks::Chunks;
use super::grid::Grid;
use super::object::Object;
use super::outline::{Group, NOWHERE, around, corners, shifted};
use super::scenery::Scenery;
use super::tile::Tile;
use super::tileset::{Properties, TileData, Tileset};
use crate::glam::IVec2;
use crate::{BlendMode, Color, Rect, Vec2};

/// How one layer of a [`TileMap`](crate::TileMap) is placed and drawn. It needs the feature `tilemap`.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct MapLayer {
    /// Whether it is drawn. It collides either way.
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f32,
    /// What its pixels are multiplied by.
    pub color: Color,
    /// How it is combined with what is under it.
    pub blend: BlendMode,
    /// Moves it, with its collision shapes.
    pub offset: Vec2,
    /// How fast it scrolls: 1 with the world, and 0 not at all. Unless that is 1 on both axes, it does not collide.
    pub parallax: Vec2,
    /// As a sprite's `layer`.
    pub draw_layer: i32,
    /// Whether each tile is [sorted](crate::Canvas::set_y_sort) among the sprites, by the bottom of its cell.
    pub y_sort: bool,
}

impl Default for MapLayer {
    fn default() -> Self {
        Self {
            visible: true,
            opacity: 1.0,
            color: Color::WHITE,
            blend: BlendMode::Alpha,
            offset: Vec2::ZERO,
            parallax: Vec2::ONE,
            draw_layer: 0,
            y_sort: false,
        }
    }
}

pub(super) struct Layer {
    pub name: String,
    pub style: MapLayer,
    pub grid: Grid,
    pub cells: Chunks,
    /// The columns and rows that the editor gives it. An infinite layer has none.
    pub size: IVec2,
    /// Whether its scenery has the pictures of its cells, so that a cell is drawn only once it has been changed.
    pub is_drawn_as_scenery: bool,
    pub scenery: Scenery,
    /// The axes on which its scenery, which is then one image, repeats.
    pub repeats: [bool; 2],
    /// The group in which the tiles that have no collision of their own fill their cells.
    pub fills: Option<Group>,
    /// `Layout::finish` works it out.
    pub reach: Reach,
}

/// How far a layer's tiles reach. It lets a search look at few cells, and may be larger than it need be.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reach {
    /// The rectangles around the pictures and the collision shapes of the tiles in use, from the corner of their cell.
    pub drawn: Rect,
    pub solid: Rect,
    /// The rectangle around the corners of the cells in use.
    pub corners: Rect,
    /// The rectangle around the collision shapes of the scenery.
    pub scenery: Rect,
    /// A Bloom filter of the groups in use.
    pub groups: u64,
}

impl Layer {
    pub fn new(name: &str, style: MapLayer, grid: Grid) -> Self {
        Self {
            name: name.to_owned(),
            style,
            grid,
            cells: Chunks::default(),
            size: IVec2::ZERO,
            is_drawn_as_scenery: false,
            scenery: Scenery::default(),
            repeats: [false; 2],
            fills: None,
            reach: Reach {
                drawn: NOWHERE,
                solid: NOWHERE,
                corners: NOWHERE,
                scenery: NOWHERE,
                groups: 0,
            },
        }
    }

    /// Where the middle of a tile's picture is, from the corner of its cell. It stands on the cell's bottom left corner.
    #[inline]
    pub fn center_of(&self, tile: Tile, data: &TileData) -> Vec2 {
        let (_, steps) = tile.orientation(self.grid.is_hexagonal());
        let size = if steps == 3 { Vec2::new(data.size.y, data.size.x) } else { data.size };
        data.offset + Vec2::new(size.x / 2.0, self.grid.cell.y - size.y / 2.0)
    }

    /// The group in which a tile fills its cell.
    #[inline]
    pub fn filled_by(&self, data: &TileData) -> Option<Group> {
        data.fills.or(self.fills).filter(|_| data.outlines.is_empty())
    }

    /// Grows `reach` for a tile that is in use.
    pub fn include(&self, reach: &mut Reach, tile: Tile, tileset: &Tileset) {
        let Some(data) = tileset.get(tile) else { return };
        let (center, matrix) = (self.center_of(tile, data), tile.matrix(self.grid.is_hexagonal()));
        let place = |corner: Vec2| center + matrix * corner;
        reach.drawn = reach
            .drawn
            .union(&around(corners(Rect::from_center_size(Vec2::ZERO, data.size)).map(place)));
        for outline in &data.outlines {
            reach.solid = reach
                .solid
                .union(&around(outline.corners.iter().copied().map(place)).grown(outline.radius));
            reach.groups |= outline.group.bit();
        }
        if let Some(group) = self.filled_by(data) {
            reach.solid = reach.solid.union(&Rect { min: Vec2::ZERO, max: self.grid.cell });
            reach.groups |= group.bit();
        }
    }

    /// Grows `reach` for cells that are in use.
    pub fn include_cells(&self, reach: &mut Reach, cells: [IVec2; 2]) {
        reach.corners = reach.corners.union(&self.grid.corner_bounds(cells));
    }

    fn measure(&self, tileset: &Tileset) -> Reach {
        let mut reach = self.reach;
        // For each id, a bit for each way of flipping it that has been seen. It grows only as far as the ids in use.
        let mut seen = Vec::<u16>::new();
        for (cells, tiles) in self.cells.iter() {
            self.include_cells(&mut reach, cells);
            for &tile in tiles.iter().flatten() {
                let (id, bit) = (tile.id() as usize, 1 << tile.flags());
                if seen.len() <= id {
                    seen.resize(id + 1, 0);
                }
                if seen[id] & bit == 0 {
                    seen[id] |= bit;
                    self.include(&mut reach, tile, tileset);
                }
            }
        }
        for item in self.scenery.items() {
            reach.scenery = reach.scenery.union(&item.outline_bounds());
            reach.groups |= item.outlines.iter().fold(0, |all, outline| all | outline.group.bit());
        }
        reach
    }
}

/// One map of a file: a Tiled map, or a level of an LDtk project.
#[derive(Default)]
pub(super) struct Layout {
    /// Its name among the areas of its file. It is empty where a file has only one.
    pub part: String,
    pub tileset: Arc<Tileset>,
    /// From the back.
    pub layers: Vec<Layer>,
    /// It has no area if the map is empty.
    pub bounds: Rect,
    /// Where the camera is when parallax shifts no layer.
    pub parallax_origin: Vec2,
    pub background: Option<Color>,
    pub properties: Properties,
    pub objects: Vec<Object>,
    /// The positions in the file of the areas that touch it.
    pub neighbours: Vec<usize>,
}

impl Layout {
    /// Gives it its tiles, which must include all that its cells hold.
    pub fn finish(mut self, tileset: &Arc<Tileset>) -> Arc<Self> {
        for layer in &mut self.layers {
            layer.reach = layer.measure(tileset);
        }
        Arc::new(Self { tileset: Arc::clone(tileset), ..self })
    }
}

/// The rectangle around what may collide in a layer that is at `offset`.
pub(super) fn solid_bounds(reach: &Reach, offset: Vec2) -> Rect {
    let cells =
        Rect { min: reach.corners.min + reach.solid.min, max: reach.corners.max + reach.solid.max };
    shifted(cells.union(&reach.scenery), offset)
}
