//! The front end that both renderers share. It culls a draw list, and turns the rest into triangles, glyphs and images
//! in pixel coordinates, which are finite whatever numbers the list holds.

use super::glyphs::{Glyph, Symbol};
use super::placement::{Placement, View};
use super::tessellate::{Tessellator, Triangle};
use crate::glam::{Affine2, BVec2, Mat2};
use crate::math::point::{Point, point};
use crate::{
    BlendMode, Color, DrawCommand, DrawList, DrawStyle, Font, Image, Primitive, Rect, Space,
    TextBlock, Transform, Vec2, Viewport,
};

/// A [`DrawStyle`] as a renderer needs it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Effects {
    pub is_additive: bool,
    /// Straight red, green and blue, and the share of them, each from 0 to 1.
    pub flash: [f32; 4],
    /// The pixels that may be drawn. Its edges are whole numbers.
    pub clip: Rect,
}

impl Effects {
    pub const NONE: Self = Self {
        is_additive: false,
        flash: [0.0; 4],
        clip: Rect { min: Vec2::splat(-1e6), max: Vec2::splat(1e6) },
    };

    fn new(style: &DrawStyle, view: &View) -> Self {
        let Rect { min, max } = style.clip.map_or(Self::NONE.clip, |clip| view.pixels_of(clip));
        let edge = |at: Vec2| at.round().max(Self::NONE.clip.min).min(Self::NONE.clip.max);
        Self {
            is_additive: style.blend == BlendMode::Additive,
            flash: style.flash.to_rgba8().map(|part| f32::from(part) / 255.0),
            clip: Rect { min: edge(min), max: edge(max) },
        }
    }
}

/// The back end of a renderer, which [`Painter`] draws on.
pub(super) trait Surface {
    /// Applies effects to all that follows. At first there are none.
    fn set_effects(&mut self, effects: Effects);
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
}

/// Splits a rectangle into two triangles.
pub(super) fn rect_triangles(Rect { min, max }: Rect) -> [Triangle; 2] {
    [[min, min.with_x(max.x), max], [min, max, min.with_y(max.y)]]
}

