//! Tessellation: the fills and strokes of shapes as triangles, in each shape's local units.

use std::f32::consts::{PI, TAU};

use crate::{Geometry, Vec2};

pub(super) type Triangle = [Vec2; 3];

/// Turns shapes into triangles. It keeps its outline buffer between calls to avoid allocation.
#[derive(Default)]
pub(super) struct Tessellator {
    outline: Vec<Vec2>,
}

impl Tessellator {
    /// Appends a triangle fan for each convex piece of `shape`. `pixels_per_unit` decides how finely curves are
    /// divided.
    pub fn fill(&mut self, shape: &Geometry, pixels_per_unit: f32, out: &mut Vec<Triangle>) {
        let mut fan = |outline: &[Vec2]| {
            out.extend(outline.windows(2).skip(1).map(|edge| [outline[0], edge[0], edge[1]]));
        };
        if let Geometry::Polygon(polygon) = shape {
            for piece in polygon.convex_pieces() {
                self.outline.clear();
                self.outline.extend(piece);
                fan(&self.outline);
            }
        } else {
            fan(self.build_outline(shape, pixels_per_unit));
        }
    }

    /// Appends a band of `width` centred on the outline of `shape`, as two triangles for each edge, with mitred joins.
    pub fn stroke(
        &mut self,
        shape: &Geometry,
        width: f32,
        pixels_per_unit: f32,
        out: &mut Vec<Triangle>,
    ) {
        /// How many half widths a sharp corner may jut out.
        const MITER_LIMIT: f32 = 4.0;
        let outline = self.build_outline(shape, pixels_per_unit);
        let corner = |index: usize| {
            let [before, here, after] =
                [outline.len() - 1, 0, 1].map(|step| outline[(index + step) % outline.len()]);
            let [a, b] = [here - before, after - here].map(|edge| edge.normalize_or_zero().perp());
            let miter = ((a + b) / (1.0 + a.dot(b)).max(1e-6)).clamp_length_max(MITER_LIMIT);
            [here - miter * width / 2.0, here + miter * width / 2.0]
        };
        for index in 0..outline.len() {
            let ([a, b], [c, d]) = (corner(index), corner(index + 1));
            out.extend([[a, c, d], [a, d, b]]);
        }
    }

    /// Returns the shape's outline without repeated points. It is empty if the shape has no area.
    fn build_outline(&mut self, shape: &Geometry, pixels_per_unit: f32) -> &[Vec2] {
        self.outline.clear();
        match (shape, shape.bounds()) {
            (Geometry::Polygon(polygon), Some(_)) => self.outline.extend(polygon.points()),
            (&(Geometry::Circle { radius } | Geometry::Capsule { radius, .. }), Some(bounds)) => {
                // The outline is the half circle of the lower cap, followed by the same points turned by 180 degrees.
                let cap = Vec2::new(0.0, bounds.max.y - radius);
                let steps = half_turn_steps(radius * pixels_per_unit);
                let arc = (0..=steps)
                    .map(|step| cap + Vec2::from_angle(PI * step as f32 / steps as f32) * radius);
                self.outline.extend(arc);
                self.outline.extend_from_within(..);
                for point in &mut self.outline[steps + 1..] {
                    *point = -*point;
                }
            }
            (_, Some(rect)) => {
                self.outline.extend([
                    rect.min,
                    rect.min.with_x(rect.max.x),
                    rect.max,
                    rect.min.with_y(rect.max.y),
                ]);
            }
            (_, None) => {}
        }
        let coincide = |a: Vec2, b: Vec2| a.distance(b) <= a.length() * 1e-5;
        self.outline.dedup_by(|a, b| coincide(*a, *b));
        if matches!(self.outline[..], [first, .., last] if coincide(first, last)) {
            self.outline.pop();
        }
        &self.outline
    }
}

/// Returns how many segments keep a half circle within about a twentieth of a pixel of the true curve, up to 256.
fn half_turn_steps(radius_in_pixels: f32) -> usize {
    ((TAU / 4.0 * (radius_in_pixels * 10.0).sqrt()) as usize).clamp(4, 256)
}
