//! The software renderer, which makes screenshots without a GPU or a display.

use std::collections::HashMap;
use std::path::Path;

use super::glyphs::{Coverage, Glyph};
use super::multisample::{Paint, SampleBuffer};
use super::raster::{Mask, Rasterizer};
use super::scene::{Effects, Painter, Surface, rect_triangles};
use super::tessellate::Triangle;
use crate::glam::{Affine2, Vec4};
use crate::math::point::{Point, point};
use crate::{Color, DrawList, Error, ErrorKind, Game, Image, Rect, Sampling, Vec2, Viewport};

const MAX_SIDE: u32 = 16_384;
/// In a smaller picture, the last pixel may reach further beyond the field than `World::draw_visible` allows for.
const MIN_CULLED_SIDE: f32 = 32.0;
/// A larger picture is drawn in bands of this many pixels, which bounds the memory that the samples take.
const BAND_PIXELS: usize = 1 << 21;
/// The most glyph bitmaps that are kept for reuse.
const MAX_GLYPHS: usize = 256;

/// How far an opaque shape is grown, in pixels. Positions are `f32`s, so tiles that are meant to abut can be a rounding
/// error apart, and a sample could fall between them. A translucent shape is not grown, since an overlap would show.
const CRACK_MARGIN: f64 = 1.0 / 128.0;
/// How far right of and below its centre a pixel looks for its texel. At a half-pixel position the centre itself is
/// exactly on the edge between two texels, where rounding would repeat some and drop others.
const TIE_BREAK: f64 = 1.0 / 150.0;

/// Pictures without a GPU or a display. These need the feature `png`.
impl Game {
    /// Writes what the camera sees to a PNG file, at one pixel for each design unit.
    ///
    /// # Errors
    /// As [`pixels`](Self::pixels), and if the file cannot be written.
    pub fn screenshot(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let size = self.world().camera().design_size();
        self.draw_list(size.ceil())?.screenshot(path)
    }

    /// What a window of this size would show, bars included: red, green, blue and alpha for each
    /// pixel, row by row from the top.
    ///
    /// # Errors
    /// If a side is 0 or above 16,384, or if a `draw` hook returns an error.
    pub fn pixels(&self, width: u32, height: u32) -> Result<Vec<u8>, Error> {
        self.draw_list(Vec2::new(width as f32, height as f32))?.render(width, height)
    }

    /// Draws the world for a picture of `size` pixels.
    fn draw_list(&self, size: Vec2) -> Result<DrawList, Error> {
        let (world, mut list) = (self.world(), DrawList::new());
        let field = world.camera().design_size();
        if Viewport::fit(field, size).scale * field.max_element() >= MIN_CULLED_SIDE {
            world.draw_visible(&mut list, None)?;
        } else {
            world.draw(&mut list)?;
        }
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
        let (width, height) = (size.x as u32, size.y as u32);
        let bytes = encode(width, height, &self.render(width, height)?).map_err(|e| failure(&e))?;
        std::fs::write(path, bytes).map_err(|e| failure(&e))
    }

    fn render(&self, width: u32, height: u32) -> Result<Vec<u8>, Error> {
        if ![width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            let message =
                format!("cannot draw {width} by {height} pixels: a side runs from 1 to {MAX_SIDE}");
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        }
        let size = Vec2::new(width as f32, height as f32);
        let (width, height) = (width as usize, height as usize);
        let [r, g, b, _] = self.camera().background.to_rgba8();
        let mut rgba = Vec::with_capacity(width * height * 4);
        let band_height = BAND_PIXELS / width;
        for top in (0..height).step_by(band_height) {
            let rows = top..height.min(top + band_height);
            let mut band = Band {
                buffer: SampleBuffer::new(width * rows.len(), [r, g, b]),
                rasterizer: Rasterizer::new(width, rows),
                glyphs: HashMap::new(),
                effects: Effects::NONE,
            };
            Painter::default().paint(self, size, &mut band);
            band.buffer.resolve(&mut rgba);
        }
        Ok(rgba)
    }
}

fn encode(width: u32, height: u32, rgba: &[u8]) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgba)?;
    writer.finish()?;
    Ok(file)
}

/// A [`Surface`] that draws some rows of an opaque picture in memory.
struct Band {
    buffer: SampleBuffer,
    rasterizer: Rasterizer,
    glyphs: HashMap<Glyph, Option<Coverage>>,
    effects: Effects,
}

/// Applies a flash and the blending to a premultiplied colour. Light that is added covers nothing, so its alpha is zero.
fn paint_with(effects: &Effects, mut color: Vec4) -> Paint {
    let [r, g, b, share] = effects.flash;
    if share > 0.0 {
        color = color.lerp(Vec4::new(r, g, b, 1.0) * color.w, share).with_w(color.w);
    }
    Paint::new(if effects.is_additive { color.with_w(0.0) } else { color })
}

impl Surface for Band {
    fn set_effects(&mut self, effects: Effects) {
        self.effects = effects;
        self.rasterizer.clip = effects.clip;
    }

    fn fill(&mut self, triangles: &[Triangle], color: Color) {
        let paint = paint_with(&self.effects, premultiplied(color.to_rgba8()));
        let margin = if paint.is_opaque() { CRACK_MARGIN } else { 0.0 };
        for &triangle in triangles {
            self.rasterizer.add(triangle, margin);
        }
        self.rasterizer.drain(|_, _, index, mask| self.buffer.blend(index, mask, paint));
    }

