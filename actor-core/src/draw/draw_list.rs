//! [`DrawList`]: one frame as a list of commands, which is all that a renderer needs from the world.

use glam::Vec2;

use super::camera::Camera;
use super::color::Color;
use super::text::TextBlock;
use super::tracking::{Cuts, DrawnObject, Tracking};
use crate::assets::image::Image;
use crate::geometry::shape::Geometry;
use crate::id::Target;
use crate::math::rect::Rect;
use crate::math::transform::Transform;

/// The units that something is drawn in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Space {
    /// World units, seen through the camera.
    #[default]
    World,
    /// Units of the design field, whatever the camera does.
    Screen,
}

/// Something to draw, around its own origin.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Primitive {
    /// The inside of a shape.
    Fill(Geometry),
    /// A line along a shape's edge.
    #[non_exhaustive]
    Stroke {
        /// The shape.
        shape: Geometry,
        /// The width of the line, half of it on each side of the edge.
        width: f32,
    },
    /// Text.
    Text(TextBlock),
    /// Part of an image, multiplied by the colour.
    #[non_exhaustive]
    Image {
        /// The image.
        image: Image,
        /// The pixels that go to the top left corner (`min`) and the bottom right one (`max`). With
        /// those the other way round on an axis, the picture is flipped.
        region: Rect,
        /// Where it is drawn.
        area: Rect,
    },
}

/// One entry of a [`DrawList`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawCommand {
    /// What is drawn.
    pub primitive: Primitive,
    /// From the primitive's units to those of `space`.
    pub transform: Transform,
    /// The colour, with opacity applied.
    pub color: Color,
    /// Higher layers cover lower ones.
    pub layer: i32,
    /// Whether the camera applies.
    pub space: Space,
    /// The object that drew it.
    pub source: Target,
    pub(crate) tracking: Tracking,
}

impl DrawCommand {
    /// The rectangle that it covers, in the units of its `space`, or `None` if it has no area.
    pub fn bounds(&self) -> Option<Rect> {
        let transform = &self.transform;
        let forward = transform.forward();
        let place = |local: Vec2| transform.position + forward.rotate(local * transform.scale);
        // These are the half extents of a circle of radius 1 after scaling and rotation.
        let unit_circle_extent = || {
            Vec2::new(
                (forward * transform.scale).length(),
                (forward.perp() * transform.scale).length(),
            )
        };
        let (shape, margin) = match &self.primitive {
            Primitive::Fill(shape) => (shape, 0.0),
            Primitive::Stroke { shape, width } => (shape, width / 2.0),
            Primitive::Image { area, .. } => return Rect::around(area.corners().map(place)),
            Primitive::Text(text) => return Rect::around(text.bounds()?.corners().map(place)),
        };
        let local = shape.bounds()?;
        // Every shape is treated as a core with sharp corners, grown by a radius.
        let (core, radius) = match *shape {
            Geometry::Circle { radius } | Geometry::Capsule { radius, .. } => {
                (Rect::around(local.grown(-radius).corners().map(place))?, radius + margin)
            }
            Geometry::Rect { .. } => (Rect::around(local.grown(margin).corners().map(place))?, 0.0),
            Geometry::Polygon(ref polygon) => {
                (Rect::around(polygon.points().iter().copied().map(place))?, margin)
            }
        };
        Some(Rect {
            min: core.min - unit_circle_extent() * radius,
            max: core.max + unit_circle_extent() * radius,
        })
    }
}

/// A frame's picture. [`World::draw`](crate::World::draw) fills it, and a renderer clears to the
/// camera's background and draws the commands in order.
///
/// ```
/// # use actor_core::{DrawList, prelude::*};
/// #[derive(Actor, Default)]
/// struct Moon { transform: Transform }
///
/// let game = Game::new(Level::new("night").actor(Moon::default().with(Shape::circle(40.0))))?;
/// let mut list = DrawList::new();
/// game.world().draw(&mut list)?;
/// assert_eq!(list.commands()[0].bounds().unwrap().size(), vec2(80.0, 80.0));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct DrawList {
    pub(crate) camera: Camera,
    pub(crate) commands: Vec<DrawCommand>,
    pub(crate) objects: Vec<DrawnObject>,
    pub(crate) cuts: Cuts,
}

impl DrawList {
    /// An empty list. Keep it from frame to frame, and its memory is reused.
    pub fn new() -> Self {
        Self {
            camera: Camera::new(Vec2::ONE),
            commands: Vec::new(),
            objects: Vec::new(),
            cuts: Cuts::default(),
        }
    }

    /// The camera that the frame is seen through.
    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// What to draw, back to front: by layer, then spawn order, then attachment order.
    pub fn commands(&self) -> &[DrawCommand] {
        &self.commands
    }
}

impl Default for DrawList {
    fn default() -> Self {
        Self::new()
    }
}
