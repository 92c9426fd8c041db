//! The layout of the glyph atlas: the one texture that holds all rasterised glyphs.

use std::collections::HashMap;

use crate::host::glyphs::Glyph;
use crate::{Rect, Vec2};

/// The side of the texture, in pixels.
pub(super) const SIDE: u32 = 2048;
/// The side of the white square in the texture's corner, which shapes are filled from. With it,
/// shapes and text share a texture and so a draw call.
pub(super) const WHITE_SIDE: u32 = 4;

/// A glyph's place in the atlas.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// The glyph's rectangle in the texture, in pixels.
    pub texels: Rect,
    /// The offset of that rectangle's top left corner from the glyph's origin on the baseline.
    pub corner: Vec2,
}

/// A shelf packer, which allocates rectangles from left to right in rows from the top. It never frees one: the batcher
/// starts a new atlas when this one is full.
pub(super) struct Atlas {
    /// The glyphs that have been rasterised. `None` marks one that has no bitmap.
    pub entries: HashMap<Glyph, Option<Entry>>,
    /// The top left corner of the free space in the current row.
    next: [u32; 2],
    row_height: u32,
}

impl Atlas {
    pub fn new() -> Self {
        Self { entries: HashMap::new(), next: [WHITE_SIDE, 0], row_height: WHITE_SIDE }
    }

    /// Allocates a rectangle and returns its top left corner, or `None` if the texture is full.
    pub fn reserve(&mut self, width: u32, height: u32) -> Option<[u32; 2]> {
        if self.next[0] + width > SIDE {
            self.next = [0, self.next[1] + self.row_height];
            self.row_height = 0;
        }
        if self.next[1] + height > SIDE {
            return None;
        }
        let corner = self.next;
        self.next[0] += width;
        self.row_height = self.row_height.max(height);
        Some(corner)
    }
}
