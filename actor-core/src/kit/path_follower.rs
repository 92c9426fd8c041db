//! `PathFollower`: moves an actor along a polyline.

use std::borrow::Borrow;
use std::sync::Arc;

use super::playback::{Playback, report_all};
use crate::{Error, Live, Message, Outbox, Span, Transform, Vec2, behavior, component};

/// Moves its actor along a line of points at a constant speed, from the first.
///
/// The points are positions for the actor's `transform`, so they are relative to its parent if it has
/// one. It sends [`PointReached`] and [`PathEnded`] to its actor. On a path of no length it does
/// nothing.
///
/// ```
/// # use actor_core::prelude::*;
/// #[derive(Actor)]
/// struct Lift {
///     transform: Transform,
///     #[component(PathFollower::ping_pong([vec2(0.0, 300.0), vec2(0.0, 100.0)], 50.0))]
///     path: PathFollower,
/// }
/// ```
#[component]
#[derive(Clone, Debug, PartialEq)]
#[must_use]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(into = "written::Written", try_from = "written::Written")
)]
pub struct PathFollower {
    /// In units a second. A negative speed reverses the direction, and a follower that starts with one starts from the
    /// far end.
    pub speed: f32,
    playback: Playback,
    /// The waypoints, each with its distance along the path. A loop repeats its first point at the end.
    stops: Arc<[(Vec2, f64)]>,
    /// The progress along the path, or `None` before the follower has started to move.
    cursor: Option<Cursor>,
}

/// A follower's progress along its path.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Cursor {
    place: Place,
    /// The distance along the path from the first point.
    distance: f64,
    /// Whether a ping-pong is on its way back.
    is_returning: bool,
}

/// A location on the path. A stop is a waypoint, and a leg is the segment between two consecutive stops.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Place {
    /// Exactly on this stop. The arrival has been reported, and the next move chooses which leg to take.
    AtStop(usize),
    /// Between this stop and the next.
    OnLeg(usize),
}

/// A [`PathFollower`] has come to one of its points.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PointReached {
    /// Which point, counted from 0.
    pub index: usize,
}

impl PointReached {
    /// Makes one from its fields, in order, to test a handler.
    pub const fn new(index: usize) -> Self {
        Self { index }
    }
}

/// A [`PathFollower`] has stopped, turned round or completed a lap. It follows that point's
/// [`PointReached`].
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PathEnded {}

impl PathEnded {
    /// Makes one, to test a handler.
    #[allow(clippy::new_without_default, reason = "it is made as the other messages are")]
    pub const fn new() -> Self {
        Self {}
    }
}

impl PathFollower {
    /// Stops at the last point.
    pub fn once(points: impl IntoIterator<Item = impl Borrow<Vec2>>, speed: f32) -> Self {
        Self::new(points, speed, Playback::Once)
    }

    /// Goes on from the last point to the first, round and round.
    pub fn looping(points: impl IntoIterator<Item = impl Borrow<Vec2>>, speed: f32) -> Self {
        Self::new(points, speed, Playback::Loop)
    }

    /// Turns round at each end.
    pub fn ping_pong(points: impl IntoIterator<Item = impl Borrow<Vec2>>, speed: f32) -> Self {
        Self::new(points, speed, Playback::PingPong)
    }

    fn new(
        points: impl IntoIterator<Item = impl Borrow<Vec2>>,
        speed: f32,
        playback: Playback,
    ) -> Self {
        let mut stops: Vec<(Vec2, f64)> =
            points.into_iter().map(|point| (*point.borrow(), 0.0)).collect();
        if playback == Playback::Loop
            && let Some(&first) = stops.first()
        {
            stops.push(first);
        }
        for index in 1..stops.len() {
            let (previous, so_far) = stops[index - 1];
            stops[index].1 = so_far + f64::from(previous.distance(stops[index].0));
        }
        Self { speed, playback, stops: stops.into(), cursor: None }
    }

    /// The length of the path, with the way back to the first point if it is a loop.
    pub fn length(&self) -> f32 {
        self.stops.last().map_or(0.0, |(_, distance)| *distance as f32)
    }

    /// How far along the path it is, from the first point.
    pub fn distance(&self) -> f32 {
        self.cursor.map_or(0.0, |cursor| cursor.distance as f32)
    }

    /// Whether it has stopped at an end.
    pub fn is_finished(&self) -> bool {
        let end = if self.speed >= 0.0 { self.stops.len().saturating_sub(1) } else { 0 };
        self.playback == Playback::Once
            && self.cursor.is_some_and(|cursor| cursor.place == Place::AtStop(end))
    }

    /// Goes back to the start, with its next tick.
    pub fn restart(&mut self) {
        self.cursor = None;
    }

    /// Returns the leg to travel next, and whether to travel it forward. At an end of the path, this first wraps or
    /// reverses `cursor` as the playback mode requires, or returns `None` if the follower stops there.
    fn heading(&self, cursor: &mut Cursor) -> Option<(usize, bool)> {
        let last = self.stops.len() - 1;
        let forward = (self.speed >= 0.0) != cursor.is_returning;
        let stop = match cursor.place {
            Place::OnLeg(leg) => return Some((leg, forward)),
            Place::AtStop(stop) => stop,
        };
        let end = if forward { last } else { 0 };
        if stop != end {
            let leg = if forward { stop } else { stop - 1 };
            return Some((leg, forward));
        }
        match self.playback {
            Playback::Once => return None,
            Playback::Loop => *cursor = self.cursor_at(last - stop),
            Playback::PingPong => cursor.is_returning = !cursor.is_returning,
        }
        self.heading(cursor)
    }

