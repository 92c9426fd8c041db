//! Showing a game, in a PNG file or a window. Like the kit, this uses only the public API.
//!
//! Both start from the same triangles and glyphs, so they draw the same picture.

mod glyphs;
#[cfg(feature = "png")]
mod png;
mod scene;
mod tessellate;
#[cfg(feature = "window")]
mod window;

#[cfg(feature = "window")]
pub use self::window::{Batcher, WindowOptions};
