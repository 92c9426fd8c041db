//! Tile maps, paths, and the files of Tiled, LDtk and Aseprite.

mod atlases;
mod bodies;
mod collision;
mod drawing;
mod entries;
mod ldtk;
mod limits;
mod mutations;
mod objects;
mod paths;
mod saves;
mod support;
mod tiled;
