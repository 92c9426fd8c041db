//! Tile maps, and the editors' files that they come from. Like the kit, this uses only the public API.
//!
//! | File | Job |
//! |---|---|
//! | `tile`, `tileset`, `outline` | What a cell holds, what that looks like, and its collision shapes |
//! | `grid`, `chunks`, `scenery` | Where cells are, how they are stored, and what is placed off the grid |
//! | `layout` | A map as it was loaded, which never changes and is shared |
//! | `state` | A layout with the changes of play on top, which snapshots share until it is written |
//! | `component` | `TileMap`, with `collision`, `draw`, `save` and `paths` |
//! | `map`, `source`, `import/` | `Map`, the asset behind it, and the readers of Tiled's and LDtk's files |

#![cfg_attr(
    not(all(feature = "tiled", feature = "ldtk")),
    allow(dead_code, reason = "some of a layout is filled in only by an importer")
)]

mod chunks;
mod collision;
mod component;
mod draw;
mod grid;
#[cfg(any(feature = "tiled", feature = "ldtk"))]
mod import;
mod layout;
#[cfg(any(feature = "tiled", feature = "ldtk"))]
mod map;
mod object;
mod outline;
#[cfg(feature = "navigation")]
mod paths;
mod save;
mod scenery;
mod source;
mod state;
mod tile;
mod tileset;

pub use self::component::{Terrain, TileMap};
pub use self::layout::MapLayer;
#[cfg(any(feature = "tiled", feature = "ldtk"))]
pub use self::map::Map;
pub use self::tile::{MapCell, Tile};
pub use self::tileset::Tileset;
