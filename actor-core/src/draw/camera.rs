//! The camera, which maps world units to the design field, and the viewport, which maps that to a window's pixels.

use glam::Vec2;

use super::color::Color;
use super::shake::Shake;
use crate::id::Target;
use crate::math::rect::Rect;
use crate::math::transform::Transform;

/// Maps world units to the design field: the fixed-size picture that the game is laid out for.
///
/// Each level starts with a camera on the middle of the field, which maps every point to itself.
///
/// ```
/// # use actor_core::prelude::*;
/// let mut game = Game::builder().design_size(800.0, 600.0).build(Level::new("map"))?;
/// let camera = game.world_mut().camera_mut();
/// camera.position = vec2(0.0, 0.0);
/// camera.zoom = 2.0;
/// assert_eq!(camera.to_design(vec2(10.0, 0.0)), vec2(420.0, 300.0));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Camera {
    /// The world point in the middle of the field.
    pub position: Vec2,
    /// Design units per world unit.
    pub zoom: f32,
    /// In radians, clockwise. The picture turns the other way.
    pub rotation: f32,
    /// The actor or component that the camera moves to at the end of each frame.
    pub target: Option<Target>,
    /// The seconds in which the camera covers half the way to its target. Zero snaps.
    pub smoothing: f32,
    /// The part of the world that the view is kept inside, at the end of each frame. On an axis
    /// where the view is the larger, it is centred.
    pub limits: Option<Rect>,
    /// What the field is cleared to.
    pub background: Color,
    design_size: Vec2,
    /// The width and height of a box in the middle of the view, in world units, within which the target moves without
    /// moving the camera.
    #[cfg_attr(
        feature = "serde",
        serde(
            default,
            skip_serializing_if = "crate::ron::added::is_unused",
            serialize_with = "crate::ron::added::write",
            deserialize_with = "crate::ron::added::read"
        )
    )]
    pub dead_zone: Vec2,
    /// Whether the field is scaled to the window only by whole numbers, and what is drawn is snapped to whole design
    /// units. Unlike the other fields, it lasts from level to level.
    #[cfg_attr(
        feature = "serde",
        serde(
            default,
            skip_serializing_if = "crate::ron::added::is_unused",
            serialize_with = "crate::ron::added::write",
            deserialize_with = "crate::ron::added::read"
        )
    )]
    pub pixel_perfect: bool,
    #[cfg_attr(
        feature = "serde",
        serde(
            default,
            skip_serializing_if = "crate::ron::added::is_unused",
            serialize_with = "crate::ron::added::write",
            deserialize_with = "crate::ron::added::read"
        )
    )]
    shake: Shake,
}

impl Camera {
    /// The camera that the next level starts with.
    pub(crate) fn reset(&self) -> Self {
        Self { pixel_perfect: self.pixel_perfect, ..Self::new(self.design_size) }
    }

    /// Shakes the picture by up to `strength` world units, dying away over `seconds`. A weaker shake does not cut short a
    /// stronger one. `position` and the pointer are not affected, and no random number is drawn.
    pub fn shake(&mut self, strength: f32, seconds: f32) {
        self.shake.start(strength, seconds);
    }

    /// The camera as a picture has it, with its shake applied.
    pub(crate) fn shaken(self) -> Self {
        if self.shake == Shake::default() {
            return self;
        }
        Self { position: self.position + self.shake.offset(), shake: Shake::default(), ..self }
    }

    pub(crate) fn new(design_size: Vec2) -> Self {
        Self {
            position: design_size / 2.0,
            zoom: 1.0,
            rotation: 0.0,
            target: None,
            smoothing: 0.0,
            limits: None,
            background: Color::BLACK,
            design_size,
            dead_zone: Vec2::ZERO,
            pixel_perfect: false,
            shake: Shake::default(),
        }
    }

    /// The width and height of the design field.
    pub fn design_size(&self) -> Vec2 {
        self.design_size
    }

