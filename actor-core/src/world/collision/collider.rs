//! The `Collider` component.

use std::borrow::Borrow;

use glam::Vec2;

use super::channel::{Answers, Channel, Response};
use crate::component;
use crate::geometry::shape::Geometry;
use crate::math::transform::Transform;

/// The component that gives an actor a shape for the collision pass and for queries.
///
/// It is on one channel, and answers each channel by ignoring, overlapping or blocking it. A pair
/// takes the stronger of its two answers. Collision only reports: moving apart is up to the game.
///
/// ```
/// # use actor_core::prelude::*;
/// #[derive(Actor)]
/// struct Ball {
///     transform: Transform,
///     #[component(Collider::circle(8.0).channel("ball").blocks("wall").overlaps("goal"))]
///     body: Collider,
/// }
///
/// #[behavior]
/// impl Ball {
///     fn on_hit(&mut self, hit: Hit) {
///         self.transform.position += hit.normal * hit.depth;
///     }
///
///     fn on_goal(&mut self, _: OverlapBegin) {
///         // Every field can be changed in place.
///         self.body.shape = Geometry::circle(4.0);
///         self.body.answers.set("goal", Response::Ignore);
///     }
/// }
/// ```
#[component]
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Collider {
    /// The shape, centred on the component.
    pub shape: Geometry,
    /// Where it sits on its actor.
    #[cfg_attr(feature = "serde", serde(default))]
    pub offset: Transform,
    /// The channel that it is on.
    #[cfg_attr(feature = "serde", serde(default))]
    pub channel: Channel,
    /// How it responds to colliders on each channel.
    #[cfg_attr(feature = "serde", serde(default))]
    pub answers: Answers,
}

impl Collider {
    /// A collider of any shape, on the channel `default`, that ignores every channel.
    pub fn new(shape: Geometry) -> Self {
        let (offset, channel, answers) = Default::default();
        Self { shape, offset, channel, answers }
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

    /// Moves it away from its actor's position.
    pub fn offset(mut self, position: Vec2) -> Self {
        self.offset.position = position;
        self
    }

    /// Puts it on a channel.
    pub fn channel(self, name: impl Into<Channel>) -> Self {
        Self { channel: name.into(), ..self }
    }

    /// How this collider and another respond to each other: the stronger of their two answers.
    pub fn response_to(&self, other: &Self) -> Response {
        self.answers.get(other.channel).max(other.answers.get(self.channel))
    }

    /// Answers a channel with [`Response::Block`].
    pub fn blocks(mut self, name: impl Into<Channel>) -> Self {
        self.answers.set(name, Response::Block);
        self
    }

    /// Answers a channel with [`Response::Overlap`].
    pub fn overlaps(mut self, name: impl Into<Channel>) -> Self {
        self.answers.set(name, Response::Overlap);
        self
    }
}
