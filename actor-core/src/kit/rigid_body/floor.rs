//! The floor under a body, and how a moving platform carries the body along.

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

/// The target's world transform with any mirroring removed, or the identity if there is no target.
fn world_pose(world: &World, target: Option<impl Into<crate::Target>>) -> Transform {
    let pose = target.and_then(|target| world.world_transform(target)).unwrap_or_default();
    // A floor that flips to face the other way must not carry the body across to its other side.
    Transform { scale: pose.scale.abs(), ..pose }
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
        let pose = world_pose(world, Some(collider)).relative_to(&world_pose(world, shared));
        Self { collider, normal, shared, pose }
    }

    /// How far the floor has moved the world point `point` since the body last stood on it. Returns `None` if the floor
    /// has not moved or is gone, or if reparenting has changed the common ancestor.
    pub fn carry(&self, world: &World, body: ActorId, point: Vec2) -> Option<Vec2> {
        world.get(self.collider)?;
        if shared_ancestor(world, body, self.collider.actor()) != self.shared {
            return None;
        }
        let now = world_pose(world, Some(self.collider));
        let frame = world_pose(world, self.shared);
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
    pub dropped: Vec<ComponentHandle<Collider>>,
}
