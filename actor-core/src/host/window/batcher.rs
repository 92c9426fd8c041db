//! Draw call batching: packs a frame into one stream of textured quads, with the fewest draw calls that keep its
//! order.

use std::ops::Range;

use super::glyph_atlas::{Atlas, Entry, SIDE, WHITE_SIDE};
use crate::glam::Affine2;
use crate::host::glyphs::{Coverage, Glyph};
use crate::host::scene::{Effects, Painter, Surface};
use crate::host::tessellate::Triangle;
use crate::{Color, DrawList, Image, Rect, Vec2};

/// The most quads in one draw call: as many as 16-bit indices can address without the last, which WebGL 2 reserves.
pub(super) const MAX_QUADS: usize = u16::MAX as usize / 4;
/// The most triangles in one draw call, which is the limit that [`Batcher`] documents.
const MAX_TRIANGLES: usize = u16::MAX as usize / 3;

/// The corners `a`, `b`, `c` and `d` of the triangles `abc` and `acd`. A lone triangle repeats `c`.
pub(super) type Quad = [Vertex; 4];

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
    /// Sets the effects of the draw calls after it. A frame starts with none.
    SetEffects(Effects),
    /// Draws a range of the frame's quads, textured by the image, or by the atlas if there is none.
    Draw(Option<Image>, Range<usize>),
}

/// The part of the window's renderer that needs no GPU: it culls a [`DrawList`] and packs the rest into
/// draw calls. Use it to see what a scene costs. It needs the feature `window`.
///
/// Shapes and text share one texture, and each image has its own. A new call starts where the texture or the
/// [`DrawStyle`](crate::DrawStyle) changes, and after at most 21,845 triangles.
pub struct Batcher {
    painter: Painter,
    pub(super) frame: Frame,
}

/// The batched output of one frame, and the glyph atlas, which lasts from frame to frame.
pub(super) struct Frame {
    pub quads: Vec<Quad>,
    pub operations: Vec<Operation>,
    atlas: Atlas,
    effects: Effects,
    /// The number of triangles in the frame, and of those before the last draw call.
    triangles: usize,
    triangles_before_call: usize,
    /// The scale from pixels to clip space, which runs from -1 to 1 with y up.
    pub scale: Vec2,
}

impl Batcher {
    /// An empty batcher.
    pub fn new() -> Self {
        let frame = Frame {
            quads: Vec::new(),
            operations: Vec::new(),
            atlas: Atlas::new(),
            effects: Effects::NONE,
            triangles: 0,
            triangles_before_call: 0,
            scale: Vec2::ONE,
        };
        Self { painter: Painter::default(), frame }
    }

    /// Builds the frame for a window of `size` pixels, in place of the last.
    pub fn build(&mut self, list: &DrawList, size: Vec2) {
        self.frame.quads.clear();
        self.frame.triangles = 0;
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
        self.frame.triangles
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

/// Converts a position in pixels to clip space, given `Frame::scale`.
#[inline]
pub(super) fn to_clip_space(pixel: Vec2, scale: Vec2) -> [f32; 2] {
    (pixel * scale + Vec2::new(-1.0, 1.0)).into()
}

impl Frame {
    /// Adds a quad of one or two `triangles` to the last draw call, or to a new one if the texture differs or the last is
    /// full. The quad is built only once there is room for it, which lets the compiler write it in place.
    #[inline(always)]
    fn push(&mut self, image: Option<Image>, triangles: usize, quad: impl FnOnce() -> Quad) {
        let has_room = self.triangles + triangles <= self.triangles_before_call + MAX_TRIANGLES;
        match self.operations.last_mut() {
            Some(Operation::Draw(last, range))
                if *last == image && has_room && range.end - range.start < MAX_QUADS =>
            {
                range.end += 1;
            }
            _ => self.start_call(image),
        }
        self.triangles += triangles;
        while self.quads.len() == self.quads.capacity() {
            self.quads.reserve(1);
        }
        self.quads.push(quad());
    }

    #[inline(never)]
    fn start_call(&mut self, image: Option<Image>) {
        self.triangles_before_call = self.triangles;
        self.operations.push(Operation::Draw(image, self.quads.len()..self.quads.len() + 1));
    }

    /// Adds two triangles that show `region` of the image, or of the atlas. `place` maps texels to the window's pixels.
    #[inline(always)]
    fn quad(&mut self, image: Option<Image>, region: Rect, place: Affine2, color: Color) {
        let per_texel = image.map_or(Vec2::splat(SIDE as f32), Image::size).recip();
        let (min, max) = ((region.min + 0.5) * per_texel, (region.max - 0.5) * per_texel);
        let (limits, color) = ([min.x, min.y, max.x, max.y], color.to_rgba8());
        let scale = self.scale;
        let vertex = |texel: Vec2| {
            let position = to_clip_space(place.transform_point2(texel), scale);
            Vertex { position, uv: (texel * per_texel).into(), limits, color }
        };
        let Rect { min, max } = region;
        self.push(image, 2, || {
            [vertex(min), vertex(min.with_x(max.x)), vertex(max), vertex(min.with_y(max.y))]
        });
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
    fn set_effects(&mut self, effects: Effects) {
        if std::mem::replace(&mut self.effects, effects) != effects {
            self.operations.push(Operation::SetEffects(effects));
        }
    }

    fn fill(&mut self, triangles: &[Triangle], color: Color) {
        // Shapes sample the middle of the atlas's white square. Triangles without area are dropped.
        let (white, color) = (WHITE_SIDE as f32 / 2.0 / SIDE as f32, color.to_rgba8());
        let scale = self.scale;
        let vertex = |pixel| Vertex {
            position: to_clip_space(pixel, scale),
            uv: [white; 2],
            limits: [white; 4],
            color,
        };
        let mut triangles =
            triangles.iter().filter(|[a, b, c]| (b - a).perp_dot(c - a) != 0.0).peekable();
        while let Some(&[a, b, c]) = triangles.next() {
            // Neighbours in a fan or a band share an edge, and make one quad.
            let d = triangles.next_if(|next| next[..2] == [a, c]).map(|next| next[2]);
            let quad = || [vertex(a), vertex(b), vertex(c), vertex(d.unwrap_or(c))];
            self.push(None, 1 + usize::from(d.is_some()), quad);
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

    #[inline(always)]
    fn image(&mut self, image: Image, region: Rect, place: Affine2, color: Color) {
        self.quad(Some(image), region, place, color);
    }
}
