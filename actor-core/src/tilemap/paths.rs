//! Paths over a map's cells.
//!
//! The pathfinder knows only a square lattice. Isometric cells are one already. Staggered and hexagonal ones become one in
//! axial coordinates, whose axes run along the two diagonals.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use super::component::TileMap;
use super::grid::GridKind;
use super::layout::Layer;
use super::outline::{Group, around};
use super::tile::{MAX_COORDINATE, MapCell};
use crate::glam::IVec2;
use crate::{Compound, Moves, Pathfinder, Rect, Vec2};

/// Paths. These need the feature `navigation`.
impl TileMap {
    /// The cheapest way between two points over the cells of a layer, as the middles of the cells to head for in turn. On
    /// a hexagonal grid it makes [`Moves::Hexagonal`], whatever the pathfinder says. It is `None` if there is no way,
    /// or no such layer.
    ///
    /// `cost` is as for [`Pathfinder::find`], and is usually [`path_cost`](Self::path_cost).
    ///
    /// ```
    /// # use actor_core::{MapCell, Pathfinder, Tile, TileMap, Tileset, prelude::*};
    /// # let image = Image::from_rgba("maze tiles", 32, 16, &[255; 32 * 16 * 4])?;
    /// let mut map = TileMap::new("maze", &Tileset::new(image, 16, 16).solid([1], "wall"), &["floor"]);
    /// for (y, row) in (0..).zip([[0, 1, 0], [0, 0, 0]]) {
    ///     for (x, id) in (0..).zip(row) {
    ///         map.set(MapCell::new(0, x, y), Some(Tile::new(id)))?;
    ///     }
    /// }
    /// let path = map.find_path(Pathfinder::new(), 0, vec2(8.0, 8.0), vec2(40.0, 8.0), |cell| map.path_cost(cell, &["wall"]));
    /// assert_eq!(path.unwrap(), [vec2(8.0, 24.0), vec2(40.0, 24.0), vec2(40.0, 8.0)]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn find_path(
        &self,
        pathfinder: Pathfinder,
        layer: usize,
        from: Vec2,
        to: Vec2,
        mut cost: impl FnMut(MapCell) -> Option<u32>,
    ) -> Option<Vec<Vec2>> {
        let grid =
            self.state.layer(layer).filter(|_| from.is_finite() && to.is_finite())?.base.grid;
        let stagger =
            if let GridKind::Staggered(stagger) = grid.kind { Some(stagger) } else { None };
        let to_lattice = |point: Vec2| {
            let limit = IVec2::splat(MAX_COORDINATE);
            let cell = Some(self.cell_at(layer, point).xy())
                .filter(|&it| it == it.clamp(-limit, limit))?;
            let Some(stagger) = stagger else { return Some(cell) };
            let IVec2 { x, y } = stagger.swap_cell(cell);
            let halves = 2 * x + stagger.shift(y) - stagger.shift(0);
            Some(IVec2::new(y + halves, y - halves) / 2)
        };
        let to_cell = |at: IVec2| {
            let cell = stagger.map_or(at, |stagger| {
                let y = at.x + at.y;
                stagger.swap_cell(IVec2::new(
                    (at.x - at.y - stagger.shift(y) + stagger.shift(0)) / 2,
                    y,
                ))
            });
            MapCell::new(layer, cell.x, cell.y)
        };
        let pathfinder =
            if grid.is_hexagonal() { pathfinder.moves(Moves::Hexagonal) } else { pathfinder };
        let path = pathfinder.find(to_lattice(from)?, to_lattice(to)?, |at| cost(to_cell(at)))?;
        Some(path.into_iter().map(|at| self.cell_bounds(to_cell(at)).center()).collect())
    }

    /// What it costs to cross a cell: the highest property `cost` among the tiles at its middle in any layer, or else 1.
    ///
    /// It is `None` if a collision shape on one of the channels `blocked_by` reaches into the cell, or if the cell is
    /// outside the size that the editor gives the map and no layer has a tile there.
    pub fn path_cost(&self, cell: MapCell, blocked_by: &[&str]) -> Option<u32> {
        let (&Layer { grid, size, .. }, bounds) =
            (self.state.layer(cell.layer)?.base, self.cell_bounds(cell));
        let center = bounds.center();
        let mut cost =
            ((0..size.x).contains(&cell.x) && (0..size.y).contains(&cell.y)).then_some(1);
        for layer in self.state.layers().filter(|layer| layer.style.parallax == Vec2::ONE) {
            if let Some(tile) = layer.get(layer.base.grid.cell_at(center - layer.style.offset)) {
                let own = self
                    .tile_property(tile, "cost")
                    .and_then(|text| text.trim().parse::<f32>().ok());
                cost = cost.max(Some(own.map_or(1, |own| own.round() as u32).max(1)));
            }
        }
        // The cell is shrunk a little, so that its neighbours' shapes do not count.
        let inner: smallvec::SmallVec<[Vec2; 6]> =
            grid.outline().iter().map(|&it| (bounds.min + it).lerp(center, 0.125)).collect();
        let (area, mut is_blocked) = (around(inner.iter().copied()), false);
        for channel in blocked_by {
            if cfg!(debug_assertions) {
                self.warn_of_typo(channel);
            }
            for is_one_way in [false, true] {
                self.state.for_each_piece(
                    Group::new(channel, is_one_way).0,
                    area,
                    &mut |_, corners, radius| {
                        is_blocked = is_blocked || may_overlap(&inner, area, corners, radius);
                    },
                );
            }
        }
        cost.filter(|_| !is_blocked)
    }

    /// Warns, once in a process, of a channel that the map lacks and that is one slip away from one that it has.
    fn warn_of_typo(&self, channel: &str) {
        static SEEN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
        let mut known = self.state.layout.tileset.channels.values();
        if known.clone().any(|it| it == channel) {
            return;
        }
        let mut seen = SEEN.lock().unwrap_or_else(PoisonError::into_inner);
        let is_near =
            |it: &&String| strsim::osa_distance(&it.to_lowercase(), &channel.to_lowercase()) <= 1;
        if !seen.contains(channel)
            && seen.insert(channel.to_owned())
            && let Some(nearest) = known.find(is_near)
        {
            log::warn!(
                "a path is blocked by the channel {channel:?} but no tile is on it; the nearest is {nearest:?}"
            );
        }
    }
}

/// The separating axis test of a cell's outline, whose box is `area`, and a piece. A piece's rounded corners count as sharp.
fn may_overlap(cell: &[Vec2], area: Rect, piece: &[Vec2], radius: f32) -> bool {
    let extent = |corners: &[Vec2], axis: Vec2| {
        corners
            .iter()
            .map(|it| it.dot(axis))
            .fold((f32::MAX, f32::MIN), |(min, max), it| (min.min(it), max.max(it)))
    };
    let separates = |(&from, &to): (&Vec2, &Vec2)| {
        let axis = (to - from).perp();
        let (ours, theirs, margin) =
            (extent(cell, axis), extent(piece, axis), radius * axis.length());
        ours.0 > theirs.1 + margin || ours.1 < theirs.0 - margin
    };
    let has_separating_edge =
        |corners: &[Vec2]| corners.iter().zip(corners.iter().cycle().skip(1)).any(separates);
    around(piece.iter().copied()).grown(radius).meets(&area)
        && !has_separating_edge(cell)
        && !has_separating_edge(piece)
}
