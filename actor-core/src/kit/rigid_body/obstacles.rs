//! The shape casts that find what blocks a body, and the `OneWay` marker that they respect.

use crate::{
    ActorId, Collider, ComponentHandle, Filter, RayHit, Response, Transform, Vec2, World, component,
};

/// Makes its actor's colliders stop a [`RigidBody`](crate::RigidBody) only from above, which is the
/// actor's own -y. From below and from the sides a body passes through.
#[component(unique)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct OneWay;

/// Collision queries on behalf of one body's actor, for one tick.
///
/// The queries use inset copies of the actor's colliders, which are smaller by a thin skin on every side, and the mover
/// keeps those copies `gap` (1.6 skins) from every surface. As a result, rounding cannot catch a corner on the side of
/// the next tile, the full-size colliders rest just clear of surfaces, and an opening of exactly the body's size is
/// still wide enough.
pub(super) struct Obstacles<'w> {
    pub world: &'w World,
    pub actor: ActorId,
    /// The actor's world transform. Each query replaces its position.
    pose: Transform,
    /// Each enabled collider's handle, with its inset copy.
    inset: Vec<(ComponentHandle<Collider>, Collider)>,
    /// The shorter side of the largest collider's bounds. It sets the scale of probes and drops.
    pub size: f32,
    /// How far the inset colliders are kept from surfaces.
    pub gap: f32,
    /// The cosine of the steepest slope that is a floor.
    pub min_floor_cos: f32,
}

/// A blocking collider that a sweep has hit.
#[derive(Clone, Copy)]
pub(super) struct Obstacle {
    /// The moving actor's own collider that made the hit.
    pub collider: ComponentHandle<Collider>,
    pub hit: RayHit,
}

/// The `is_exempt` argument for a sweep that ignores no actor.
pub(super) fn exempt_none(_: ActorId) -> bool {
    false
}

impl<'w> Obstacles<'w> {
    pub fn new(world: &'w World, actor: ActorId, pose: Transform, max_slope: f32) -> Self {
        let enabled =
            world.components::<Collider>(actor).filter(|(handle, _)| world.is_enabled(*handle));
        let measured: Vec<_> =
            enabled.filter_map(|(handle, c)| Some((handle, c, c.shape.bounds()?))).collect();
        let extent =
            |c: &Collider, local: &crate::Rect| local.size() * (pose.scale * c.offset.scale).abs();
        let sides =
            measured.iter().map(|(_, collider, local)| extent(collider, local).min_element());
        // The skin grows with the distance from the origin, as the rounding error of an `f32` position does.
        let skin = sides.clone().fold(f32::MAX, f32::min) * 1e-3
            + pose.position.abs().max_element() * 2e-6;
        let inset = measured.iter().map(|&(handle, collider, local)| {
            let factor = (1.0 - 2.0 * skin / extent(collider, &local)).max(Vec2::splat(0.5));
            let about_center =
                Transform { scale: factor, ..(local.center() * (1.0 - factor)).into() };
            let mut inset = collider.clone();
            inset.offset = collider.offset.compose(&about_center);
            (handle, inset)
        });
        let size = sides.fold(0.0, f32::max);
        let min_floor_cos = Vec2::from_angle(max_slope).x.max(0.1) - 1e-4;
        Self { world, actor, pose, inset: inset.collect(), size, gap: 1.6 * skin, min_floor_cos }
    }

    pub fn is_one_way(&self, actor: ActorId) -> bool {
        self.world.components::<OneWay>(actor).any(|(handle, _)| self.world.is_enabled(handle))
    }

    /// Whether a hit is on the upper side of its actor.
    pub fn is_from_above(&self, hit: &RayHit) -> bool {
        let down = self.world.world_transform(hit.actor).unwrap_or_default().forward().perp();
        -hit.normal.dot(down) >= self.min_floor_cos
    }

    /// Sweeps the inset colliders along `motion`, and returns the nearest obstacle that stops them.
    pub fn sweep(
        &self,
        from: Vec2,
        motion: Vec2,
        is_exempt: impl Fn(ActorId) -> bool,
    ) -> Option<Obstacle> {
        // A surface stops only motion into it, so a body can leave something that it already overlaps. A one-way
        // collider stops only a body that arrives from above and is not already inside it.
        let stops = |hit: &RayHit| {
            motion.dot(hit.normal) < 0.0
                && !is_exempt(hit.actor)
                && (!self.is_one_way(hit.actor) || hit.depth == 0.0 && self.is_from_above(hit))
        };
        let all = self.cast(from, motion, motion.length()).filter(|obstacle| stops(&obstacle.hit));
        all.min_by(|a, b| a.hit.distance.total_cmp(&b.hit.distance))
    }

    /// The blocking colliders that the inset colliders overlap, with the actor at `at`.
    pub fn overlaps(&self, at: Vec2) -> impl Iterator<Item = RayHit> {
        self.cast(at, Vec2::Y, 0.0).map(|obstacle| obstacle.hit).filter(|hit| hit.depth > 0.0)
    }

    /// The deepest overlap of the full-size colliders with the actor at `at`, ignoring one-way colliders.
    pub fn deepest_real_overlap(&self, at: Vec2) -> Option<RayHit> {
        let real = self.inset.iter().map(|&(handle, _)| (handle, &self.world[handle]));
        let hits = self.cast_with(real, at, Vec2::Y, 0.0).map(|obstacle| obstacle.hit);
        hits.filter(|hit| hit.depth > 0.0 && !self.is_one_way(hit.actor))
            .max_by(|a, b| a.depth.total_cmp(&b.depth))
    }

    /// Casts the inset colliders.
    fn cast(&self, from: Vec2, direction: Vec2, distance: f32) -> impl Iterator<Item = Obstacle> {
        self.cast_with(
            self.inset.iter().map(|(handle, inset)| (*handle, inset)),
            from,
            direction,
            distance,
        )
    }

    /// Casts each of `colliders`, and yields the hits that block it. A distance of zero makes this an overlap test.
    fn cast_with<'c>(
        &self,
        colliders: impl Iterator<Item = (ComponentHandle<Collider>, &'c Collider)>,
        from: Vec2,
        direction: Vec2,
        distance: f32,
    ) -> impl Iterator<Item = Obstacle> {
        let pose = Transform { position: from, ..self.pose };
        colliders.flat_map(move |(collider, own)| {
            let filter = Filter::all().ignore(self.actor);
            let hits = self.world.shape_cast_all(own, pose, direction, distance, filter);
            hits.into_iter()
                .filter(|hit| own.response_to(&self.world[hit.collider]) == Response::Block)
                .map(move |hit| Obstacle { collider, hit })
        })
    }
}
