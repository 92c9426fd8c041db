//! The mapping from a primitive's own units to pixels, with culling and clipping.
//!
//! It is computed in `f64`, in which no product of a few `f32`s overflows, and in which the corners that two tiles share
//! round to the same pixel position. What it hands to a renderer is finite and near the view.

use crate::glam::Affine2;
use crate::math::point::{Point, point};
use crate::{Camera, Rect, Space, Transform, Vec2, Viewport};

/// What a window sees of one [`Space`].
pub(super) struct View {
    /// The point of the space that is in the middle of the design field.
    position: Point,
    pixels_per_unit: f64,
    /// Design units for each unit of the space.
    zoom: f32,
    /// The rotation from the space to pixels, as a unit vector.
    turn: Point,
    /// The middle of the design field and half of its size, in pixels.
    center: Point,
    half_size: Point,
    /// The distance in pixels from `center` beyond which nothing shows.
    radius: f64,
}

fn turn_of(rotation: f32) -> Point {
    if rotation == 0.0 {
        return point(1.0, 0.0);
    }
    let (sin, cos) = libm::sincos(rotation.into());
    point(cos, sin)
}

/// Whether `texels` from `texel` on, along one axis, are at least one texel and few enough to be exact in an `f32`.
#[inline]
fn is_ordinary_range(texel: f64, texels: f64) -> bool {
    (texels.abs() >= 1.0) & (texel.abs() + texels.abs() < 1e6)
}

impl View {
    pub fn new(space: Space, camera: &Camera, viewport: &Viewport) -> Self {
        let half_field = camera.design_size() / 2.0;
        let (position, zoom, rotation) = match space {
            Space::Screen => (half_field, 1.0, 0.0),
            _ => (camera.position, camera.zoom, camera.rotation),
        };
        let mut position = Point::from(position);
        if camera.pixel_perfect && zoom != 0.0 {
            // The corner of the field is put on the grid that `snap` uses.
            let (zoom, half) = (f64::from(zoom), Point::from(half_field));
            let snap = |at: f64, half: f64| ((at * zoom - half + 0.5).floor() + half) / zoom;
            position = point(snap(position.x, half.x), snap(position.y, half.y));
        }
        let scale = f64::from(viewport.scale);
        let half_size = Point::from(half_field) * scale;
        // The bars end on whole pixels, so up to half a pixel shows beyond the field.
        let padded = half_size + point(1.0, 1.0);
        Self {
            position,
            zoom,
            pixels_per_unit: f64::from(zoom) * scale,
            turn: turn_of(-rotation),
            center: Point::from(viewport.origin) + half_size,
            half_size: padded,
            radius: padded.length(),
        }
    }

    /// Moves a primitive by up to half a design unit, so that its point `corner` is on a whole one.
    #[inline]
    pub fn snap(&self, transform: &Transform, corner: Vec2) -> Transform {
        let corner = match transform.rotation {
            0.0 => corner * transform.scale,
            _ => transform.transform_point(corner) - transform.position,
        };
        let snapped = ((transform.position + corner) * self.zoom + 0.5).floor() / self.zoom;
        Transform { position: snapped - corner, ..*transform }
    }

    /// The upright rectangle of pixels around a rectangle of the space.
    pub fn pixels_of(&self, Rect { min, max }: Rect) -> Rect {
        let pixel = |at: Vec2| {
            let from_center = (Point::from(at) - self.position) * self.pixels_per_unit;
            (self.center + from_center.rotated(self.turn)).to_vec2()
        };
        Rect::new(pixel(min), pixel(max))
            .union(&Rect::new(pixel(min.with_x(max.x)), pixel(max.with_x(min.x))))
    }

    /// The common case of an image: neither it nor the view is turned, and it is in view and small enough to need no
    /// cropping. Returns what `place` and then `small_texture` would, or `None` in any other case.
    #[inline]
    pub fn upright_texture(
        &self,
        transform: &Transform,
        region: Rect,
        area: Rect,
    ) -> Option<Affine2> {
        if transform.rotation != 0.0 || self.turn != point(1.0, 0.0) {
            return None;
        }
        let offset = (Point::from(transform.position) - self.position) * self.pixels_per_unit;
        let scale = Point::from(transform.scale) * self.pixels_per_unit;
        let from = Point::from(area.min) * scale + offset;
        let size = Point::from(area.max) * scale + offset - from;
        let texel = Point::from(region.min);
        let texels = Point::from(region.max) - texel;
        let is_ordinary = |from: f64, size: f64, half_view: f64, texel: f64, texels: f64| {
            let is_in_view = (from + size / 2.0).abs() <= half_view + size.abs() / 2.0;
            let is_small = (size.abs() <= 2.0 * self.radius) & (size.abs() >= 1e-6);
            is_in_view & is_small & is_ordinary_range(texel, texels)
        };
        if !(is_ordinary(from.x, size.x, self.half_size.x, texel.x, texels.x)
            & is_ordinary(from.y, size.y, self.half_size.y, texel.y, texels.y))
        {
            return None;
        }
        let scale = point(size.x / texels.x, size.y / texels.y);
        Some(Affine2::from_cols(
            Vec2::new(scale.x as f32, 0.0),
            Vec2::new(0.0, scale.y as f32),
            (self.center + (from - texel * scale)).to_vec2(),
        ))
    }