impl Painter {
    /// Draws the list for a window of `size` pixels. The caller clears the surface to the background colour.
    pub fn paint(&mut self, list: &DrawList, size: Vec2, surface: &mut impl Surface) {
        let camera = list.camera();
        let viewport = Viewport::of(camera, size);
        let views = [Space::World, Space::Screen].map(|space| View::new(space, camera, &viewport));

        let mut has_effects = false;
        for command in list.commands() {
            let view = &views[usize::from(command.space == Space::Screen)];
            let style = list.style(command);
            if has_effects || style.is_some() {
                has_effects = style.is_some();
                surface.set_effects(style.map_or(Effects::NONE, |style| Effects::new(style, view)));
            }
            let snapped;
            let mut transform = &command.transform;
            if camera.pixel_perfect {
                snapped = view.snap(transform, corner_of(&command.primitive));
                transform = &snapped;
            }
            if let Primitive::Image { image, region, area, .. } = command.primitive
                && let Some(place) = view.upright_texture(transform, region, area)
            {
                surface.image(image, Rect::new(region.min, region.max), place, command.color);
            } else {
                self.paint_command(command, transform, view, surface);
            }
        }
        surface.set_effects(Effects::NONE);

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

    /// Draws any command. It is kept out of line, so that the loop over upright sprites stays small.
    #[inline(never)]
    fn paint_command(
        &mut self,
        command: &DrawCommand,
        transform: &Transform,
        view: &View,
        surface: &mut impl Surface,
    ) {
        let Some(placement) = view.place(transform) else { return };
        let color = command.color;
        match &command.primitive {
            Primitive::Fill(shape) => surface.fill(self.tessellator.fill(shape, &placement), color),
            Primitive::Stroke { shape, width, .. } => {
                surface.fill(self.tessellator.stroke(shape, *width, &placement), color);
            }
            &Primitive::Image { image, region, area, .. } => {
                if let Some((region, place)) = place_image(region, area, &placement) {
                    surface.image(image, region, place, color);
                }
            }
            Primitive::Text(text) => paint_text(text, &placement, color, surface),
            &Primitive::Glyph { font, id, size, .. } => {
                let glyphs = &mut [(Symbol::Number(id), Vec2::ZERO)].into_iter();
                paint_glyphs(font, size, glyphs, &placement, color, surface);
            }
        }
    }
}

/// The point of a primitive that pixel-perfect output puts on a whole pixel.
fn corner_of(primitive: &Primitive) -> Vec2 {
    match primitive {
        Primitive::Image { area, .. } => area.min,
        Primitive::Fill(shape) => shape.bounds().map_or(Vec2::ZERO, |bounds| bounds.min),
        // A baseline that is halfway between two pixels goes up, which leaves more room for descenders.
        Primitive::Text(text) => {
            text.glyphs().next().map_or(Vec2::ZERO, |(_, start)| start - Vec2::Y / 256.0)
        }
        _ => Vec2::ZERO,
    }
}

/// Returns the texels to draw and their mapping to pixels, for `region` stretched over `area`.
fn place_image(region: Rect, area: Rect, placement: &Placement<'_>) -> Option<(Rect, Affine2)> {
    let (min, max) = (Point::from(area.min), Point::from(area.max));
    let texels = Point::from(region.max) - region.min.into();
    if placement.is_culled(min, max) || !texels.is_finite() {
        return None;
    }
    if let Some(place) = placement.small_texture(region, min, max) {
        return Some((Rect::new(region.min, region.max), place));
    }
    let texel_size = point((max.x - min.x) / texels.x, (max.y - min.y) / texels.y);
    // Texels are measured from the corner that is nearest to the view, which keeps the edges of a huge image exact.
    let (view, _) = placement.local_view();
    let is_nearer = BVec2::new(
        (max.x - view.x).abs() < (min.x - view.x).abs(),
        (max.y - view.y).abs() < (min.y - view.y).abs(),
    );
    let corner = |rect: Rect| Point::from(Vec2::select(is_nearer, rect.max, rect.min));
    placement.texture(Rect::new(region.min, region.max), corner(region), corner(area), texel_size)
}

/// How far a glyph may reach from its origin, in ems.
const REACH: f32 = 4.0;

/// Whether no glyph of this size that starts within a rectangle can be seen.
fn are_glyphs_culled(Rect { min, max }: Rect, size: f32, placement: &Placement<'_>) -> bool {
    let margin = point(1.0, 1.0) * f64::from(size) * f64::from(REACH);
    placement.is_culled(Point::from(min) - margin, Point::from(max) + margin)
}

fn paint_text(
    text: &TextBlock,
    placement: &Placement<'_>,
    color: Color,
    surface: &mut impl Surface,
) {
    if text.bounds().is_some_and(|bounds| !are_glyphs_culled(bounds, text.size, placement)) {
        let glyphs = &mut text.glyphs().map(|(it, start)| (Symbol::Character(it), start));
        paint_glyphs(text.font, text.size, glyphs, placement, color, surface);
    }
}

/// Draws glyphs from their starts on the baseline, each rasterised at about the size that it has on the surface.
fn paint_glyphs(
    font: Font,
    size: f32,
    glyphs: &mut dyn Iterator<Item = (Symbol, Vec2)>,
    placement: &Placement<'_>,
    color: Color,
    surface: &mut impl Surface,
) {
    for (symbol, start) in glyphs {
        if are_glyphs_culled(Rect { min: start, max: start }, size, placement) {
            continue;
        }
        let size = f64::from(size);
        let glyph = Glyph::new(font, symbol, (size * placement.pixels_per_unit()) as f32);
        let extent = Rect::default().grown(REACH * glyph.pixels_per_em());
        let texel_size = point(1.0, 1.0) * (size / f64::from(glyph.pixels_per_em()));
        let Some((_, mut place)) =
            placement.texture(extent, point(0.0, 0.0), start.into(), texel_size)
        else {
            continue;
        };
        // Upright text at nearly its rasterised size is snapped to whole pixels, which keeps it sharp.
        if place.matrix2.abs_diff_eq(Mat2::IDENTITY, 0.03) && place.matrix2.x_axis.y == 0.0 {
            place = Affine2::from_translation(place.translation.round());
        }
        surface.glyph(glyph, place, color);
    }
}
