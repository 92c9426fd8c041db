//! What a draw list records so that its commands can be matched with those of the step before.

use std::ops::Range;

use glam::Vec2;

use crate::id::Target;
use crate::math::transform::Transform;

/// One run of a `draw` hook, or one group that the hook began.
#[derive(Clone, Debug)]
pub(crate) struct DrawnObject {
    pub source: Target,
    /// The object's world transform.
    pub origin: Transform,
    pub jumps: Jumps,
    /// Whether its commands are never matched one by one, and only move with `origin`.
    pub is_rigid: bool,
    /// The numbers of its commands in the order of recording, which `DrawList::position` maps to indices.
    pub sequence: Range<u32>,
}

/// An object is interpolated only between two steps in which these are equal.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Jumps {
    /// How often its actor has been teleported.
    pub teleports: u32,
    /// Whether it is a child or an offset component of something mirrored. A flip throws such an object to the other
    /// side.
    pub is_in_mirror: bool,
}

/// How a command is tied to the object that drew it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Anchor {
    /// It is relative to the object's whole transform.
    Transform,
    /// It is relative to the object's position only.
    Position,
    /// The hook chose an origin that has nothing to do with the object.
    None,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tracking {
    pub anchor: Anchor,
    /// The command's position relative to its anchor.
    pub offset: Vec2,
    pub is_interpolated: bool,
}

/// Two commands are equal if they look the same, wherever they were in their lists.
impl PartialEq for Tracking {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// Counters that change at each jump which must not be interpolated.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cuts {
    /// Counts the times that everything was replaced, by a level or a save.
    pub scene: u32,
    pub camera: u32,
}