    /// Places a primitive. Returns `None` if it would have no area, or if a number is not finite.
    pub fn place(&self, transform: &Transform) -> Option<Placement<'_>> {
        let own_turn = turn_of(transform.rotation);
        let from_center = (Point::from(transform.position) - self.position) * self.pixels_per_unit;
        let scale = Point::from(transform.scale) * self.pixels_per_unit;
        let (offset, turn) = (from_center.unrotated(own_turn), own_turn.rotated(self.turn));
        let is_finite = scale.is_finite() && offset.is_finite() && turn.is_finite();
        (is_finite && scale.x != 0.0 && scale.y != 0.0).then_some(Placement {
            view: self,
            scale,
            offset,
            turn,
        })
    }
}

/// Where one primitive is in a view.
///
/// A local point `p` is at `p * scale + offset` in the *aligned* frame, which is measured in pixels from the middle of
/// the view, along the primitive's axes. Clipping there is exact for an upright edge however long it is, whereas after
/// the rotation the length of a huge beam would have swamped its width.
pub(super) struct Placement<'v> {
    view: &'v View,
    scale: Point,
    offset: Point,
    /// The rotation from the aligned frame to pixels, as a unit vector.
    turn: Point,
}

/// One axis of a texture in the aligned frame.
struct TextureAxis {
    pixels_per_texel: f64,
    /// The texel coordinate of the middle of the view.
    center: f64,
}

impl TextureAxis {
    /// The axis on which the texel coordinate `texel` is at the aligned coordinate `aligned`.
    ///
    /// A texel many times larger than the view is drawn smaller than it is, so that its corners fit in an `f32`. That
    /// hardly shows, because the nearest edge between texels keeps its place if it is in view, and otherwise stays out.
    fn new(texel: f64, aligned: f64, pixels_per_texel: f64, view_radius: f64) -> Self {
        const MAX_RADII_PER_TEXEL: f64 = 64.0;
        let center = texel - aligned / pixels_per_texel;
        let limit = MAX_RADII_PER_TEXEL * view_radius;
        if pixels_per_texel.abs() <= limit {
            return Self { pixels_per_texel, center };
        }
        let edge = center.round();
        let pixels_past_edge =
            -(aligned + (edge - texel) * pixels_per_texel) * pixels_per_texel.signum();
        let least = pixels_past_edge.abs().min(view_radius) / limit;
        let texels_past_edge = (center - edge).abs().max(least).copysign(pixels_past_edge);
        Self { pixels_per_texel: limit.copysign(pixels_per_texel), center: edge + texels_past_edge }
    }

    /// Cuts off the part of a range of texels that is far out of view. The margin leaves the filter what it samples.
    fn crop(&self, [min, max]: [f32; 2], view_radius: f64) -> [f32; 2] {
        let reach = 4.0 * view_radius / self.pixels_per_texel.abs() + 2.0;
        [
            min.max((self.center - reach).floor() as f32),
            max.min((self.center + reach).ceil() as f32),
        ]
    }
}

