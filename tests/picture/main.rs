//! The draw list, assets, text, and the pixels of the software renderer.

mod assets;
mod culling;
mod drawing;
mod edges;
mod effects;
mod extremes;
mod font_file;
mod support;
mod text;
