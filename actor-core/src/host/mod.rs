//! The hosts, which render a game to a PNG file or a window. Like the kit, they use only the public API,
//! but for the few exceptions that `tests/layers` lists.
//!
//! Both draw through `scene`, which turns a draw list into triangles, glyphs and images, so they give the same picture.

mod glyphs;
#[cfg(feature = "png")]
mod multisample;
mod placement;
#[cfg(feature = "png")]
mod png;
#[cfg(feature = "png")]
mod raster;
mod scene;
mod tessellate;
#[cfg(feature = "window")]
mod window;

#[cfg(feature = "window")]
pub use self::window::{Batcher, Cursor, WindowOptions, WindowSettings};
