//! [`DrawList`]: one frame as a list of commands, which is all that a renderer needs from the world.

use glam::Vec2;

use super::camera::Camera;
use super::color::Color;
use super::style::DrawStyle;
use super::text::TextBlock;
use super::tracking::{Cuts, DrawnObject, Tracking};
use crate::assets::font::Font;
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
    /// One glyph of shaped text, which starts on the baseline at the origin.
    #[non_exhaustive]
    Glyph {
        /// The font.
        font: Font,
        /// The glyph's number in the font's file.
        id: u16,
        /// The height of an em.
        size: f32,
    },
}

/// One entry of a [`DrawList`].
#[derive(Debug, PartialEq)]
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
    /// An index in its list's `styles`, or `PLAIN`. Styles are rare, and kept apart so that commands stay small.
    pub(crate) style: u32,
}

/// The `style` of a command that has no effects.
pub(super) const PLAIN: u32 = u32::MAX;

/// `clone_from` reuses the string of a text.
impl Clone for DrawCommand {
    #[inline]
    fn clone(&self) -> Self {
        Self { primitive: self.primitive.clone(), ..*self }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        if let (Primitive::Text(old), Primitive::Text(new)) =
            (&mut self.primitive, &source.primitive)
        {
            let mut text = std::mem::take(&mut old.text);
            text.clone_from(&new.text);
            *self = Self { primitive: Primitive::Text(TextBlock { text, ..*new }), ..*source };
        } else {
            *self = source.clone();
        }
    }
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
            &Primitive::Glyph { size, .. } => {
                let em = Rect::new(Vec2::new(0.0, -0.9 * size), Vec2::new(size, 0.3 * size));
                return Rect::around(em.corners().map(place));
            }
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
            Geometry::Compound { .. } => return None,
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
#[derive(Debug)]
pub struct DrawList {
    pub(crate) camera: Camera,
    pub(crate) commands: Vec<DrawCommand>,
    pub(crate) objects: Vec<DrawnObject>,
    /// Each style, with the index of the object that it moves with.
    pub(super) styles: Vec<(DrawStyle, u32)>,
    pub(crate) cuts: Cuts,
    /// The index in `commands` of each command in the order of recording. Those past its end have not been moved.
    pub(super) positions: Vec<u32>,
    pub(super) scratch: Scratch,
}

/// Memory that is kept only so that a steady frame allocates nothing.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    pub strings: Vec<String>,
    /// For sorting: each command's layer and number.
    pub keys: Vec<u64>,
    /// For sorting by y: the number of each command that has a y, with that as a key. Then each command's whole key.
    pub sort_ys: Vec<(u32, u32)>,
    pub wide_keys: Vec<u128>,
    /// For blending: the index of each object of the earlier list, sorted by source.
    pub by_source: Vec<(Target, u32)>,
    /// For blending: the offsets and numbers of one object's earlier commands, sorted by offset.
    pub by_offset: Vec<([u32; 2], u32)>,
}

impl DrawList {
    /// An empty list. Keep it from frame to frame, and its memory is reused.
    pub fn new() -> Self {
        Self {
            camera: Camera::new(Vec2::ONE),
            commands: Vec::new(),
            objects: Vec::new(),
            styles: Vec::new(),
            cuts: Cuts::default(),
            positions: Vec::new(),
            scratch: Scratch::default(),
        }
    }

    /// The camera that the frame is seen through.
    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// What to draw, back to front: by layer, then [y](crate::Canvas::set_y_sort), then spawn order, then attachment order.
    pub fn commands(&self) -> &[DrawCommand] {
        &self.commands
    }

    /// The effects on one of this list's commands, or `None` if it has none.
    #[inline]
    pub fn style(&self, command: &DrawCommand) -> Option<&DrawStyle> {
        self.styles.get(command.style as usize).map(|(style, _)| style)
    }

    /// The index in `commands` of the command that was recorded as number `sequence`.
    #[inline]
    pub(super) fn position(&self, sequence: usize) -> usize {
        self.positions.get(sequence).map_or(sequence, |&position| position as usize)
    }

    /// Sorts the commands by layer and y, and keeps ties in order. They are large, so their keys are sorted, and
    /// the permutation is then applied in place, cycle by cycle.
    pub(super) fn sort_by_layer(&mut self) {
        let Self { commands, positions, scratch: Scratch { keys, sort_ys, wide_keys, .. }, .. } =
            self;
        let key = |(command, sequence): (&DrawCommand, u64)| {
            u64::from(command.layer.abs_diff(i32::MIN)) << 32 | sequence
        };
        keys.clear();
        keys.extend(commands.iter().zip(0..).map(key));
        if sort_ys.is_empty() {
            keys.sort_unstable();
        } else {
            wide_keys.clear();
            wide_keys.extend(
                keys.iter().map(|&key| u128::from(key >> 32) << 64 | u128::from(key as u32)),
            );
            for &(sequence, y) in &*sort_ys {
                wide_keys[sequence as usize] |= u128::from(y) << 32;
            }
            wide_keys.sort_unstable();
            keys.clear();
            keys.extend(wide_keys.iter().map(|&key| key as u64));
        }
        positions.resize(commands.len(), 0);
        for (position, &key) in (0..).zip(&*keys) {
            positions[key as u32 as usize] = position;
        }
        for start in 0..commands.len() {
            let mut at = start;
            loop {
                // A place that has been filled points to itself, so each cycle is followed once.
                let from = std::mem::replace(&mut keys[at], at as u64) as u32 as usize;
                if from == start {
                    break;
                }
                commands.swap(at, from);
                at = from;
            }
        }
    }

    /// Adds a drawing that is out of this list's view, for `blend` to start from.
    pub(crate) fn append(&mut self, objects: &[DrawnObject], commands: &[DrawCommand]) {
        let mut start = self.commands.len() as u32;
        for object in objects {
            let sequence = start..start + object.sequence.len() as u32;
            start = sequence.end;
            self.objects.push(DrawnObject { sequence, ..*object });
        }
        // Their styles are in another list, and blending does not read them.
        self.commands.extend(commands.iter().map(|it| DrawCommand { style: PLAIN, ..it.clone() }));
    }
}

/// `clone_from` reuses the list's memory.
impl Clone for DrawList {
    fn clone(&self) -> Self {
        let mut list = Self::new();
        list.clone_from(self);
        list
    }

    fn clone_from(&mut self, source: &Self) {
        let Self { camera, commands, objects, styles, cuts, positions, scratch: _ } = source;
        self.camera = *camera;
        self.commands.clone_from(commands);
        self.objects.clone_from(objects);
        self.styles.clone_from(styles);
        self.cuts = *cuts;
        self.positions.clone_from(positions);
    }
}

impl Default for DrawList {
    fn default() -> Self {
        Self::new()
    }
}
