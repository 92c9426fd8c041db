//! `Shape`: draws a filled or outlined geometric shape.

use std::borrow::Borrow;

use super::drawable::drawable;
use crate::{Canvas, Geometry, Vec2, behavior};

drawable! {
    /// Draws any shape that a collider can have, filled or as an outline.
    ///
    /// ```
    /// # use actor_core::prelude::*;
    /// #[derive(Actor)]
    /// struct Bubble {
    ///     transform: Transform,
    ///     #[component(Shape::circle(12.0).color(Color::BLUE).opacity(0.3))]
    ///     inside: Shape,
    ///     #[component(Shape::circle(12.0).stroke(2.0))]
    ///     rim: Shape,
    /// }
    /// ```
    #[cfg_attr(feature = "serde", derive(serde::Deserialize))]
    pub struct Shape {
        /// The shape, centred on the component.
        pub geometry: Geometry,
        /// The width of its outline, or `None` to fill it.
        pub stroke: Option<f32>,
    }
}

impl Shape {
    /// Any shape, filled.
    pub fn new(geometry: Geometry) -> Self {
        Self::with_default_style(geometry, None)
    }

    /// A circle.
    pub fn circle(radius: f32) -> Self {
        Self::new(Geometry::circle(radius))
    }

    /// A rectangle.
    pub fn rect(width: f32, height: f32) -> Self {
        Self::new(Geometry::rect(width, height))
    }

    /// An upright pill, `height` from tip to tip.
    pub fn capsule(radius: f32, height: f32) -> Self {
        Self::new(Geometry::capsule(radius, height))
    }

    /// A polygon, convex or not, through points that are relative to the component.
    pub fn polygon(points: impl IntoIterator<Item = impl Borrow<Vec2>>) -> Self {
        Self::new(Geometry::polygon(points))
    }

    /// Draws only its outline, with a line of `width`.
    pub fn stroke(self, width: f32) -> Self {
        Self { stroke: Some(width), ..self }
    }
}

#[behavior]
impl Shape {
    fn draw(&self, canvas: &mut Canvas) -> Option<()> {
        let canvas = self.prepare_canvas(canvas)?;
        match self.stroke {
            Some(width) => canvas.stroke(Vec2::ZERO, &self.geometry, width, self.color),
            None => canvas.fill(Vec2::ZERO, &self.geometry, self.color),
        }
        Some(())
    }
}
