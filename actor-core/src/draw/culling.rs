//! Conservative bounds for view culling: of what a camera can see, and of what an actor draws, each either in one step
//! or anywhere between two.
//!
//! They may be too large but never too small. Whatever is not finite, or is on the screen and in view, has the bounds
//! [`EVERYWHERE`], and so is never culled.

use glam::Vec2;

use super::camera::Camera;
use super::draw_list::{DrawCommand, Primitive, Space};
use super::tracking::{Anchor, DrawnObject};
use crate::geometry::shape::Geometry;
use crate::math::rect::Rect;
use crate::math::transform::Transform;

/// The bounds of nothing, which is the identity of `Rect::union`.
pub(crate) const NOWHERE: Rect = Rect { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
pub(crate) const EVERYWHERE: Rect = Rect { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY };

/// A renderer may show up to a pixel beyond the design field. This share of the field's longer side covers that.
const FIELD_MARGIN: f32 = 1.0 / 32.0;
/// How far a glyph may reach from its line, in ems.
const GLYPH_REACH: f32 = 4.0;
/// How many of its widths the mitred corner of a stroke may jut out.
const MITER_REACH: f32 = 2.0;

/// The rectangle around the segment from `from` to `to`, grown by `extent` and by far more than any rounding error.
#[inline]
fn sweep(from: Vec2, to: Vec2, extent: Vec2) -> Rect {
    let extent = extent + (from.abs() + to.abs() + extent) * 1e-5;
    if extent.is_finite() {
        Rect { min: from.min(to) - extent, max: from.max(to) + extent }
    } else {
        EVERYWHERE
    }
}

/// The design field with its margin, which is what can be seen of screen space.
pub(crate) fn screen_bounds(camera: &Camera) -> Rect {
    let size = camera.design_size();
    Rect::new(Vec2::ZERO, size).grown(size.max_element() * FIELD_MARGIN)
}

/// The part of the world that is in view at any time while the camera is interpolated from `from` to `to`.
pub(crate) fn view_bounds(from: &Camera, to: &Camera) -> Rect {
    // On the way from one sign to the other the zoom is zero, where all is in view.
    if from.zoom.signum() != to.zoom.signum() {
        return EVERYWHERE;
    }
    let half = screen_bounds(to).size() / 2.0 / from.zoom.abs().min(to.zoom.abs());
    let extent = if from.rotation == to.rotation {
        let along = to.view().forward().abs();
        along * half.x + Vec2::new(along.y, along.x) * half.y
    } else {
        Vec2::splat(half.length())
    };
    sweep(from.position, to.position, extent)
}

/// Half the size of a rectangle that is centred on the primitive's origin and holds it, in its own units.
#[inline(always)]
fn local_extent(primitive: &Primitive) -> Vec2 {
    match primitive {
        Primitive::Image { area, .. } => extent_of_rect(*area),
        Primitive::Fill(shape) => extent_of_shape(shape),
        Primitive::Stroke { shape, width } => extent_of_shape(shape) + width * MITER_REACH,
        Primitive::Glyph { size, .. } => Vec2::splat(size * GLYPH_REACH),
        Primitive::Text(text) => {
            text.bounds().map_or(Vec2::ZERO, extent_of_rect) + text.size * GLYPH_REACH
        }
    }
}

#[inline]
fn extent_of_rect(Rect { min, max }: Rect) -> Vec2 {
    min.abs().max(max.abs())
}

fn extent_of_shape(shape: &Geometry) -> Vec2 {
    match *shape {
        Geometry::Circle { radius } => Vec2::splat(radius.abs()),
        Geometry::Rect { size } => size.abs() / 2.0,
        Geometry::Capsule { radius, height } => Vec2::new(radius, radius.max(height / 2.0)).abs(),
        Geometry::Polygon(_) | Geometry::Compound { .. } => {
            shape.bounds().map_or(Vec2::ZERO, extent_of_rect)
        }
    }
}

/// The bounds of a primitive of `extent` while its transform is interpolated from `from` to `to`.
#[inline]
fn sweep_transform(from: &Transform, to: &Transform, extent: Vec2) -> Rect {
    let mut extent = extent * from.scale.abs().max(to.scale.abs());
    if from.rotation != 0.0 || to.rotation != 0.0 {
        // The sum of the sides is at least the diagonal, so it holds at every angle.
        extent = Vec2::splat(extent.element_sum());
    }
    sweep(from.position, to.position, extent)
}

/// Converts a command's bounds to world space. `screen` is the result of `screen_bounds`.
#[inline]
fn in_world(bounds: Rect, space: Space, screen: &Rect) -> Rect {
    match space {
        Space::World => bounds,
        Space::Screen if bounds.meets(screen) => EVERYWHERE,
        Space::Screen => NOWHERE,
    }
}

/// What one actor drew in one step. The objects' ranges index `commands`, once the first object's start is subtracted.
#[derive(Clone, Copy)]
pub(crate) struct ActorDrawing<'a> {
    pub objects: &'a [DrawnObject],
    pub commands: &'a [DrawCommand],
}

