//! A project's tilesets and IntGrid values, gathered into one table of tiles.

use std::collections::HashMap;

use super::schema::{Definitions, TilesetDefinition, TilesetRect};
use crate::tilemap::import::limits::Limits;
use crate::tilemap::tile::Tile;
use crate::tilemap::tileset::{TileData, Tileset};
use crate::{AssetFiles, Image, Rect, Vec2};

struct Member {
    first_id: u32,
    count: u32,
    /// A tileset that cannot be drawn is an error only if a layer uses it.
    image: Result<Image, String>,
}

#[derive(Default)]
pub(super) struct Tilesets {
    pub table: Tileset,
    by_uid: HashMap<i64, Member>,
    /// The tile of each layer's IntGrid values.
    values: HashMap<(i64, u32), Tile>,
    pictures: HashMap<TilesetRect, Tile>,
}

impl Tilesets {
    pub fn read(
        path: &str,
        definitions: &Definitions,
        files: &mut AssetFiles,
        limits: &mut Limits,
    ) -> Result<Self, String> {
        let mut all = Self::default();
        for tileset in &definitions.tilesets {
            limits.tiles.spend((u64::from(tileset.columns) * u64::from(tileset.rows)).max(1))?;
            for tag in &tileset.enum_tags {
                limits.work.spend(
                    (tag.tile_ids.len() as u64)
                        .saturating_mul(tag.enum_value_id.len() as u64 + 128),
                )?;
            }
            let no_file =
                || "it has no image file of its own: choose a PNG file for it in LDtk".to_owned();
            let image = tileset
                .rel_path
                .as_ref()
                .ok_or_else(no_file)
                .and_then(|it| super::super::image(path, it, files));
            all.add(
                tileset,
                image
                    .map(Image::nearest)
                    .map_err(|cause| format!("the tileset {:?}: {cause}", tileset.identifier)),
            );
        }
        for layer in &definitions.layers {
            for value in &layer.int_grid_values {
                let name = value.identifier.as_ref().unwrap_or(&layer.identifier);
                limits.work.spend(name.len() as u64)?;
                let is_one_way = name.to_lowercase().replace('_', "").contains("oneway");
                let tile = TileData {
                    fills: Some(all.table.group(name, is_one_way)),
                    color: super::super::color(&value.color),
                    class: name.clone(),
                    properties: vec![("value".to_owned(), value.value.to_string())],
                    ..TileData::default()
                };
                let tile = all.push(tile, limits)?;
                all.values.insert((layer.uid, value.value), tile);
            }
        }
        Ok(all)
    }

    fn add(&mut self, tileset: &TilesetDefinition, image: Result<Image, String>) {
        let (first_id, count) = (self.table.tiles.len() as u32, tileset.columns * tileset.rows);
        let [size, spacing, padding] =
            [tileset.tile_grid_size, tileset.spacing, tileset.padding].map(f32::from);
        let tile = |id: u32| {
            let min = Vec2::new((id % tileset.columns) as f32, (id / tileset.columns) as f32)
                * (size + spacing)
                + padding;
            image
                .as_ref()
                .map(|&image| TileData::new(image, Rect { min, max: min + size }))
                .unwrap_or_default()
        };
        let mut tiles = Vec::from_iter((0..count).map(tile));
        let data = tileset.custom_data.iter().map(|it| (it.tile_id, "data", &*it.data));
        let tags = tileset
            .enum_tags
            .iter()
            .flat_map(|tag| tag.tile_ids.iter().map(|&id| (id, &*tag.enum_value_id, "true")));
        for (id, name, value) in data.chain(tags) {
            if let Some(tile) = tiles.get_mut(id as usize) {
                tile.properties.push((name.to_owned(), value.to_owned()));
            }
        }
        self.table.tiles.append(&mut tiles);
        self.by_uid.insert(tileset.uid, Member { first_id, count, image });
    }

    pub fn push(&mut self, tile: TileData, limits: &mut Limits) -> Result<Tile, String> {
        limits.tiles.spend(1)?;
        self.table.tiles.push(tile);
        Ok(Tile::new(self.table.tiles.len() as u32 - 1))
    }

    pub fn tile(&self, tileset: Option<i64>, id: u32) -> Result<Tile, String> {
        let member =
            tileset.and_then(|uid| self.by_uid.get(&uid)).ok_or("it has tiles and no tileset")?;
        member.image.as_ref()?;
        if id >= member.count {
            return Err(format!(
                "its tileset has no tile {id}: open the project in LDtk, and save it again"
            ));
        }
        Ok(Tile::new(member.first_id + id))
    }

    /// The tile that stands for an IntGrid value. LDtk leaves behind values that have been deleted, and shows them as empty.
    pub fn value(&self, layer: i64, value: u32) -> Option<Tile> {
        self.values.get(&(layer, value)).copied()
    }

    /// The tile for an entity's picture, unless its tileset cannot be drawn.
    pub fn picture(
        &mut self,
        rect: TilesetRect,
        limits: &mut Limits,
    ) -> Result<Option<Tile>, String> {
        let Some(&Member { image: Ok(image), .. }) = self.by_uid.get(&rect.tileset_uid) else {
            return Ok(None);
        };
        if !self.pictures.contains_key(&rect) {
            let min = Vec2::new(rect.x.into(), rect.y.into());
            let tile = self.push(
                TileData::new(
                    image,
                    Rect { min, max: min + Vec2::new(rect.w.into(), rect.h.into()) },
                ),
                limits,
            )?;
            self.pictures.insert(rect, tile);
        }
        Ok(Some(self.pictures[&rect]))
    }
}
