//! Tessellation: the fills and strokes of shapes as triangles, in pixels and clipped to the neighbourhood of the view.

use std::f64::consts::{PI, TAU};

use super::placement::Placement;
use crate::math::point::{Point, point};
use crate::{Geometry, Polygon, Vec2};

pub(super) type Triangle = [Vec2; 3];

/// How many half widths a stroke's sharp corner may jut out.
const MITER_LIMIT: f64 = 4.0;
/// The most segments that a half circle is evenly divided into.
const MAX_STEPS: usize = 256;

/// A corner of an outline.
#[derive(Clone, Copy)]
struct Corner {
    position: Point,
    /// How far the corner moves for each unit by which the outline is offset.
    miter: Point,
}

impl Corner {
    fn offset(self, distance: f64) -> Point {
        self.position + self.miter * distance
    }
}

/// Turns shapes into triangles. It keeps its buffers between calls to avoid allocation.
#[derive(Default)]
pub(super) struct Tessellator {
    outline: Vec<Corner>,
    angles: Vec<f64>,
    fans: Fans,
}

/// The output, which is built from convex pieces.
#[derive(Default)]
struct Fans {
    piece: Vec<Point>,
    triangles: Vec<Triangle>,
}

impl Fans {
    /// Clips a convex outline, and appends it as a triangle fan.
    fn push(&mut self, outline: impl IntoIterator<Item = Point>, placement: &Placement<'_>) {
        self.piece.clear();
        self.piece.extend(outline);
        let mut corners = placement.clip(&mut self.piece);
        let (Some(first), Some(mut previous)) = (corners.next(), corners.next()) else { return };
        for corner in corners {
            self.triangles.push([first, previous, corner]);
            previous = corner;
        }
    }
}

/// Half the size of a shape that is centred on its origin. It is `None` for a polygon, and if a measure is not finite
/// or not above zero. `Geometry::bounds` would overflow for the largest circles.
fn half_size(shape: &Geometry) -> Option<Point> {
    let half = match *shape {
        Geometry::Circle { radius, .. } => Vec2::splat(radius),
        Geometry::Rect { size, .. } => size / 2.0,
        Geometry::Capsule { radius, height, .. } if height > 0.0 => {
            Vec2::new(radius, radius.max(height / 2.0))
        }
        _ => return None,
    };
    (half.is_finite() && half.min_element() > 0.0).then(|| half.into())
}

/// The corners of the rectangle from (-1, -1) to (1, 1).
const SQUARE: [Point; 4] = [point(-1.0, -1.0), point(1.0, -1.0), point(1.0, 1.0), point(-1.0, 1.0)];

impl Tessellator {
    /// Returns triangles that cover `shape` once.
    pub fn fill(&mut self, shape: &Geometry, placement: &Placement<'_>) -> &[Triangle] {
        self.fans.triangles.clear();
        if let Geometry::Polygon(polygon) = shape {
            if shape.bounds().is_some_and(|it| !placement.is_culled(it.min.into(), it.max.into())) {
                for piece in polygon.convex_pieces() {
                    self.fans.push(piece.map(Point::from), placement);
                }
            }
        } else if self.outline_centered(shape, 0.0, placement).is_some() {
            self.fans.push(self.outline.iter().map(|corner| corner.position), placement);
        }
        &self.fans.triangles
    }

    /// Returns a band of `width` centred on the outline of `shape`, with mitred joins.
    pub fn stroke(
        &mut self,
        shape: &Geometry,
        width: f32,
        placement: &Placement<'_>,
    ) -> &[Triangle] {
        self.fans.triangles.clear();
        let half_width = f64::from(width.min(f32::MAX)) / 2.0;
        if let Geometry::Polygon(polygon) = shape {
            let Some(bounds) = shape.bounds() else { return &[] };
            let (min, max) = (Point::from(bounds.min), Point::from(bounds.max));
            let margin = point(half_width, half_width);
            if placement.is_culled(min - margin * MITER_LIMIT, max + margin * MITER_LIMIT) {
                return &[];
            }
            // The bands of a stroke that dwarfs its polygon cross each other, which is needless if it hides the view.
            let (view_center, view_radius) = placement.local_view();
            if (view_center - min).length() + (max - min).length() + view_radius < half_width {
                self.fans.push(SQUARE.map(|sign| min + sign * margin), placement);
            } else {
                self.outline_polygon(polygon, placement);
                self.push_band(half_width, placement);
            }
        } else if let Some(half_size) = self.outline_centered(shape, half_width, placement) {
            if half_width < half_size.x.min(half_size.y) {
                self.push_band(half_width, placement);
            } else {
                // No hole is left.
                self.fans
                    .push(self.outline.iter().map(|corner| corner.offset(half_width)), placement);
            }
        }
        &self.fans.triangles
    }

