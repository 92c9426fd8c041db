//! [`Canvas`]: the drawing API of `draw` hooks, which records commands for a [`DrawList`].

use glam::Vec2;

use super::camera::Camera;
use super::color::Color;
use super::culling::{EVERYWHERE, view_bounds};
use super::draw_list::{DrawCommand, DrawList, PLAIN, Primitive, Space};
use super::style::{BlendMode, DrawStyle};
use super::text::{Align, TextBlock};
use super::tracking::{Anchor, Cuts, DrawnObject, Jumps, Tracking};
use crate::assets::font::Font;
use crate::assets::image::Image;
use crate::geometry::radix_sort::float_key;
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
    pub(crate) objects: Vec<DrawnObject>,
    styles: Vec<(DrawStyle, u32)>,
    /// As `Scratch::sort_ys`.
    sort_ys: Vec<(u32, u32)>,
    /// The part of the world that may be seen.
    pub(crate) view: Rect,
    /// Whether the hook has asked for `visible_rect`, so that what it draws depends on the camera.
    pub(crate) has_read_view: bool,
    /// Whether `commands` are in order of layer.
    is_sorted: bool,
    /// The strings of the texts of earlier pictures, for reuse.
    spare_strings: Vec<String>,
    origin: Transform,
    layer: i32,
    space: Space,
    opacity: f32,
    font: Font,
    is_interpolated: bool,
    /// The object whose hook is drawing, and its world transform.
    source: Target,
    source_origin: Transform,
    /// The index in `commands` of that object's first.
    first_command: u32,
    /// How `origin` is tied to that object.
    anchor: Anchor,
    jumps: Jumps,
    is_rigid: bool,
    /// The index in `styles` of the current one.
    style: u32,
    /// The world y of the object's actor, and the key that commands are sorted by, which is 0 for none.
    actor_y: f32,
    sort_y: u32,
}

impl Canvas {
    pub(crate) fn new() -> Self {
        Self {
            commands: Vec::new(),
            objects: Vec::new(),
            styles: Vec::new(),
            sort_ys: Vec::new(),
            view: EVERYWHERE,
            has_read_view: false,
            is_sorted: true,
            spare_strings: Vec::new(),
            origin: Transform::IDENTITY,
            layer: 0,
            space: Space::World,
            opacity: 1.0,
            font: Font::default(),
            is_interpolated: true,
            source: Target::default(),
            source_origin: Transform::IDENTITY,
            first_command: 0,
            anchor: Anchor::Transform,
            jumps: Jumps::default(),
            is_rigid: false,
            style: PLAIN,
            actor_y: 0.0,
            sort_y: 0,
        }
    }

