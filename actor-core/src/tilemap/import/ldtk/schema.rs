//! The parts of LDtk's JSON that are read. A name with two underscores is a value that the editor has worked out.

use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Project {
    pub defs: Definitions,
    pub levels: Vec<Level>,
    pub world_layout: Option<String>,
    /// They take the place of `levels` in a project with several worlds.
    #[serde(default)]
    pub worlds: Vec<World>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct World {
    pub levels: Vec<Level>,
    pub world_layout: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub tilesets: Vec<TilesetDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub uid: i64,
    pub identifier: String,
    #[serde(default)]
    pub int_grid_values: Vec<IntGridValue>,
    #[serde(default)]
    pub parallax_factor_x: f32,
    #[serde(default)]
    pub parallax_factor_y: f32,
}

#[derive(Deserialize)]
pub(super) struct IntGridValue {
    pub value: u32,
    #[serde(default)]
    pub color: String,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TilesetDefinition {
    pub uid: i64,
    pub identifier: String,
    pub rel_path: Option<String>,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__cHei")]
    pub rows: u32,
    pub tile_grid_size: u16,
    pub spacing: u16,
    pub padding: u16,
    #[serde(default)]
    pub custom_data: Vec<CustomData>,
    #[serde(default)]
    pub enum_tags: Vec<EnumTag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CustomData {
    pub tile_id: u32,
    pub data: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Level {
    pub identifier: String,
    pub iid: String,
    pub world_x: i32,
    pub world_y: i32,
    pub px_wid: u32,
    pub px_hei: u32,
    #[serde(rename = "__bgColor")]
    pub background: String,
    pub bg_rel_path: Option<String>,
    pub bg_pos: Option<String>,
    #[serde(rename = "__bgPos")]
    pub background_place: Option<BackgroundPlace>,
    pub external_rel_path: Option<String>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
    /// From the front. There are none if they are in an external file.
    pub layer_instances: Option<Vec<Layer>>,
    #[serde(rename = "__neighbours", default)]
    pub neighbours: Vec<Neighbour>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct BackgroundPlace {
    /// The x, y, width and height of the pixels that are shown.
    pub crop_rect: [f32; 4],
    pub scale: [f32; 2],
    pub top_left_px: [f32; 2],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Neighbour {
    pub level_iid: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__cHei")]
    pub rows: u32,
    #[serde(rename = "__gridSize")]
    pub grid_size: std::num::NonZeroU16,
    #[serde(rename = "__opacity")]
    pub opacity: f32,
    #[serde(rename = "__pxTotalOffsetX")]
    pub offset_x: i32,
    #[serde(rename = "__pxTotalOffsetY")]
    pub offset_y: i32,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    pub layer_def_uid: i64,
    pub visible: bool,
    pub int_grid_csv: Vec<u32>,
    pub auto_layer_tiles: Vec<Tile>,
    pub grid_tiles: Vec<Tile>,
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
pub(super) struct Tile {
    /// Its top left corner in the layer.
    pub px: [i32; 2],
    #[serde(rename = "t")]
    pub id: u32,
    /// Bit 0 flips x, and bit 1 flips y.
    #[serde(rename = "f")]
    pub flips: u8,
    #[serde(rename = "a")]
    pub opacity: Option<f32>,
    /// It ends with the index of the cell that put it there.
    #[serde(rename = "d", default)]
    pub cause: Vec<i64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub class: String,
    pub iid: String,
    /// Where its pivot is in the layer.
    pub px: [i32; 2],
    #[serde(rename = "__pivot")]
    pub pivot: [f32; 2],
    pub width: u32,
    pub height: u32,
    #[serde(rename = "__tags", default)]
    pub tags: Vec<String>,
    #[serde(rename = "__tile")]
    pub picture: Option<TilesetRect>,
    pub field_instances: Vec<Field>,
}

#[derive(Deserialize, Clone, Copy, PartialEq, Eq, Hash)]
#[serde(rename_all = "camelCase")]
pub(super) struct TilesetRect {
    pub tileset_uid: i64,
    pub x: u16,
    pub y: u16,
    pub w: u16,
    pub h: u16,
}

#[derive(Deserialize)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__value")]
    pub value: Value,
}
