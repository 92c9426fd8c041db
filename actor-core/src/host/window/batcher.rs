//! Draw call batching: packs a frame into one stream of textured triangles, with the fewest draw calls that keep its
//! order.

use std::ops::Range;

use super::atlas::{Atlas, Entry, SIDE, WHITE_SIDE};
use crate::glam::Affine2;
use crate::host::glyphs::{Coverage, Glyph};
use crate::host::scene::{Painter, Surface};
use crate::host::tessellate::Triangle;
use crate::{Color, DrawList, Image, Rect, Vec2};

/// The most vertices in one draw call: as many whole triangles as 16-bit indices can address.
pub(super) const MAX_VERTICES: usize = u16::MAX as usize;

/// One vertex. Its layout must match the attributes of the pipeline in `gpu`.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Vertex {
    position: [f32; 2],
    uv: [f32; 2],
    /// The minimum and maximum that `uv` is clamped to, so that a sprite sheet's other frames never bleed in.
    limits: [f32; 4],
    color: [u8; 4],
}

/// One command for the GPU. A frame's operations run in order.
pub(super) enum Operation {
    /// Writes premultiplied pixels to the atlas, in the rectangle given as x, y, width and height.
    Upload([i32; 4], Vec<u8>),
    /// Draws a range of the frame's vertices, textured by the image, or by the atlas if there is none.
    Draw(Option<Image>, Range<usize>),
}

/// The part of the window's renderer that needs no GPU: it culls a [`DrawList`] and packs the rest into
/// draw calls. Use it to see what a scene costs. It needs the feature `window`.
///
/// Shapes and text share one texture, and each image has its own. A new call starts where the texture
/// changes, and after each 21,845 triangles.
pub struct Batcher {
    painter: Painter,
    pub(super) frame: Frame,
}

/// The batched output of one frame, and the glyph atlas, which lasts from frame to frame.
pub(super) struct Frame {
    pub vertices: Vec<Vertex>,
    pub operations: Vec<Operation>,
    atlas: Atlas,

    /// The scale from pixels to clip space, which runs from -1 to 1 with y up.
    scale: Vec2,
}

impl Batcher {
    /// An empty batcher.
    pub fn new() -> Self {
        let frame = Frame {
            vertices: Vec::new(),
            operations: Vec::new(),
            atlas: Atlas::new(),
            scale: Vec2::ONE,
        };
        Self { painter: Painter::default(), frame }
    }

    /// Builds the frame for a window of `size` pixels, in place of the last.
    pub fn build(&mut self, list: &DrawList, size: Vec2) {
        self.frame.vertices.clear();
        self.frame.operations.clear();
        self.frame.scale = Vec2::new(2.0, -2.0) / size;
        self.painter.paint(list, size, &mut self.frame);
    }

    /// How many draw calls the frame takes.
    pub fn draw_calls(&self) -> usize {
        let is_draw = |operation: &&Operation| matches!(operation, Operation::Draw(..));
        self.frame.operations.iter().filter(is_draw).count()
    }

    /// How many triangles it has. A sprite is two.
    pub fn triangles(&self) -> usize {
        self.frame.vertices.len() / 3
    }
}

impl Default for Batcher {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Batcher {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Batcher").field("draw_calls", &self.draw_calls()).finish_non_exhaustive()
    }
}

impl Frame {
    /// Extends the last draw call by the next `count` vertices, or starts a new call if the texture differs or the last
    /// is full.
    fn reserve(&mut self, image: Option<Image>, count: usize) {
        let start = self.vertices.len();
        match self.operations.last_mut() {
            Some(Operation::Draw(last, range))
                if *last == image && range.len() + count <= MAX_VERTICES =>
            {
                range.end += count;
            }
            _ => self.operations.push(Operation::Draw(image, start..start + count)),
        }
    }

    /// Converts a position in pixels to clip space.
    fn position(&self, pixel: Vec2) -> [f32; 2] {
        (pixel * self.scale + Vec2::new(-1.0, 1.0)).into()
    }

    /// Adds two triangles that show `region` of the image, or of the atlas. `place` maps texels to the window's pixels.
    fn quad(&mut self, image: Option<Image>, region: Rect, place: Affine2, color: Color) {
        let per_texel = image.map_or(Vec2::splat(SIDE as f32), Image::size).recip();
        let (min, max) = ((region.min + 0.5) * per_texel, (region.max - 0.5) * per_texel);
        let (limits, color) = ([min.x, min.y, max.x, max.y], color.to_rgba8());
        let vertex = |texel: Vec2| {
            let position = self.position(place.transform_point2(texel));
            Vertex { position, uv: (texel * per_texel).into(), limits, color }
        };
        let Rect { min, max } = region;
        let (a, b, c, d) =
            (vertex(min), vertex(min.with_x(max.x)), vertex(max), vertex(min.with_y(max.y)));
        self.reserve(image, 6);
        self.vertices.extend([a, b, c, a, c, d]);
    }

    /// Rasterises a glyph and queues its upload to the atlas. Returns `None` if it has no bitmap.
    fn upload(&mut self, glyph: Glyph) -> Option<Entry> {
        let Coverage { width, height, corner, alpha } = glyph.rasterize()?;
        let [x, y] = self.atlas.reserve(width, height).or_else(|| {
            // The atlas is full, so it starts again. Operations run in order, so earlier draw calls finish with the old
            // glyphs before those are overwritten.
            self.atlas = Atlas::new();
            self.atlas.reserve(width, height)
        })?;
        let texels = alpha.into_iter().flat_map(|alpha| [alpha; 4]).collect();
        self.operations.push(Operation::Upload([x, y, width, height].map(|n| n as i32), texels));
        let min = Vec2::new(x as f32, y as f32);
        Some(Entry { texels: Rect::new(min, min + Vec2::new(width as f32, height as f32)), corner })
    }
}

impl Surface for Frame {
    fn fill(&mut self, triangles: &[Triangle], color: Color) {
        // Shapes sample the middle of the atlas's white square. Triangles without area are dropped.
        let (white, color) = (WHITE_SIDE as f32 / 2.0 / SIDE as f32, color.to_rgba8());
        for triangle in triangles.iter().filter(|[a, b, c]| (b - a).perp_dot(c - a) != 0.0) {
            let vertex = |pixel| Vertex {
                position: self.position(pixel),
                uv: [white; 2],
                limits: [white; 4],
                color,
            };
            let vertices = triangle.map(vertex);
            self.reserve(None, 3);
            self.vertices.extend(vertices);
        }
    }

    fn glyph(&mut self, glyph: Glyph, place: Affine2, color: Color) {
        let entry = match self.atlas.entries.get(&glyph) {
            Some(&entry) => entry,
            None => {
                let entry = self.upload(glyph);
                self.atlas.entries.insert(glyph, entry);
                entry
            }
        };
        if let Some(Entry { texels, corner }) = entry {
            self.quad(None, texels, place * Affine2::from_translation(corner - texels.min), color);
        }
    }

    fn image(&mut self, image: Image, region: Rect, place: Affine2, color: Color) {
        self.quad(Some(image), region, place, color);
    }
}