    fn image(&mut self, image: Image, region: Rect, place: Affine2, color: Color) {
        // An image that has been released is not drawn.
        _ = image.read(|size, pixels| {
            self.draw_texture(
                &Texture { size, pixels, sampling: image.sampling() },
                region,
                place,
                color,
            );
        });
    }

    fn glyph(&mut self, glyph: Glyph, place: Affine2, color: Color) {
        if self.glyphs.len() == MAX_GLYPHS {
            self.glyphs.clear();
        }
        let Some(Coverage { width, height, corner, alpha }) =
            self.glyphs.entry(glyph).or_insert_with(|| glyph.rasterize())
        else {
            return;
        };
        let tint = premultiplied(color.to_rgba8());
        let size = Vec2::new(*width as f32, *height as f32);
        let texel = |at: Vec2| {
            let at = at.min(size - 1.0);
            Vec4::splat(f32::from(alpha[at.y as usize * *width as usize + at.x as usize]) / 255.0)
        };
        let to_texels = add_quad(&mut self.rasterizer, Rect::new(*corner, *corner + size), place);
        self.rasterizer.drain(|x, y, index, _| {
            // The bitmap is anti-aliased already, and beyond its edge the filter finds only its empty border.
            let at = to_texels(point(x as f64 + 0.5, y as f64 + 0.5)).to_vec2() - *corner;
            let color = bilinear(at.max(Vec2::splat(0.5)).min(size - 0.5), texel) * tint;
            if color.w > 0.0 {
                self.buffer.blend(index, Mask::MAX, paint_with(&self.effects, color));
            }
        });
    }
}

/// The pixels of an image, while it is being drawn.
struct Texture<'a> {
    size: [u32; 2],
    pixels: &'a [[u8; 4]],
    sampling: Sampling,
}

impl Band {
    /// A sprite's edges are not anti-aliased, so that pixel art keeps its size at any position.
    fn draw_texture(&mut self, texture: &Texture<'_>, region: Rect, place: Affine2, color: Color) {
        let tint = premultiplied(color.to_rgba8());
        let (min, max) = (Point::from(region.min), Point::from(region.max));
        let to_texels = add_quad(&mut self.rasterizer, region, place);
        self.rasterizer.drain(|x, y, index, mask| {
            let center = point(x as f64 + 0.5, y as f64 + 0.5);
            let at = to_texels(center + point(TIE_BREAK, TIE_BREAK));
            let has_center = (min.x..max.x).contains(&at.x) && (min.y..max.y).contains(&at.y);
            let at = match texture.sampling {
                Sampling::Nearest => point(at.x.floor() + 0.5, at.y.floor() + 0.5),
                _ => to_texels(center),
            };
            let color = sample(texture, region, at.to_vec2()) * tint;
            if color.w > 0.0 {
                self.buffer.blend_hard_edge(
                    index,
                    mask,
                    has_center,
                    paint_with(&self.effects, color),
                );
            }
        });
    }
}

/// Rasterises a rectangle of texels, which `place` maps to pixels. Returns the inverse of that mapping.
fn add_quad(
    rasterizer: &mut Rasterizer,
    region: Rect,
    place: Affine2,
) -> impl Fn(Point) -> Point + use<> {
    let [x_axis, y_axis, origin] = [place.x_axis, place.y_axis, place.translation].map(Point::from);
    let determinant = x_axis.perp().dot(y_axis);
    if determinant != 0.0 {
        let to_pixels =
            |at: Vec2| (origin + x_axis * f64::from(at.x) + y_axis * f64::from(at.y)).to_vec2();
        for triangle in rect_triangles(region) {
            rasterizer.add(triangle.map(to_pixels), CRACK_MARGIN);
        }
    }
    let rows = (y_axis.perp() * (-1.0 / determinant), x_axis.perp() * (1.0 / determinant));
    move |pixel| point(rows.0.dot(pixel - origin), rows.1.dot(pixel - origin))
}

/// Converts bytes with straight alpha to a premultiplied colour whose parts run from 0 to 1.
fn premultiplied(rgba: [u8; 4]) -> Vec4 {
    let straight = Vec4::from(rgba.map(f32::from)) / 255.0;
    (straight.truncate() * straight.w).extend(straight.w)
}

/// Returns the premultiplied colour at the texel position `at`, with nearest or bilinear filtering. The position is
/// clamped to half a texel inside `region`, so that nothing outside it contributes.
fn sample(texture: &Texture<'_>, region: Rect, at: Vec2) -> Vec4 {
    let texel = |at: Vec2| {
        let [width, height] = texture.size.map(|side| side as usize);
        premultiplied(
            texture.pixels
                [(at.y as usize).min(height - 1) * width + (at.x as usize).min(width - 1)],
        )
    };
    let at = at.max(region.min + 0.5).min(region.max - 0.5);
    if texture.sampling == Sampling::Nearest {
        return texel(at);
    }
    bilinear(at, texel)
}

/// Blends the four texels around `at`.
fn bilinear(at: Vec2, texel: impl Fn(Vec2) -> Vec4) -> Vec4 {
    let (corner, weight) = ((at - 0.5).floor(), (at - 0.5).fract_gl());
    let row = |start: Vec2| texel(start).lerp(texel(start + Vec2::X), weight.x);
    row(corner).lerp(row(corner + Vec2::Y), weight.y)
}
