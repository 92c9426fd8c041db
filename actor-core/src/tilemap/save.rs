//! A map's changes as a file holds them. They name their layers, so they carry over to a layout that has been edited.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::layout::{Layout, MapLayer};
use super::state::State;
use super::tile::{MapCell, Tile};
use super::tileset::{TileData, Tileset, property};

/// What differs in one layer.
#[derive(Serialize, Deserialize)]
pub(super) struct LayerChanges {
    name: String,
    /// How many layers before it have the same name.
    #[serde(default)]
    namesakes: usize,
    style: Option<MapLayer>,
    #[serde(default)]
    cells: Vec<(i32, i32, Option<Tile>)>,
    /// The id and the name of each of their tiles that has a class. It is found by that if its id has changed.
    #[serde(default)]
    names: Vec<(u32, String)>,
}

/// A tile's class, with the value that tells apart the unnamed ones of an IntGrid.
fn name_of(tile: &TileData) -> Option<String> {
    let value = property(&tile.properties, "value").filter(|_| tile.picture.is_none());
    (!tile.class.is_empty())
        .then(|| value.map_or(tile.class.clone(), |value| format!("{} {value}", tile.class)))
}

/// The new id of each named tile that no longer has its old one.
fn moved_ids(tileset: &Tileset, names: &[(u32, String)]) -> BTreeMap<u32, u32> {
    let has_moved = |(id, name): &&(u32, String)| {
        tileset.tiles.get(*id as usize).and_then(name_of).as_ref() != Some(name)
    };
    let mut ids = BTreeMap::new();
    if names.iter().any(|it| has_moved(&it)) {
        ids.extend(
            (0..tileset.tiles.len() as u32)
                .zip(&tileset.tiles)
                .rev()
                .filter_map(|(id, tile)| Some((name_of(tile)?, id))),
        );
    }
    names.iter().filter(has_moved).filter_map(|(id, name)| Some((*id, *ids.get(name)?))).collect()
}

impl State {
    pub fn changes(&self) -> Vec<LayerChanges> {
        let mut all = Vec::new();
        for layer in self.layers() {
            let (name, style) =
                (&layer.base.name, Some(*layer.style).filter(|&it| it != layer.base.style));
            let cells = Vec::from_iter(
                layer.changes.iter(&layer.base.cells).map(|(at, tile)| (at.x, at.y, tile)),
            );
            if style.is_some() || !cells.is_empty() {
                let namesakes =
                    self.layout.layers[..layer.index].iter().filter(|it| it.name == *name).count();
                let ids =
                    BTreeSet::from_iter(cells.iter().filter_map(|(.., tile)| tile.map(Tile::id)));
                let names = ids
                    .into_iter()
                    .filter_map(|id| {
                        Some((id, name_of(self.layout.tileset.tiles.get(id as usize)?)?))
                    })
                    .collect();
                all.push(LayerChanges { name: name.clone(), namesakes, style, cells, names });
            }
        }
        all
    }

    /// Makes changes again on a layout. Those for which it no longer has the layer or the tile are left out, with a
    /// warning about the map `name`.
    pub fn with_changes(layout: Arc<Layout>, changes: Vec<LayerChanges>, name: &str) -> Self {
        let mut state = Self::new(layout);
        for LayerChanges { name: layer_name, namesakes, style, cells, names } in changes {
            let Some(index) = state
                .layers()
                .filter(|it| it.base.name == layer_name)
                .nth(namesakes)
                .map(|it| it.index)
            else {
                log::warn!(
                    "{name} no longer has the layer {layer_name:?}, so the changes to it are left out"
                );
                continue;
            };
            state.styles[index] = style.unwrap_or(state.styles[index]);
            let moved = moved_ids(&state.layout.tileset, &names);
            let mut first_error = None;
            for (x, y, tile) in cells {
                let cell = MapCell::new(index, x, y);
                let tile =
                    tile.map(|tile| moved.get(&tile.id()).map_or(tile, |&id| tile.with_id(id)));
                match state.check(cell, tile) {
                    Ok(()) => state.set(cell, tile),
                    Err(error) => _ = first_error.get_or_insert(error),
                }
            }
            if let Some(error) = first_error {
                log::warn!("some changes to {name} are left out: {error}");
            }
        }
        state
    }
}
