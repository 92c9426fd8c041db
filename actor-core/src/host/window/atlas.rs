use std::collections::HashMap;

use crate::host::glyphs::Glyph;
use crate::{Rect, Vec2};

/// The side of the texture, in pixels.
pub(super) const SIDE: u32 = 2048;
/// The side of the white square in the texture's corner, which shapes are filled from. With it,
/// shapes and text share a texture and so a draw call.
pub(super) const WHITE_SIDE: u32 = 4;

/// Where a glyph is in the texture, and where that goes relative to the glyph's start.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub texels: Rect,
    pub corner: Vec2,
}

/// Hands out room in the texture, in rows from the top.
pub(super) struct Atlas {
    /// `None` for a glyph with nothing in it.
    pub entries: HashMap<Glyph, Option<Entry>>,
    next: [u32; 2],
    row_height: u32,
}

impl Atlas {
    pub fn new() -> Self {
        Self { entries: HashMap::new(), next: [WHITE_SIDE, 0], row_height: WHITE_SIDE }
    }

    /// The top left corner of a free rectangle, or `None` if the texture is full.
    pub fn reserve(&mut self, width: u32, height: u32) -> Option<[u32; 2]> {
        if self.next[0] + width > SIDE {
            self.next = [0, self.next[1] + std::mem::take(&mut self.row_height)];
        }
        let corner = (self.next[1] + height <= SIDE).then_some(self.next)?;
        self.next[0] += width;
        self.row_height = self.row_height.max(height);
        Some(corner)
    }
}