    /// Forgets all that has been recorded, and keeps its memory.
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.objects.clear();
        self.styles.clear();
        self.sort_ys.clear();
        self.is_sorted = true;
        // Backwards, so that each text of the next picture is likely to get the string that it had in this one.
        while let Some(command) = self.commands.last_mut() {
            if let Primitive::Text(block) = &mut command.primitive {
                self.spare_strings.push(std::mem::take(&mut block.text));
            }
            self.commands.truncate(self.commands.len() - 1);
        }
    }

    /// Returns to the default drawing state, for one object's `draw`.
    #[inline]
    pub(crate) fn begin_object(
        &mut self,
        source: Target,
        origin: Transform,
        actor_y: f32,
        jumps: Jumps,
    ) {
        self.origin = origin;
        self.layer = 0;
        self.space = Space::World;
        self.opacity = 1.0;
        self.font = Font::default();
        self.is_interpolated = true;
        self.source = source;
        self.source_origin = origin;
        self.first_command = self.commands.len() as u32;
        self.anchor = Anchor::Transform;
        self.jumps = jumps;
        self.is_rigid = false;
        self.style = PLAIN;
        self.actor_y = actor_y;
        self.sort_y = 0;
        self.has_read_view = false;
    }

    /// Records which commands the object has drawn since `begin_object`.
    #[inline]
    pub(crate) fn end_object(&mut self) {
        let sequence = self.first_command..self.commands.len() as u32;
        let Self { source, source_origin: origin, jumps, is_rigid, .. } = *self;
        make_room(&mut self.objects);
        self.objects.push(DrawnObject { source, origin, jumps, is_rigid, sequence });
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

    /// As [`set_origin`](Self::set_origin), and what follows is one rigid piece: between two steps it moves only as
    /// that origin does. Use it for a list that changes from step to step, such as the tiles in view. An object's groups
    /// are matched in the order begun.
    pub fn begin_group(&mut self, origin: Transform) {
        self.end_object();
        self.origin = origin;
        self.source_origin = origin;
        self.first_command = self.commands.len() as u32;
        self.anchor = Anchor::Transform;
        self.is_rigid = true;
    }

    /// A rectangle of the world outside which nothing will be seen, so that a hook need not draw there. It is infinite
    /// for [`World::bounds`](crate::World::bounds). A hook that asks for it is never culled.
    pub fn visible_rect(&mut self) -> Rect {
        self.has_read_view = true;
        self.view
    }

    /// Sorts what follows, within its layer, by the world y of its actor plus `offset`: what is lower on the screen
    /// covers what is higher. What is not sorted, as with `None`, lies under all that is.
    #[inline]
    pub fn set_y_sort(&mut self, offset: Option<f32>) {
        self.sort_y = offset.map_or(0, |offset| float_key(self.actor_y + offset + 0.0).max(1));
    }

    /// Sets how what follows is combined with what is under it.
    pub fn set_blend(&mut self, blend: BlendMode) {
        self.set_style(DrawStyle { blend, ..self.style() });
    }

    /// Mixes the colour of what follows toward `flash`, by that colour's alpha. Unlike a tint, it can make a sprite white.
    pub fn set_flash(&mut self, flash: Color) {
        let flash = if flash.a > 0.0 { flash } else { Color::TRANSPARENT };
        self.set_style(DrawStyle { flash, ..self.style() });
    }

    /// Draws what follows only inside a rectangle, which is relative to the origin as it is now. If the origin or the
    /// camera is turned, the upright rectangle around it is used.
    pub fn set_clip(&mut self, clip: Option<Rect>) {
        let place =
            |clip: Rect| Rect::around(clip.corners().map(|it| self.origin.transform_point(it)));
        self.set_style(DrawStyle { clip: clip.and_then(place), ..self.style() });
    }

    fn style(&self) -> DrawStyle {
        self.styles.get(self.style as usize).map_or(DrawStyle::PLAIN, |&(style, _)| style)
    }

    fn set_style(&mut self, style: DrawStyle) {
        if style == DrawStyle::PLAIN {
            self.style = PLAIN;
        } else if style != self.style() {
            self.style = self.styles.len() as u32;
            let object =
                if self.anchor == Anchor::None { u32::MAX } else { self.objects.len() as u32 };
            self.styles.push((style, object));
        }
    }

    /// Draws what follows on another layer. Higher layers cover lower ones.
    #[inline]
    pub fn set_layer(&mut self, layer: i32) {
        self.layer = layer;
    }

    /// Draws what follows in the world, or on the screen.
    #[inline]
    pub fn set_space(&mut self, space: Space) {
        self.space = space;
    }

    /// Multiplies the alpha of what follows.
    #[inline]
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
        self.record(at.into(), || Primitive::Fill(shape.clone()), color);
    }

    /// Outlines any shape, with a line of `width`.
    pub fn stroke(&mut self, at: impl Into<Transform>, shape: &Geometry, width: f32, color: Color) {
        if width > 0.0 {
            self.record(at.into(), || Primitive::Stroke { shape: shape.clone(), width }, color);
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
        self.push(middle, offset, || Primitive::Fill(shape), color);
    }

    /// Stretches the pixels of `region` over `area`, which is relative to `at`, multiplied by `tint`. A
    /// region whose `min` is the larger on an axis is flipped.
    #[inline]
    pub fn image(
        &mut self,
        at: impl Into<Transform>,
        area: Rect,
        image: Image,
        region: Rect,
        tint: Color,
    ) {
        self.record(at.into(), || Primitive::Image { image, region, area }, tint);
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
            let mut string = self.spare_strings.pop().unwrap_or_default();
            text.clone_into(&mut string);
            let block = TextBlock { text: string, size, align, font: self.font };
            self.record(at.into(), || Primitive::Text(block), color);
        }
    }

    /// Draws one glyph of the current font by its number in the font's file, as a shaping library gives it. It starts
    /// on the baseline at `at`.
    pub fn glyph(&mut self, at: impl Into<Transform>, id: u16, size: f32, color: Color) {
        if size > 0.0 && size.is_finite() {
            let font = self.font;
            self.record(at.into(), || Primitive::Glyph { font, id, size }, color);
        }
    }

    #[inline(always)]
    fn record(&mut self, at: Transform, primitive: impl FnOnce() -> Primitive, color: Color) {
        self.push(place(&self.origin, &at), at.position, primitive, color);
    }

    /// Adds a command with the current state applied, unless it is fully transparent or its transform is not finite.
    /// `offset` is its position relative to the origin.
    #[inline(always)]
    fn push(
        &mut self,
        transform: Transform,
        offset: Vec2,
        primitive: impl FnOnce() -> Primitive,
        color: Color,
    ) {
        let color = color.with_alpha(color.a * self.opacity);
        if !(transform.is_finite() && color.a > 0.0) {
            return;
        }
        let Self { layer, space, source, is_interpolated, anchor, style, .. } = *self;
        self.is_sorted &= self.commands.last().is_none_or(|last| last.layer <= layer);
        if self.sort_y != 0 {
            self.sort_ys.push((self.commands.len() as u32, self.sort_y));
            self.is_sorted = false;
        }
        let offset = if anchor == Anchor::None { transform.position } else { offset };
        let tracking = Tracking { anchor, offset, is_interpolated };
        make_room(&mut self.commands);
        self.commands.push(DrawCommand {
            primitive: primitive(),
            transform,
            color,
            layer,
            space,
            source,
            tracking,
            style,
        });
    }
}

