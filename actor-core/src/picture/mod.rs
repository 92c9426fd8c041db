//! What a frame looks like, as data that any renderer can read.

mod blend;
pub(crate) mod canvas;
pub(crate) mod draw_list;
pub(crate) mod font;
pub(crate) mod image;
pub(crate) mod text;
