//! What a frame looks like, as data that any renderer can read. The renderers are in `host`.

pub(crate) mod camera;
pub(crate) mod canvas;
pub(crate) mod color;
pub(crate) mod culling;
pub(crate) mod draw_list;
mod interpolate;
mod shake;
pub(crate) mod style;
pub(crate) mod text;
pub(crate) mod tracking;