    fn cursor_at(&self, stop: usize) -> Cursor {
        Cursor { place: Place::AtStop(stop), distance: self.stops[stop].1, is_returning: false }
    }

    /// Moves `position` until it reaches a point or `seconds` are used up. On reaching a point, it subtracts the time
    /// taken from `seconds`, and returns the point's index and whether the point is an end of the path.
    fn advance(&mut self, seconds: &mut f64, position: &mut Vec2) -> Option<(usize, bool)> {
        let length = self.length();
        let speed = f64::from(self.speed.abs());
        if !(length > 0.0 && length.is_finite() && speed.is_finite()) {
            return None;
        }
        let last = self.stops.len() - 1;
        let first_stop = if self.speed >= 0.0 { 0 } else { last };
        let mut cursor = self.cursor.unwrap_or_else(|| self.cursor_at(first_stop));
        let (leg, forward) = self.heading(&mut cursor)?;
        let goal = leg + usize::from(forward);
        let gap = (self.stops[goal].1 - cursor.distance).abs();
        let reach = speed * *seconds;
        // The tolerance absorbs accumulated rounding, so that many short steps arrive when one long step would.
        if speed > 0.0 && gap <= reach + f64::from(length) * 1e-9 {
            *seconds = (*seconds - gap / speed).max(0.0);
            *position = self.stops[goal].0;
            self.cursor =
                Some(Cursor { is_returning: cursor.is_returning, ..self.cursor_at(goal) });
            let index = if self.playback == Playback::Loop { goal % last } else { goal };
            let is_end = goal == if forward { last } else { 0 };
            return Some((index, is_end));
        }
        let distance = cursor.distance + if forward { reach } else { -reach };
        let (from, start) = self.stops[leg];
        let (to, end) = self.stops[leg + 1];
        let fraction = if end > start { ((distance - start) / (end - start)) as f32 } else { 0.0 };
        *position = from + (to - from) * fraction;
        if reach > 0.0 {
            self.cursor = Some(Cursor { place: Place::OnLeg(leg), distance, ..cursor });
        }
        None
    }
}

/// The component sends this to itself, to go on with its tick in the `this` form. The handlers of each point must run
/// before it moves on.
#[derive(Message, Clone)]
struct PathFollowerArrived {
    /// What `advance` has returned.
    point: (usize, bool),
    /// The rest of the tick.
    seconds: f64,
}

#[behavior]
impl PathFollower {
    fn begin_play(&mut self, transform: &mut Transform) {
        // Advancing by zero seconds puts the actor on the path. A clone does it, so that an arrival that this causes is
        // still reported by the first tick.
        self.clone().advance(&mut 0.0, &mut transform.position);
    }

    fn tick(&mut self, transform: &mut Transform, out: &mut Outbox, dt: f32) {
        let mut seconds = Span::from_seconds(dt).unwrap_or_default().seconds();
        if let Some(point) = self.advance(&mut seconds, &mut transform.position) {
            out.send(out.target(), PathFollowerArrived { point, seconds });
        }
    }

    fn on_arrival(this: &mut Live<'_, Self>, arrived: PathFollowerArrived) -> Result<(), Error> {
        let (mut first, mut seconds) = (Some(arrived.point), arrived.seconds);
        report_all(this, |this| {
            let (path, transform) = this.parts::<(Transform,)>();
            let point =
                first.take().or_else(|| path.advance(&mut seconds, &mut transform.position));
            let Some((index, is_end)) = point else { return false };
            this.world.send(this.id(), PointReached { index });
            if is_end {
                this.world.send(this.id(), PathEnded {});
            }
            true
        })
    }
}

/// The serialised form, which has the points as they were given. The distances are recomputed on loading.
#[cfg(feature = "serde")]
mod written {
    use super::{Cursor, PathFollower, Place, Playback, Vec2};

    #[derive(serde::Serialize, serde::Deserialize)]
    #[serde(rename = "PathFollower")]
    pub(super) struct Written {
        points: Vec<Vec2>,
        speed: f32,
        #[serde(default)]
        playback: Playback,
        cursor: Option<Cursor>,
    }

    impl From<PathFollower> for Written {
        fn from(PathFollower { speed, playback, stops, cursor }: PathFollower) -> Self {
            // A loop's repeated first point is left out.
            let count = stops.len().saturating_sub((playback == Playback::Loop).into());
            Self {
                points: stops[..count].iter().map(|stop| stop.0).collect(),
                speed,
                playback,
                cursor,
            }
        }
    }

    impl TryFrom<Written> for PathFollower {
        type Error = &'static str;

        fn try_from(
            Written { points, speed, playback, cursor }: Written,
        ) -> Result<Self, Self::Error> {
            let path = Self { cursor, ..Self::new(points, speed, playback) };
            let is_on_path = cursor.is_none_or(|cursor| match cursor.place {
                Place::AtStop(stop) => stop < path.stops.len(),
                Place::OnLeg(leg) => leg < path.stops.len().saturating_sub(1),
            });
            if is_on_path { Ok(path) } else { Err("the cursor is past the last point") }
        }
    }
}
