//! The floor under a body, and how a moving platform carries the body along.

use super::obstacles::Surface;
use crate::{ActorId, Collider, ComponentHandle, Transform, Vec2, World};

/// What a body stands on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Floor {
    pub collider: ComponentHandle<Collider>,
    pub normal: Vec2,
    /// The nearest common ancestor of the body and the floor. Its motion already reaches the body through the
    /// hierarchy, so it is left out of the carry.
    shared: Option<ActorId>,
    /// Where the floor was when the body last stood on it, relative to `shared`.
    pose: Transform,
}

/// The world transforms of a floor and of the ancestor that it shares with the body, which is the identity if there is
/// none.
fn world_poses(
    world: &World,
    floor: ComponentHandle<Collider>,
    shared: Option<ActorId>,
) -> (Transform, Transform) {
    let frame = shared.and_then(|shared| world.world_transform(shared)).unwrap_or_default();
    let pose = world.world_transform(floor).unwrap_or_default();
    // A floor that flips to face the other way must not carry the body across to its other side. So only the
    // ancestor's mirroring counts, which the body has too.
    (Transform { scale: pose.scale.copysign(frame.scale), ..pose }, frame)
}

/// The nearest ancestor of `body` that is `floor` or an ancestor of `floor`.
fn shared_ancestor(world: &World, body: ActorId, floor: ActorId) -> Option<ActorId> {
    let lineage = |actor| std::iter::successors(Some(actor), |&actor| world.parent(actor));
    lineage(body).skip(1).find(|&above| lineage(floor).any(|actor| actor == above))
}

impl Floor {
    pub fn new(
        world: &World,
        body: ActorId,
        collider: ComponentHandle<Collider>,
        normal: Vec2,
    ) -> Self {
        let shared = shared_ancestor(world, body, collider.actor());
        let (pose, frame) = world_poses(world, collider, shared);
        Self { collider, normal, shared, pose: pose.relative_to(&frame) }
    }

    /// As `==`, but on the bits of the numbers.
    pub fn is_identical(&self, other: &Self) -> bool {
        let bits = |&Self { collider, normal, shared, pose }: &Self| {
            let Transform { position, rotation, scale } = pose;
            let numbers = [normal.x, normal.y, position.x, position.y, rotation, scale.x, scale.y];
            (collider, shared, numbers.map(f32::to_bits))
        };
        bits(self) == bits(other)
    }

    /// The angle by which the floor has turned, either way, since the body last stood on it.
    pub fn turn(&self, world: &World) -> f32 {
        let (now, frame) = world_poses(world, self.collider, self.shared);
        (now.relative_to(&frame).forward() - self.pose.forward()).length()
    }

    /// How far the floor has moved the world point `point` since the body last stood on it. Returns `None` if the floor
    /// has not moved or is gone, or if reparenting has changed the common ancestor.
    pub fn carry(&self, world: &World, body: ActorId, point: Vec2) -> Option<Vec2> {
        world.get(self.collider)?;
        if shared_ancestor(world, body, self.collider.actor()) != self.shared {
            return None;
        }
        let (now, frame) = world_poses(world, self.collider, self.shared);
        let local = frame.compose(&self.pose).inverse_transform_point(point);
        let carry = now.transform_point(local) - point;
        (now.relative_to(&frame) != self.pose && carry.is_finite()).then_some(carry)
    }
}

/// What a body remembers of the one-way platforms around it.
///
/// It is saved, but it is not in the checksum. It exists near any one-way platform, even a still one, and replays that
/// were recorded without it must go on verifying.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub(super) struct OneWayMemory {
    /// The platforms that were a short way above or below the body after its last tick, and so could move through it.
    pub nearby: Vec<Floor>,
    /// The platforms that the body is dropping through. They do not stop it, even if they outrun it for a while.
    pub dropped: Vec<Surface>,
}
