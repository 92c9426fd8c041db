//! [`Canvas`]: the drawing API of `draw` hooks, which records commands for a [`DrawList`].

use glam::Vec2;

use super::color::Color;
use super::draw_list::{DrawCommand, DrawList, Primitive, Space};
use super::text::{Align, TextBlock};
use super::tracking::{Anchor, DrawnObject, Jumps, Tracking};
use crate::assets::font::Font;
use crate::assets::image::Image;
use crate::geometry::shape::Geometry;
use crate::id::Target;
use crate::math::rect::Rect;
use crate::math::transform::Transform;

/// What a `draw` hook draws on. It only records, so drawing needs no window and no features.
///
/// Each hook gets it fresh: with the origin at the object's world transform, on layer 0, in world
/// space and fully opaque. Wherever a method takes `at`, a `Vec2` or a `Transform` will do.
///
/// ```
/// # use actor_core::prelude::*;
/// #[derive(Actor)]
/// struct Tower { transform: Transform, range: f32 }
///
/// #[behavior]
/// impl Tower {
///     fn draw(&self, canvas: &mut Canvas) {
///         canvas.rect(Vec2::ZERO, vec2(20.0, 20.0), Color::WHITE);
///         canvas.set_layer(-1);
///         canvas.stroke(Vec2::ZERO, &Geometry::circle(self.range), 1.0, Color::RED);
///     }
/// }
/// ```
#[derive(Debug)]
pub struct Canvas {
    pub(crate) commands: Vec<DrawCommand>,
    origin: Transform,
    layer: i32,
    space: Space,
    opacity: f32,
    font: Font,
    is_interpolated: bool,
    /// The object whose hook is drawing, and its world transform.
    source: Target,
    source_origin: Transform,
    /// How `origin` is tied to that object.
    anchor: Anchor,
}

impl Canvas {
    pub(crate) fn new(commands: Vec<DrawCommand>) -> Self {
        Self {
            commands,
            origin: Transform::IDENTITY,
            layer: 0,
            space: Space::World,
            opacity: 1.0,
            font: Font::default(),
            is_interpolated: true,
            source: Target::default(),
            source_origin: Transform::IDENTITY,
            anchor: Anchor::Transform,
        }
    }

    /// Runs one object's `draw` from the default drawing state, and adds its commands to those recorded so far.
    pub(crate) fn record_object(
        &mut self,
        source: Target,
        origin: Transform,
        draw: impl FnOnce(&mut Self),
    ) -> DrawnObject {
        let first = self.commands.len() as u32;
        *self = Self {
            source,
            origin,
            source_origin: origin,
            ..Self::new(std::mem::take(&mut self.commands))
        };
        draw(self);
        DrawnObject {
            source,
            origin,
            jumps: Jumps::default(),
            sequence: first..self.commands.len() as u32,
        }
    }

    /// The frame that positions are relative to.
    pub fn origin(&self) -> Transform {
        self.origin
    }

    /// Draws what follows relative to another frame. `Transform::IDENTITY` gives plain world or
    /// screen positions.
    pub fn set_origin(&mut self, origin: Transform) {
        self.origin = origin;
        self.anchor =
            if origin == Transform::IDENTITY || origin.position != self.source_origin.position {
                Anchor::None
            } else if origin == self.source_origin {
                Anchor::Transform
            } else {
                Anchor::Position
            };
    }

    /// Draws what follows on another layer. Higher layers cover lower ones.
    pub fn set_layer(&mut self, layer: i32) {
        self.layer = layer;
    }

    /// Draws what follows in the world, or on the screen.
    pub fn set_space(&mut self, space: Space) {
        self.space = space;
    }

    /// Multiplies the alpha of what follows.
    pub fn set_opacity(&mut self, opacity: f32) {
        self.opacity = opacity;
    }

    /// With `false`, what follows is always shown where it is drawn, and never [between two steps](DrawList::blend).
    pub fn set_interpolation(&mut self, is_interpolated: bool) {
        self.is_interpolated = is_interpolated;
    }

