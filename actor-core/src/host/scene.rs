//! The front end that both renderers share. It culls a draw list, and turns the rest into triangles, glyphs and images
//! in pixel coordinates.

use super::glyphs::Glyph;
use super::tessellate::{Tessellator, Triangle};
use crate::glam::{Affine2, Mat2};
use crate::{Color, DrawList, Image, Primitive, Rect, Space, TextBlock, Transform, Vec2, Viewport};

/// The back end of a renderer, which [`Painter`] draws on.
pub(super) trait Surface {
    /// Fills one shape, whose triangles do not overlap.
    fn fill(&mut self, triangles: &[Triangle], color: Color);
    /// Draws a glyph. `place` maps the glyph's pixels, measured from its origin on the baseline, to the surface's.
    fn glyph(&mut self, glyph: Glyph, place: Affine2, color: Color);
    /// Draws part of an image. `place` maps the image's pixels to the surface's. No pixel outside `region` may show.
    fn image(&mut self, image: Image, region: Rect, place: Affine2, color: Color);
}

/// Draws a [`DrawList`] on a [`Surface`]. It keeps its buffers between frames to avoid allocation.
#[derive(Default)]
pub(super) struct Painter {
    tessellator: Tessellator,
    triangles: Vec<Triangle>,
}

/// Splits a rectangle into two triangles.
pub(super) fn rect_triangles(Rect { min, max }: Rect) -> [Triangle; 2] {
    [[min, min.with_x(max.x), max], [min, max, min.with_y(max.y)]]
}

fn affine(transform: &Transform) -> Affine2 {
    let forward = transform.forward();
    let axes = Mat2::from_cols(forward * transform.scale.x, forward.perp() * transform.scale.y);
    Affine2::from_mat2_translation(axes, transform.position)
}

impl Painter {
    /// Draws the list for a window of `size` pixels. The caller clears the surface to the background colour.
    pub fn paint(&mut self, list: &DrawList, size: Vec2, surface: &mut impl Surface) {
        let camera = list.camera();
        let viewport = Viewport::fit(camera.design_size(), size);
        let scale = Vec2::splat(viewport.scale);
        let from_screen = affine(&Transform { scale, ..viewport.origin.into() });
        // Each space has a transform to pixels, and a visible rectangle to cull against.
        let screen = (from_screen, Rect::new(Vec2::ZERO, camera.design_size()));
        let world = (from_screen * affine(&camera.view()), camera.visible_rect());

        for command in list.commands() {
            let (to_pixels, visible) = if command.space == Space::Screen { screen } else { world };
            let place = to_pixels * affine(&command.transform);
            // Glyphs and sharp corners can jut out of their bounds a little.
            let is_visible =
                |bounds: Rect| bounds.grown(bounds.size().min_element() / 2.0).meets(&visible);
            if !place.is_finite() || !command.bounds().is_some_and(is_visible) {
                continue;
            }
            let pixels_per_unit =
                place.x_axis.length_squared().max(place.y_axis.length_squared()).sqrt();
            self.triangles.clear();
            match &command.primitive {
                Primitive::Fill(shape) => {
                    self.tessellator.fill(shape, pixels_per_unit, &mut self.triangles)
                }
                Primitive::Stroke { shape, width, .. } => {
                    self.tessellator.stroke(shape, *width, pixels_per_unit, &mut self.triangles);
                }
                &Primitive::Image { image, region, area, .. } => {
                    let scale = area.size() / region.size();
                    let from_texels =
                        affine(&Transform { scale, ..(area.min - region.min * scale).into() });
                    let region = Rect::new(region.min, region.max);
                    if from_texels.is_finite() {
                        surface.image(image, region, place * from_texels, command.color);
                    }
                    continue;
                }
                Primitive::Text(text) => {
                    paint_text(text, place, pixels_per_unit, command.color, surface)
                }
            }
            for corner in self.triangles.as_flattened_mut() {
                *corner = place.transform_point2(*corner);
            }
            surface.fill(&self.triangles, command.color);
        }

        // The letterbox bars are drawn on top, because drivers disagree about the edge of a scissor rectangle.
        let (near, far) =
            (viewport.origin.round(), viewport.to_window(camera.design_size()).round());
        let (zero, [x, y]) = (Vec2::ZERO, size.to_array());
        for (min, max) in [
            (zero, near.with_y(y)),
            (zero, near.with_x(x)),
            (far.with_y(0.0), size),
            (far.with_x(0.0), size),
        ] {
            surface.fill(&rect_triangles(Rect { min, max }), Color::BLACK);
        }
    }
}

/// Draws each glyph of a text block, rasterised at about the size that it has on the surface.
fn paint_text(
    text: &TextBlock,
    place: Affine2,
    pixels_per_unit: f32,
    color: Color,
    surface: &mut impl Surface,
) {
    for (character, start) in text.glyphs() {
        let glyph = Glyph::new(text.font, character, text.size * pixels_per_unit);
        let axes = place.matrix2 * (text.size / glyph.pixels_per_em());
        let start = place.transform_point2(start);
        // Upright text at nearly its rasterised size is snapped to whole pixels, which keeps it sharp.
        let is_pixel_aligned = axes.abs_diff_eq(Mat2::IDENTITY, 0.03) && axes.x_axis.y == 0.0;
        let place = if is_pixel_aligned {
            Affine2::from_translation(start.round())
        } else {
            Affine2::from_mat2_translation(axes, start)
        };
        surface.glyph(glyph, place, color);
    }
}
