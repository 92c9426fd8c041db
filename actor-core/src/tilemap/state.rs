//! A map during play: its layout, and what has been changed since.
//!
//! It is copied on writing. A copy shares the layout and the changed chunks, so its cost follows the number of those.

use std::sync::Arc;

use super::chunks::Changes;
use super::layout::{Layer, Layout, MapLayer, Reach};
use super::tile::{MAX_COORDINATE, MapCell, Tile};
use crate::glam::IVec2;
use crate::{Error, ErrorKind, Rect};

#[derive(Clone)]
pub(super) struct State {
    pub layout: Arc<Layout>,
    /// This and `edits` have an entry for each of the layout's layers.
    pub styles: Vec<MapLayer>,
    edits: Vec<(Changes, Reach)>,
}

/// One layer as it is now.
#[derive(Clone, Copy)]
pub(super) struct LayerView<'s> {
    pub index: usize,
    pub base: &'s Layer,
    pub style: &'s MapLayer,
    pub changes: &'s Changes,
    pub reach: &'s Reach,
}

impl LayerView<'_> {
    /// Visits the tiles that may touch `area`, if each is within `reach` of the corner of its cell.
    #[inline]
    pub fn for_each_reaching(&self, area: Rect, reach: Rect, visit: impl FnMut(IVec2, Tile)) {
        if reach.min.x <= reach.max.x {
            let cells = self
                .base
                .grid
                .corners_in(Rect { min: area.min - reach.max, max: area.max - reach.min });
            self.changes.for_each_tile(&self.base.cells, cells, visit);
        }
    }

    pub fn get(&self, cell: IVec2) -> Option<Tile> {
        self.changes.get(&self.base.cells, cell)
    }
}

impl State {
    pub fn new(layout: Arc<Layout>) -> Self {
        let styles = layout.layers.iter().map(|layer| layer.style).collect();
        let edits = layout.layers.iter().map(|layer| (Changes::default(), layer.reach)).collect();
        Self { layout, styles, edits }
    }

    pub fn layer(&self, index: usize) -> Option<LayerView<'_>> {
        let (changes, reach) = self.edits.get(index)?;
        Some(LayerView {
            index,
            base: &self.layout.layers[index],
            style: &self.styles[index],
            changes,
            reach,
        })
    }

    pub fn layers(&self) -> impl Iterator<Item = LayerView<'_>> {
        (0..self.edits.len()).filter_map(|index| self.layer(index))
    }

    pub fn check(&self, cell: MapCell, tile: Option<Tile>) -> Result<(), Error> {
        let cause = if cell.layer >= self.edits.len() {
            format!("the map has {} layers", self.edits.len())
        } else if cell.x.unsigned_abs().max(cell.y.unsigned_abs()) > MAX_COORDINATE as u32 {
            format!("a cell is at most {MAX_COORDINATE} from the origin")
        } else if tile.is_some_and(|tile| self.layout.tileset.get(tile).is_none()) {
            format!("the map has {} tiles", self.layout.tileset.tiles.len())
        } else {
            return Ok(());
        };
        Err(Error::new(
            ErrorKind::InvalidArgument,
            format!("cannot set {cell:?} to {tile:?}: {cause}"),
        ))
    }

    /// The caller has called `check`.
    pub fn set(&mut self, cell: MapCell, tile: Option<Tile>) {
        let (base, (changes, reach)) =
            (&self.layout.layers[cell.layer], &mut self.edits[cell.layer]);
        changes.set(&base.cells, cell.xy(), tile);
        if let Some(tile) = tile {
            base.include(reach, tile, &self.layout.tileset);
            base.include_cells(reach, [cell.xy(); 2]);
        }
    }
}