    /// Appends two triangles for each edge of the outline.
    fn push_band(&mut self, half_width: f64, placement: &Placement<'_>) {
        for (index, from) in self.outline.iter().enumerate() {
            let to = self.outline[(index + 1) % self.outline.len()];
            let (a, b) = (from.offset(-half_width), from.offset(half_width));
            let (c, d) = (to.offset(-half_width), to.offset(half_width));
            self.fans.push([a, c, d], placement);
            self.fans.push([a, d, b], placement);
        }
    }

    /// Builds the outline of a rectangle, circle or capsule, and returns half its size. Returns `None` if it has no area,
    /// or is out of view even when grown by `margin`.
    fn outline_centered(
        &mut self,
        shape: &Geometry,
        margin: f64,
        placement: &Placement<'_>,
    ) -> Option<Point> {
        let half = half_size(shape)?;
        let grown = half + point(margin, margin);
        if placement.is_culled(grown * -1.0, grown) {
            return None;
        }
        self.outline.clear();
        if let Geometry::Rect { .. } = shape {
            self.outline.extend(SQUARE.map(|sign| Corner { position: half * sign, miter: sign }));
        } else {
            for side in [1.0, -1.0] {
                self.push_cap(side, half.y - half.x, half.x, margin, placement);
            }
        }
        Some(half)
    }

    /// Appends a half circle whose centre is `distance` from the origin: the lower one if `side` is 1, and the upper one
    /// if it is -1.
    fn push_cap(
        &mut self,
        side: f64,
        distance: f64,
        radius: f64,
        margin: f64,
        placement: &Placement<'_>,
    ) {
        /// How many more segments a huge circle gets on each side of the middle of the view.
        const STEPS_IN_VIEW: i32 = 32;
        let center = point(0.0, distance);
        // This many segments stay within about a twentieth of a pixel of the true curve.
        let needed =
            (TAU / 4.0 * ((radius + margin) * placement.pixels_per_unit() * 10.0).sqrt()) as usize;
        let steps = needed.clamp(4, MAX_STEPS);
        // The two halves of a circle share their ends.
        let last = if distance > 0.0 { steps } else { steps - 1 };
        self.angles.clear();
        self.angles.extend((0..=last).map(|step| PI * step as f64 / steps as f64));
        if needed > MAX_STEPS {
            // Only a short arc of such a circle can be in view, so only that is divided further.
            let (view_center, view_radius) = placement.local_view();
            let to_view = view_center * side - center;
            let spread =
                libm::asin((view_radius / to_view.length()).min(1.0)) / f64::from(STEPS_IN_VIEW);
            // Measured from straight down, so that the angle wraps round at the far side of the other half.
            let middle = PI / 2.0 - libm::atan2(to_view.x, to_view.y);
            let in_view =
                (-STEPS_IN_VIEW..=STEPS_IN_VIEW).map(|step| middle + spread * f64::from(step));
            self.angles.extend(in_view.filter(|&angle| angle > 0.0 && angle < PI));
            self.angles.sort_by(f64::total_cmp);
        }
        for &angle in &self.angles {
            let (sin, cos) = libm::sincos(angle);
            let outward = point(cos, sin);
            self.outline.push(Corner {
                position: (center + outward * radius) * side,
                miter: outward * side,
            });
        }
    }

    /// Builds the outline of a polygon, without the repeated points that would give an edge no direction.
    fn outline_polygon(&mut self, polygon: &Polygon, placement: &Placement<'_>) {
        let outline = &mut self.outline;
        let corner =
            |&position: &Vec2| Corner { position: position.into(), miter: point(0.0, 0.0) };
        outline.clear();
        outline.extend(polygon.points().iter().map(corner));
        // Points that differ only by rounding count as one, unless the difference can be seen.
        let visible = 0.1 / placement.pixels_per_unit();
        let coincide = |a: &Corner, b: &Corner| {
            (a.position - b.position).length() <= visible.min(a.position.length() * 1e-5)
        };
        outline.dedup_by(|a, b| coincide(a, b));
        if matches!(&outline[..], [first, .., last] if coincide(first, last)) {
            outline.pop();
        }
        let count = outline.len();
        for index in 0..count {
            let [before, here, after] =
                [count - 1, 0, 1].map(|step| outline[(index + step) % count].position);
            let normal = |edge: Point| edge.perp() * edge.length().max(f64::MIN_POSITIVE).recip();
            let (a, b) = (normal(here - before), normal(after - here));
            let miter = (a + b) * (1.0 + a.dot(b)).max(1e-6).recip();
            outline[index].miter = miter * (MITER_LIMIT / miter.length()).min(1.0);
        }
    }
}
