//! The messages that the collision pass sends.

use glam::Vec2;

use super::collider::Collider;
use crate::Message;
use crate::id::{ActorId, ComponentHandle};
use crate::world::lifecycle::messages::messages;

messages! {
    /// Two colliders intersect, and one blocks the other. Both actors get it on every such frame.
    Hit {
        /// The other actor.
        other: ActorId,
        /// The receiver's own collider.
        collider: ComponentHandle<Collider>,
        /// The other actor's collider.
        other_collider: ComponentHandle<Collider>,
        /// A unit vector in world space, from the other toward the receiver.
        normal: Vec2,
        /// How far the receiver must move along `normal` to be clear.
        depth: f32,
        /// The middle of where they meet, in world space.
        point: Vec2,
    } + piece;
    /// Two colliders have begun to overlap. Both actors get it once.
    OverlapBegin {
        /// The other actor.
        other: ActorId,
        /// The receiver's own collider.
        collider: ComponentHandle<Collider>,
        /// The other actor's collider.
        other_collider: ComponentHandle<Collider>,
    } + piece;
    /// An overlap is over: the two have parted, one is destroyed, disabled or detached, or their
    /// answers have changed. Only an actor that got [`OverlapBegin`] gets it.
    OverlapEnd {
        /// The other actor.
        other: ActorId,
        /// The receiver's own collider.
        collider: ComponentHandle<Collider>,
        /// The other actor's collider.
        other_collider: ComponentHandle<Collider>,
    };
}