impl<'a> ActorDrawing<'a> {
    #[inline]
    pub fn commands_of(&self, object: &DrawnObject) -> &'a [DrawCommand] {
        let first = self.objects[0].sequence.start;
        let range = &object.sequence;
        &self.commands[(range.start - first) as usize..(range.end - first) as usize]
    }

    /// Where in the world a camera must look to see any of it.
    #[inline(always)]
    pub fn bounds(&self, screen: &Rect) -> Rect {
        let mut bounds = NOWHERE;
        for DrawCommand { primitive, transform, space, .. } in self.commands {
            let own = sweep_transform(transform, transform, local_extent(primitive));
            bounds = bounds.union(&in_world(own, *space, screen));
        }
        bounds
    }

    /// The bounds of wherever `DrawList::blend` may move the commands, on their way from `earlier`. It covers both of the
    /// ways in which a command can be interpolated, and does not work out which one applies.
    #[inline(always)]
    pub fn swept_bounds(&self, earlier: &ActorDrawing<'_>, screen: &Rect) -> Rect {
        let mut bounds = NOWHERE;
        // Both lists are in attachment order.
        let mut candidates = earlier.objects.iter().peekable();
        for now in self.objects {
            while candidates.next_if(|then| then.source < now.source).is_some() {}
            let Some(then) = candidates.next_if(|then| then.source == now.source) else { continue };
            let (before, after) = (earlier.commands_of(then), self.commands_of(now));
            for (index, command) in after.iter().enumerate() {
                let extent = local_extent(&command.primitive);
                let mut own = sweep_with_origin(command, extent, &then.origin, &now.origin);
                if before.len() == after.len() {
                    let DrawCommand { primitive, transform, .. } = &before[index];
                    let extent = extent.max(local_extent(primitive));
                    own = own.union(&sweep_transform(transform, &command.transform, extent));
                }
                bounds = bounds.union(&in_world(own, command.space, screen));
            }
        }
        bounds
    }
}

/// The bounds of a command that keeps its place on an object whose origin is interpolated from `from` to `to`.
#[inline]
fn sweep_with_origin(
    command: &DrawCommand,
    extent: Vec2,
    from: &Transform,
    to: &Transform,
) -> Rect {
    let Transform { position, scale, .. } = command.transform;
    let radius = |extent: Vec2| Vec2::splat(extent.abs().element_sum());
    match command.tracking.anchor {
        Anchor::Transform => {
            let origin_scale = from.scale.abs().max(to.scale.abs());
            let size = radius(extent * scale * (origin_scale / to.scale));
            sweep(from.position, to.position, radius(command.tracking.offset * origin_scale) + size)
        }
        Anchor::Position => {
            sweep(position + (from.position - to.position), position, radius(extent * scale))
        }
        Anchor::None => NOWHERE,
    }
}
