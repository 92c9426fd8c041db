//! `Navigator`: takes its actor along a path that has been found.

use crate::{Message, Outbox, RigidBody, Transform, Vec2, behavior, component};

/// Takes its actor through the points of a path, and sends it [`Arrived`] at the last. It needs the feature `navigation`.
///
/// If the actor has a [`RigidBody`], this steers that by its velocity, so walls still stop it. The body should have no
/// gravity. Otherwise it moves the transform. The points are in the units of that transform.
///
/// ```
/// # use actor_core::{Navigator, prelude::*};
/// #[derive(Actor)]
/// struct Guard {
///     transform: Transform,
///     #[component(Navigator::new(40.0))]
///     navigator: Navigator,
/// }
///
/// let mut game = Game::new(Level::new("yard"))?;
/// let guard = game.world_mut().spawn(Guard::default());
/// game.world_mut()[guard].navigator.follow([vec2(30.0, 0.0), vec2(30.0, 50.0)]);
/// game.step(1.0)?;
/// assert_eq!(game.world()[guard].transform.position, vec2(30.0, 10.0));
/// # Ok::<(), Error>(())
/// ```
#[component(unique)]
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Navigator {
    /// In units a second.
    pub speed: f32,
    /// The points that are left, with the next one last.
    ahead: Vec<Vec2>,
    /// Whether it has a path to report the end of.
    is_moving: bool,
}

/// A [`Navigator`] has reached the end of its path.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Arrived {}

impl Arrived {
    /// One for a test to send.
    #[allow(clippy::new_without_default, reason = "no message has a default")]
    pub const fn new() -> Self {
        Self {}
    }
}

/// A body stops just short of walls, so it has reached a point once it is within this many seconds of travel.
const NEAR_ENOUGH: f32 = 0.002;

impl Navigator {
    /// One that has nowhere to go yet.
    pub fn new(speed: f32) -> Self {
        Self { speed, ..Self::default() }
    }

    /// Sets out along a path, in place of any other. Points that are not finite are left out.
    pub fn follow(&mut self, path: impl IntoIterator<Item = Vec2>) {
        self.ahead.clear();
        self.ahead.extend(path.into_iter().filter(|point| point.is_finite()));
        self.ahead.reverse();
        self.is_moving = true;
    }

    /// Gives up its path, without sending [`Arrived`]. From now on it leaves the body alone, which keeps its velocity.
    pub fn stop(&mut self) {
        self.ahead.clear();
        self.is_moving = false;
    }

    /// The point that it is heading for.
    pub fn next_point(&self) -> Option<Vec2> {
        self.ahead.last().copied()
    }
}

#[behavior]
impl Navigator {
    fn tick(
        &mut self,
        transform: &mut Transform,
        body: Option<&mut RigidBody>,
        out: &mut Outbox,
        dt: f32,
    ) {
        if !self.is_moving || dt <= 0.0 {
            return;
        }
        let (speed, position) = (self.speed.max(0.0), &mut transform.position);
        if let Some(body) = body {
            while self
                .ahead
                .pop_if(|next| next.distance(*position) <= speed * NEAR_ENOUGH)
                .is_some()
            {}
            // It slows for the last step to a point, so that it cuts no corner.
            body.velocity = self
                .next_point()
                .map_or(Vec2::ZERO, |next| ((next - *position) / dt).clamp_length_max(speed));
        } else {
            let mut left = speed * dt;
            while let Some(next) = self.ahead.pop_if(|next| next.distance(*position) <= left) {
                left -= next.distance(*position);
                *position = next;
            }
            *position =
                self.next_point().map_or(*position, |next| position.move_towards(next, left));
        }
        if self.ahead.is_empty() {
            self.is_moving = false;
            out.send(out.id(), Arrived {});
        }
    }
}
