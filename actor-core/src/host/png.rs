//! The software renderer, on tiny-skia, which makes screenshots without a GPU or a display.

use std::path::Path;

use tiny_skia::{
    ColorU8, FillRule, FilterQuality, IntSize, Paint, PathBuilder, Pixmap, PixmapPaint,
    PremultipliedColorU8, Transform,
};

use super::glyphs::{Coverage, Glyph};
use super::scene::{Painter, Surface, rect_triangles};
use super::tessellate::Triangle;
use crate::glam::{Affine2, Vec4};
use crate::{Color, DrawList, Error, ErrorKind, Game, Image, Rect, Sampling, Vec2};

const MAX_SIDE: u32 = 16_384;

/// Pictures without a GPU or a display. These need the feature `png`.
impl Game {
    /// Writes what the camera sees to a PNG file, at one pixel for each design unit.
    ///
    /// # Errors
    /// As [`pixels`](Self::pixels), and if the file cannot be written.
    pub fn screenshot(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.draw_list()?.screenshot(path)
    }

    /// What a window of this size would show, bars included: red, green, blue and alpha for each
    /// pixel, row by row from the top.
    ///
    /// # Errors
    /// If a side is 0 or above 16,384, or if a `draw` hook returns an error.
    pub fn pixels(&self, width: u32, height: u32) -> Result<Vec<u8>, Error> {
        self.draw_list()?.render(width, height).map(Pixmap::take)
    }

    fn draw_list(&self) -> Result<DrawList, Error> {
        let mut list = DrawList::new();
        self.world().draw(&mut list)?;
        Ok(list)
    }
}

impl DrawList {
    /// As [`Game::screenshot`], for a picture that has more in it than the world drew. It needs the feature `png`.
    ///
    /// # Errors
    /// If a side of the design field is above 16,384, or the file cannot be written.
    pub fn screenshot(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let (size, path) = (self.camera().design_size().ceil(), path.as_ref());
        let failure = |cause: &dyn std::fmt::Display| {
            Error::new(ErrorKind::Io, format!("cannot write {}: {cause}", path.display()))
        };
        let bytes =
            self.render(size.x as u32, size.y as u32)?.encode_png().map_err(|e| failure(&e))?;
        std::fs::write(path, bytes).map_err(|e| failure(&e))
    }

    fn render(&self, width: u32, height: u32) -> Result<Pixmap, Error> {
        let pixmap = if width.max(height) <= MAX_SIDE { Pixmap::new(width, height) } else { None };
        let pixmap = pixmap.ok_or_else(|| {
            let message =
                format!("cannot draw {width} by {height} pixels: a side runs from 1 to {MAX_SIDE}");
            Error::new(ErrorKind::InvalidArgument, message)
        })?;
        let size = Vec2::new(width as f32, height as f32);
        let mut surface = PixmapSurface { pixmap };
        let [r, g, b, _] = self.camera().background.to_rgba8();
        surface.pixmap.fill(tiny_skia::Color::from_rgba8(r, g, b, u8::MAX));
        Painter::default().paint(self, size, &mut surface);
        Ok(surface.pixmap)
    }
}

/// A [`Surface`] that draws into an opaque image in memory.
struct PixmapSurface {
    pixmap: Pixmap,
}

impl Surface for PixmapSurface {
    fn fill(&mut self, triangles: &[Triangle], color: Color) {
        // The triangles form one path with one winding, so that anti-aliasing leaves no seam between them.
        let mut path = PathBuilder::new();
        for &[a, b, c] in triangles {
            let [b, c] = if (b - a).perp_dot(c - a) < 0.0 { [c, b] } else { [b, c] };
            path.move_to(a.x, a.y);
            path.line_to(b.x, b.y);
            path.line_to(c.x, c.y);
            path.close();
        }
        let Some(path) = path.finish() else { return };
        let mut paint = Paint::default();
        let [r, g, b, a] = color.to_rgba8();
        paint.set_color_rgba8(r, g, b, a);
        self.pixmap.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
    }

    /// Rasterises the image pixel by pixel, because tiny-skia's filter would let the neighbouring frames of a sprite
    /// sheet bleed in.
    fn image(&mut self, image: Image, region: Rect, place: Affine2, color: Color) {
        let (width, to_texels) = (self.pixmap.width() as usize, place.inverse());
        let corners = rect_triangles(region)
            .into_iter()
            .flatten()
            .map(|corner| place.transform_point2(corner));
        let (min, max) =
            corners.fold((Vec2::MAX, Vec2::MIN), |(min, max), c| (min.min(c), max.max(c)));
        let max = max.ceil().min(Vec2::new(width as f32, self.pixmap.height() as f32));
        let tint = premultiplied(color.to_rgba8());
        for y in min.y as usize..max.y as usize {
            for x in min.x as usize..max.x as usize {
                let at = to_texels.transform_point2(Vec2::new(x as f32, y as f32) + 0.5);
                if region.contains(at) {
                    let over = sample(image, region, at) * tint;
                    let pixel = &mut self.pixmap.pixels_mut()[y * width + x];
                    let under = premultiplied([pixel.red(), pixel.green(), pixel.blue(), u8::MAX]);
                    let blended = over + under * (1.0 - over.w);
                    let [r, g, b, _] = (blended * 255.0 + 0.5).to_array().map(|part| part as u8);
                    *pixel = PremultipliedColorU8::from_rgba(r, g, b, u8::MAX).unwrap_or(*pixel);
                }
            }
        }
    }

    fn glyph(&mut self, glyph: Glyph, place: Affine2, color: Color) {
        let Some(Coverage { width, height, corner, alpha }) = glyph.rasterize() else {
            return;
        };
        let [r, g, b, a] = color.to_rgba8();
        let tinted = alpha.into_iter().flat_map(|covered| {
            let alpha = (u16::from(covered) * u16::from(a) / 255) as u8;
            let pixel = ColorU8::from_rgba(r, g, b, alpha).premultiply();
            [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]
        });
        let bitmap = IntSize::from_wh(width, height)
            .and_then(|size| Pixmap::from_vec(tinted.collect(), size));
        let [sx, ky, kx, sy, tx, ty] = (place * Affine2::from_translation(corner)).to_cols_array();
        let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
        if let Some(bitmap) = bitmap {
            let place = Transform::from_row(sx, ky, kx, sy, tx, ty);
            self.pixmap.draw_pixmap(0, 0, bitmap.as_ref(), &paint, place, None);
        }
    }
}

/// Converts bytes with straight alpha to a premultiplied colour whose parts run from 0 to 1.
fn premultiplied(rgba: [u8; 4]) -> Vec4 {
    let straight = Vec4::from(rgba.map(f32::from)) / 255.0;
    (straight.truncate() * straight.w).extend(straight.w)
}

/// Returns the premultiplied colour at the texel position `at`, with nearest or bilinear filtering. The position is
/// clamped to half a texel inside `region`, so that nothing outside it contributes.
fn sample(image: Image, region: Rect, at: Vec2) -> Vec4 {
    let texel = |at: Vec2| {
        let at = at.min(image.size() - 1.0);
        let index = at.y as usize * image.size().x as usize + at.x as usize;
        premultiplied(image.rgba().as_chunks().0[index])
    };
    let at = at.max(region.min + 0.5).min(region.max - 0.5);
    if image.sampling() == Sampling::Nearest {
        return texel(at);
    }
    let (corner, weight) = ((at - 0.5).floor(), (at - 0.5).fract_gl());
    let row = |start: Vec2| texel(start).lerp(texel(start + Vec2::X), weight.x);
    row(corner).lerp(row(corner + Vec2::Y), weight.y)
}