impl Placement<'_> {
    /// The larger of the two scales.
    pub fn pixels_per_unit(&self) -> f64 {
        self.scale.x.abs().max(self.scale.y.abs())
    }

    /// The centre and the radius of a circle around the view, in local units.
    pub fn local_view(&self) -> (Point, f64) {
        let center = point(-self.offset.x / self.scale.x, -self.offset.y / self.scale.y);
        (center, self.view.radius / self.scale.x.abs().min(self.scale.y.abs()))
    }

    fn aligned(&self, local: Point) -> Point {
        local * self.scale + self.offset
    }

    fn pixel(&self, aligned: Point) -> Vec2 {
        (self.view.center + aligned.rotated(self.turn)).to_vec2()
    }

    /// Returns whether a local rectangle is surely out of view. It is not if one of its numbers is NaN.
    pub fn is_culled(&self, min: Point, max: Point) -> bool {
        let (cos, sin, half) = (self.turn.x.abs(), self.turn.y.abs(), self.view.half_size);
        let reach = point(half.x * cos + half.y * sin, half.x * sin + half.y * cos);
        let (a, b) = (self.aligned(min), self.aligned(max));
        let is_outside =
            |a: f64, b: f64, reach: f64| (a > reach && b > reach) || (a < -reach && b < -reach);
        is_outside(a.x, b.x, reach.x) || is_outside(a.y, b.y, reach.y)
    }

    /// Maps a convex outline to pixels, clipped to a guard band around the view. `outline` is used as scratch space.
    pub fn clip<'o>(&'o self, outline: &'o mut Vec<Point>) -> impl Iterator<Item = Vec2> {
        let guard = 4.0 * self.view.radius;
        let mut is_inside = true;
        for corner in outline.iter_mut() {
            *corner = self.aligned(*corner);
            is_inside &= corner.x.abs() <= guard && corner.y.abs() <= guard;
        }
        if !is_inside {
            // Each pass clips the right side and turns the outline by a quarter, so four bring it back.
            for _ in 0..4 {
                clip_right(outline, guard);
                for corner in outline.iter_mut() {
                    *corner = corner.perp();
                }
            }
        }
        outline.iter().map(|&corner| self.pixel(corner))
    }

    /// The fast path of `texture`, for a `region` that is stretched from `min` to `max`. Returns `None` unless it is
    /// small enough to need no cropping.
    pub fn small_texture(&self, region: Rect, min: Point, max: Point) -> Option<Affine2> {
        let (from, to, guard) = (self.aligned(min), self.aligned(max), 4.0 * self.view.radius);
        let (texel, size) = (Point::from(region.min), to - from);
        let texels = Point::from(region.max) - texel;
        let is_small = [from.x, from.y, to.x, to.y].iter().all(|at| at.abs() <= guard);
        let has_area = size.x * size.y != 0.0;
        if !(is_small
            && has_area
            && is_ordinary_range(texel.x, texels.x)
            && is_ordinary_range(texel.y, texels.y))
        {
            return None;
        }
        let scale = point(size.x / texels.x, size.y / texels.y);
        Some(Affine2::from_cols(
            (self.turn * scale.x).to_vec2(),
            (self.turn.perp() * scale.y).to_vec2(),
            self.pixel(from - texel * scale),
        ))
    }

    /// Returns the part of `region` to draw and the mapping from texels to pixels, for a texture whose `texel` is at
    /// `local` and whose texels are `texel_size` units large. Returns `None` if nothing can show.
    pub fn texture(
        &self,
        region: Rect,
        texel: Point,
        local: Point,
        texel_size: Point,
    ) -> Option<(Rect, Affine2)> {
        let (aligned, scale, radius) =
            (self.aligned(local), texel_size * self.scale, self.view.radius);
        if !(aligned.is_finite() && scale.is_finite()) {
            return None;
        }
        let x = TextureAxis::new(texel.x, aligned.x, scale.x, radius);
        let y = TextureAxis::new(texel.y, aligned.y, scale.y, radius);
        let [left, right] = x.crop([region.min.x, region.max.x], radius);
        let [top, bottom] = y.crop([region.min.y, region.max.y], radius);
        let place = Affine2::from_cols(
            (self.turn * x.pixels_per_texel).to_vec2(),
            (self.turn.perp() * y.pixels_per_texel).to_vec2(),
            self.pixel(point(-x.center * x.pixels_per_texel, -y.center * y.pixels_per_texel)),
        );
        let region = Rect { min: Vec2::new(left, top), max: Vec2::new(right, bottom) };
        let is_finite =
            [region.min, region.max].iter().all(|&at| place.transform_point2(at).is_finite());
        (left < right && top < bottom && is_finite).then_some((region, place))
    }
}

/// One pass of Sutherland and Hodgman's algorithm, which removes the part of a convex outline where x is above `limit`.
fn clip_right(outline: &mut Vec<Point>, limit: f64) {
    let count = outline.len();
    for index in 0..count {
        let (from, to) = (outline[index], outline[(index + 1) % count]);
        if from.x <= limit {
            outline.push(from);
        }
        if (from.x <= limit) != (to.x <= limit) {
            // Measuring from the end that is nearer to the limit loses the fewest digits. It also gives two outlines that
            // share this edge the same point, whichever way each runs along it.
            let key = |end: Point| ((end.x - limit).abs(), end);
            let (near, far) = if key(from) < key(to) { (from, to) } else { (to, from) };
            let slope = (far.y - near.y) / (far.x - near.x);
            outline.push(point(limit, near.y + (limit - near.x) * slope));
        }
    }
    outline.drain(..count);
}