    /// Writes the text that follows in another font than the built-in one.
    pub fn set_font(&mut self, font: Font) {
        self.font = font;
    }

    /// Fills any shape.
    pub fn fill(&mut self, at: impl Into<Transform>, shape: &Geometry, color: Color) {
        self.record(at.into(), Primitive::Fill(shape.clone()), color);
    }

    /// Outlines any shape, with a line of `width`.
    pub fn stroke(&mut self, at: impl Into<Transform>, shape: &Geometry, width: f32, color: Color) {
        if width > 0.0 {
            self.record(at.into(), Primitive::Stroke { shape: shape.clone(), width }, color);
        }
    }

    /// Fills a circle.
    pub fn circle(&mut self, at: impl Into<Transform>, radius: f32, color: Color) {
        self.fill(at, &Geometry::circle(radius), color);
    }

    /// Fills a rectangle centred on `at`.
    pub fn rect(&mut self, at: impl Into<Transform>, size: Vec2, color: Color) {
        self.fill(at, &Geometry::Rect { size }, color);
    }

    /// Draws a straight line with square ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        let offset = from.midpoint(to);
        // The ends are transformed first and the rectangle is drawn with no origin. Under an uneven scale, a rotated
        // rectangle would need a shear, which a `Transform` cannot express.
        let [from, to] = [from, to].map(|end| self.origin.transform_point(end));
        let width = width * self.origin.scale.abs().max_element();
        let rotation = libm::atan2f(to.y - from.y, to.x - from.x);
        let middle = Transform { rotation, ..from.midpoint(to).into() };
        // The square of a very long line's length overflows.
        let length = Some(from.distance(to))
            .filter(|length| length.is_finite())
            .unwrap_or_else(|| libm::hypotf(to.x - from.x, to.y - from.y));
        let shape = Geometry::Rect { size: Vec2::new(length, width) };
        self.push(middle, offset, Primitive::Fill(shape), color);
    }

    /// Stretches the pixels of `region` over `area`, which is relative to `at`, multiplied by `tint`. A
    /// region whose `min` is the larger on an axis is flipped.
    pub fn image(
        &mut self,
        at: impl Into<Transform>,
        area: Rect,
        image: Image,
        region: Rect,
        tint: Color,
    ) {
        self.record(at.into(), Primitive::Image { image, region, area }, tint);
    }

    /// Writes text. `size` is the height of an em.
    pub fn text(
        &mut self,
        at: impl Into<Transform>,
        text: &str,
        size: f32,
        align: Align,
        color: Color,
    ) {
        if size > 0.0 && size.is_finite() {
            let block = TextBlock { text: text.to_owned(), size, align, font: self.font };
            self.record(at.into(), Primitive::Text(block), color);
        }
    }

    fn record(&mut self, at: Transform, primitive: Primitive, color: Color) {
        self.push(self.origin.compose(&at), at.position, primitive, color);
    }

    /// Adds a command with the current state applied, unless it is fully transparent or its transform is not finite.
    /// `offset` is its position relative to the origin.
    fn push(&mut self, transform: Transform, offset: Vec2, primitive: Primitive, color: Color) {
        let color = color.with_alpha(color.a * self.opacity);
        if !(transform.is_finite() && color.a > 0.0) {
            return;
        }
        let Self { layer, space, source, is_interpolated, anchor, .. } = *self;
        let offset = if anchor == Anchor::None { transform.position } else { offset };
        let tracking =
            Tracking { sequence: self.commands.len() as u32, anchor, offset, is_interpolated };
        self.commands.push(DrawCommand {
            primitive,
            transform,
            color,
            layer,
            space,
            source,
            tracking,
        });
    }
}

impl DrawList {
    /// Draws more on top of everything in the list. The new commands stay in the order drawn, whatever their layers.
    pub fn overlay(&mut self, draw: impl FnOnce(&mut Canvas)) {
        let mut canvas = Canvas::new(std::mem::take(&mut self.commands));
        self.objects.push(canvas.record_object(Target::default(), Transform::IDENTITY, draw));
        self.commands = canvas.commands;
    }
}