/// Makes sure that the next `push` need not grow the list, in a way that the compiler can see. It then builds a large
/// item in place, and not on the stack.
#[inline(always)]
fn make_room<T>(list: &mut Vec<T>) {
    while list.len() == list.capacity() {
        list.reserve(1);
    }
}

/// As `Transform::compose`. Most things are drawn at their origin, where this saves a sine and a cosine. Composing with
/// the identity changes a finite transform only where it has a -0.0, which may become 0.0.
#[inline(always)]
pub(crate) fn place(origin: &Transform, local: &Transform) -> Transform {
    let is_negative_zero = |number: f32| number.to_bits() == (-0.0f32).to_bits();
    let has_negative_zero = is_negative_zero(origin.position.x)
        | is_negative_zero(origin.position.y)
        | is_negative_zero(origin.rotation);
    if local.is_identical(&Transform::IDENTITY) && !has_negative_zero {
        *origin
    } else {
        origin.compose(local)
    }
}

impl DrawList {
    /// Draws more on top of everything in the list. The new commands stay in the order drawn, whatever their layers.
    pub fn overlay(&mut self, draw: impl FnOnce(&mut Canvas)) {
        let mut canvas = self.lend_to_canvas();
        canvas.begin_object(Target::default(), Transform::IDENTITY, 0.0, Jumps::default());
        draw(&mut canvas);
        canvas.end_object();
        self.take_back(canvas);
    }

    /// Empties the list, and returns a canvas that has its memory. Pass that to `finish`.
    pub(crate) fn begin(&mut self, camera: Camera, cuts: Cuts) -> Canvas {
        self.camera = camera.shaken();
        self.cuts = cuts;
        self.positions.clear();
        // The last picture had no use for these, so only a few are kept.
        self.scratch.strings.truncate(16);
        let mut canvas = self.lend_to_canvas();
        canvas.clear();
        canvas
    }

    /// Takes what the canvas has recorded, and sorts it by layer.
    pub(crate) fn finish(&mut self, canvas: Canvas) {
        let is_sorted = canvas.is_sorted;
        self.take_back(canvas);
        if !is_sorted {
            self.sort_by_layer();
        }
    }

    fn lend_to_canvas(&mut self) -> Canvas {
        Canvas {
            commands: std::mem::take(&mut self.commands),
            objects: std::mem::take(&mut self.objects),
            styles: std::mem::take(&mut self.styles),
            sort_ys: std::mem::take(&mut self.scratch.sort_ys),
            view: view_bounds(&self.camera, &self.camera),
            spare_strings: std::mem::take(&mut self.scratch.strings),
            ..Canvas::new()
        }
    }

    fn take_back(&mut self, canvas: Canvas) {
        self.commands = canvas.commands;
        self.objects = canvas.objects;
        self.styles = canvas.styles;
        self.scratch.sort_ys = canvas.sort_ys;
        self.scratch.strings = canvas.spare_strings;
    }
}