    /// The mapping from world units to the design field.
    pub fn view(&self) -> Transform {
        let (rotation, scale) = (-self.rotation, Vec2::splat(self.zoom));
        let turned = Transform { position: Vec2::ZERO, rotation, scale };
        let position = self.design_size / 2.0 - turned.transform_point(self.position);
        Transform { position, ..turned }
    }

    /// Where a world point is on the design field.
    pub fn to_design(&self, world: Vec2) -> Vec2 {
        self.view().transform_point(world)
    }

    /// The world point under a point of the design field.
    pub fn to_world(&self, design: Vec2) -> Vec2 {
        self.view().inverse_transform_point(design)
    }

    /// The smallest rectangle of the world that holds all that the camera sees.
    pub fn visible_rect(&self) -> Rect {
        Rect::from_center_size(self.position, self.view_size())
    }

    /// Returns the size of the world-space AABB around the rotated and zoomed view.
    fn view_size(&self) -> Vec2 {
        let along = self.view().forward().abs();
        let across = Vec2::new(along.y, along.x);
        (along * self.design_size.x + across * self.design_size.y) / self.zoom.abs()
    }

    /// Moves to a point at once, or as near to it as `limits` allow.
    pub fn look_at(&mut self, point: Vec2) {
        self.position = match self.limits {
            Some(limits) => {
                let slack = ((limits.size() - self.view_size()) / 2.0).max(Vec2::ZERO);
                point.max(limits.center() - slack).min(limits.center() + slack)
            }
            None => point,
        };
    }

    /// Moves toward `goal` by exponential smoothing, with `smoothing` as the half-life. Without a finite goal, it only
    /// applies `limits`.
    pub(crate) fn follow(&mut self, goal: Option<Vec2>, dt: f32) {
        self.shake.advance(dt);
        let mut goal = goal.filter(|goal| goal.is_finite()).unwrap_or(self.position);
        if self.dead_zone != Vec2::ZERO && self.position.is_finite() {
            let reach = (self.dead_zone / 2.0).max(Vec2::ZERO);
            goal = self.position.max(goal - reach).min(goal + reach);
        }
        let lag = if self.smoothing > 0.0 { libm::exp2f(-dt / self.smoothing) } else { 0.0 };
        let smoothed = goal + (self.position - goal) * lag;
        // Smoothing would never recover from a position that is not finite.
        self.look_at(if lag > 0.0 && smoothed.is_finite() { smoothed } else { goal });
    }
}

/// Fits the design field into a window, as large as it can be, with letterbox bars of equal size on opposite sides.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Viewport {
    /// Pixels per design unit.
    pub scale: f32,
    /// The field's top left corner in pixels, which is also the width of the bars.
    pub origin: Vec2,
}

impl Viewport {
    /// The fit of a field of `design_size` into a window of `window_size` pixels.
    pub fn fit(design_size: Vec2, window_size: Vec2) -> Self {
        let scale = (window_size / design_size).min_element();
        let scale = if scale.is_finite() { scale.max(0.0) } else { 0.0 };
        Self { scale, origin: (window_size - design_size * scale) / 2.0 }
    }

    /// As [`fit`](Self::fit), for a camera's field. If that is [pixel-perfect](Camera::pixel_perfect) and fits the window
    /// at all, the scale and the origin are whole numbers.
    pub fn of(camera: &Camera, window_size: Vec2) -> Self {
        let fit = Self::fit(camera.design_size, window_size);
        if !camera.pixel_perfect || fit.scale < 1.0 {
            return fit;
        }
        let scale = fit.scale.floor();
        Self { scale, origin: ((window_size - camera.design_size * scale) / 2.0).floor() }
    }

    /// The pixel at a point of the design field.
    pub fn to_window(&self, design: Vec2) -> Vec2 {
        self.origin + design * self.scale
    }

    /// The point of the design field at a pixel. In a window with no area it is the origin.
    pub fn to_design(&self, pixel: Vec2) -> Vec2 {
        if self.scale > 0.0 { (pixel - self.origin) / self.scale } else { Vec2::ZERO }
    }
}
