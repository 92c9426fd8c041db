use std::borrow::Borrow;
use std::sync::Arc;

use super::playback::{Playback, report_all};
use crate::{Error, Live, Message, Span, Transform, Vec2, behavior, component};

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
pub struct PathFollower {
    /// In units a second. A negative speed goes the other way, and if it is so from the start, from the
    /// far end.
    pub speed: f32,
    playback: Playback,
    /// Each point, and how far along the path it is. A loop has its first again at the end.
    stops: Arc<[(Vec2, f64)]>,
    /// `None` until it sets off.
    cursor: Option<Cursor>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Cursor {
    /// It is between this stop and the next.
    leg: usize,
    distance: f64,
    is_returning: bool,
    /// The direction in which it has come to the end of a path that stops there.
    ended_going_forward: Option<bool>,
}

/// A [`PathFollower`] has come to one of its points.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PointReached {
    /// Which point, counted from 0.
    pub index: usize,
}

/// A [`PathFollower`] has stopped, turned round or completed a lap. It follows that point's
/// [`PointReached`].
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PathEnded {}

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
        stops.extend(stops.first().copied().filter(|_| playback == Playback::Loop));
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
        self.cursor.is_some_and(|cursor| cursor.ended_going_forward.is_some())
    }

    /// Goes back to the start, with its next tick.
    pub fn restart(&mut self) {
        self.cursor = None;
    }

    fn cursor_at_start(&self, goes_forward: bool) -> Cursor {
        let last = self.stops.len() - 1;
        let (leg, distance) = if goes_forward { (0, 0.0) } else { (last - 1, self.stops[last].1) };
        Cursor { leg, distance, is_returning: false, ended_going_forward: None }
    }

    /// Moves until it reaches a point, or `seconds` are used up. Returns that point, and whether it is
    /// an end.
    fn advance(&mut self, seconds: &mut f64, position: &mut Vec2) -> Option<(usize, bool)> {
        let (length, speed) = (self.length(), f64::from(self.speed));
        if !(length > 0.0 && length.is_finite() && speed.is_finite()) {
            return None;
        }
        let mut cursor = self.cursor.unwrap_or_else(|| self.cursor_at_start(speed >= 0.0));
        let forward = (speed >= 0.0) != cursor.is_returning;
        if cursor.ended_going_forward.is_some_and(|ended| ended == forward || speed == 0.0) {
            return None;
        }
        let (last, goal) = (self.stops.len() - 1, cursor.leg + usize::from(forward));
        let (gap, reach) = ((self.stops[goal].1 - cursor.distance).abs(), speed.abs() * *seconds);
        // Many short steps add up with rounding, and must arrive when one long one would.
        let arrives =
            reach > 0.0 && gap <= reach + f64::from(length) * 1e-9 || gap == 0.0 && speed != 0.0;
        cursor.ended_going_forward = None;
        if !arrives {
            cursor.distance += if forward { reach } else { -reach };
            let [(from, start), (to, end)] = [self.stops[cursor.leg], self.stops[cursor.leg + 1]];
            let share = if end > start { (cursor.distance - start) / (end - start) } else { 0.0 };
            (*position, self.cursor) = (from + (to - from) * share as f32, Some(cursor));
            return None;
        }
        *seconds = (*seconds - gap / speed.abs()).max(0.0);
        (*position, cursor.distance) = self.stops[goal];
        let is_end = goal == if forward { last } else { 0 };
        match self.playback {
            _ if !is_end => cursor.leg = if forward { goal } else { goal - 1 },
            Playback::Once => cursor.ended_going_forward = Some(forward),
            Playback::Loop => cursor = self.cursor_at_start(forward),
            Playback::PingPong => cursor.is_returning ^= true,
        }
        self.cursor = Some(cursor);
        Some((if self.playback == Playback::Loop { goal % last } else { goal }, is_end))
    }
}

#[behavior]
impl PathFollower {
    fn begin_play(&mut self, transform: &mut Transform) {
        // On a copy, so that nothing that it should report is used up.
        self.clone().advance(&mut 0.0, &mut transform.position);
    }

    fn tick(this: &mut Live<'_, Self>, dt: f32) -> Result<(), Error> {
        let mut seconds = Span::from_seconds(dt).unwrap_or_default().seconds();
        report_all(this, |this| {
            let (path, transform) = this.parts::<(Transform,)>();
            let Some((index, is_end)) = path.advance(&mut seconds, &mut transform.position) else {
                return false;
            };
            this.world.send(this.id(), PointReached { index });
            if is_end {
                this.world.send(this.id(), PathEnded {});
            }
            true
        })
    }
}
