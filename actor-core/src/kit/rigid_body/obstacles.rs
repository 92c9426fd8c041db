//! The shape casts that find what blocks a body, and the `OneWay` marker that they respect.

use smallvec::SmallVec;

use crate::{
    ActorId, Collider, ComponentHandle, Filter, Piece, RayHit, Response, Transform, Vec2, World,
    component,
};

/// Makes its actor's colliders stop a [`RigidBody`](crate::RigidBody) only from above, which is the
/// actor's own -y. From below and from the sides a body passes through.
#[component(unique)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct OneWay;

/// A body with up to this many colliders ticks without allocating.
const INLINE_COLLIDERS: usize = 8;

/// Collision queries on behalf of one body's actor, for one tick.
///
/// The queries use inset copies of the actor's colliders, which are smaller by a thin skin on every side, and the mover
/// keeps those copies `gap` (1.6 skins) from every surface. As a result, rounding cannot catch a corner on the side of
/// the next tile, the full-size colliders rest just clear of surfaces, and an opening of exactly the body's size is
/// still wide enough.
///
/// The skin grows with the distance from the origin, as the rounding error of an `f32` position does. Where that would
/// leave a visible space under the body, [`gap_to`](Self::gap_to) keeps it closer.
pub(super) struct Obstacles<'w> {
    pub world: &'w World,
    pub actor: ActorId,
    /// The actor's world transform. Each query replaces its position.
    pose: Transform,
    /// Each enabled collider's handle, with its inset copy.
    inset: SmallVec<[(ComponentHandle<Collider>, Collider); INLINE_COLLIDERS]>,
    /// The shorter side of the largest collider's bounds. It sets the scale of probes and drops.
    pub size: f32,
    /// The longer side of the largest collider's bounds.
    pub length: f32,
    /// The centre of the largest collider, relative to the actor's position.
    pub center: Vec2,
    /// The most that the inset colliders are kept from surfaces.
    pub gap: f32,
    /// How far the full-size colliders are kept from surfaces, if `gap` would put them well over a thousandth of their
    /// size away.
    far_clearance: Option<f32>,
    /// One-way colliders that never stop the body, because it is dropping through them.
    pub dropped: Vec<Surface>,
    /// The cosine of the steepest slope that is a floor.
    pub min_floor_cos: f32,
}

/// A collider, and the piece of it if it is a compound.
pub(super) type Surface = (ComponentHandle<Collider>, Option<Piece>);

pub(super) fn surface(hit: &RayHit) -> Surface {
    (hit.collider, hit.piece)
}

/// A blocking collider that a sweep has hit.
#[derive(Clone, Copy)]
pub(super) struct Obstacle {
    /// The moving actor's own collider that made the hit.
    pub collider: ComponentHandle<Collider>,
    pub hit: RayHit,
}

/// The `is_exempt` argument for a sweep that ignores nothing.
pub(super) fn exempt_none(_: &RayHit) -> bool {
    false
}

/// A copy of a collider whose `offset` includes those of the siblings that it is mounted on.
fn mounted(world: &World, handle: ComponentHandle<Collider>, collider: &Collider) -> Collider {
    let mut copy = collider.clone();
    copy.offset = world.component_offset(handle).unwrap_or(collider.offset);
    copy
}

impl<'w> Obstacles<'w> {
    pub fn new(world: &'w World, actor: ActorId, pose: Transform, max_slope: f32) -> Self {
        let enabled =
            world.components::<Collider>(actor).filter(|(handle, _)| world.is_enabled(*handle));
        let measured: SmallVec<[_; INLINE_COLLIDERS]> = enabled
            .filter_map(|(handle, c)| Some((handle, mounted(world, handle, c), c.shape.bounds()?)))
            .collect();
        let extent =
            |c: &Collider, local: &crate::Rect| local.size() * (pose.scale * c.offset.scale).abs();
        let sides =
            measured.iter().map(|(_, collider, local)| extent(collider, local).min_element());
        let thousandth = sides.clone().fold(f32::MAX, f32::min) * 1e-3;
        let skin = thousandth + pose.position.abs().max_element() * 2e-6;
        // Up to this limit the space is too small to see, and released replays depend on its size.
        let far_clearance = (0.6 * skin > 1.25 * thousandth).then_some(0.6 * thousandth);
        let inset = measured.iter().map(|&(handle, ref collider, local)| {
            let factor = (1.0 - 2.0 * skin / extent(collider, &local)).max(Vec2::splat(0.5));
            let about_center =
                Transform { scale: factor, ..(local.center() * (1.0 - factor)).into() };
            let mut inset = collider.clone();
            inset.offset = collider.offset.compose(&about_center);
            (handle, inset)
        });
        let size = sides.fold(0.0, f32::max);
        let min_floor_cos = Vec2::from_angle(max_slope).x.max(0.1) - 1e-4;
        let largest =
            measured.iter().find(|(_, it, local)| extent(it, local).min_element() == size);
        let (length, center) = largest.map_or((0.0, Vec2::ZERO), |(_, collider, local)| {
            let center = pose.compose(&collider.offset).transform_point(local.center());
            (extent(collider, local).max_element(), center - pose.position)
        });
        let (inset, gap) = (inset.collect(), 1.6 * skin);
        let dropped = Vec::new();
        Self {
            world,
            actor,
            pose,
            inset,
            size,
            length,
            center,
            gap,
            far_clearance,
            dropped,
            min_floor_cos,
        }
    }

    /// How far the inset colliders are kept from a surface with this normal.
    pub fn gap_to(&self, normal: Vec2) -> f32 {
        let Some(clearance) = self.far_clearance else { return self.gap };
        // Towards a slanted surface, the corner of a box stands out from its inset copy by more than one skin.
        let forward = self.pose.forward();
        let skins = normal.dot(forward).abs() + normal.perp_dot(forward).abs();
        (self.gap / 1.6 * skins + clearance).min(self.gap)
    }

    /// The error in the distance to a surface below which it is only rounding, and is not worth correcting.
    pub fn rounding_along(&self, normal: Vec2) -> f32 {
        match self.far_clearance {
            Some(clearance) => {
                (clearance / 4.0).max(normal.abs().dot(self.pose.position.abs()) * f32::EPSILON)
            }
            None => self.gap / 12.0,
        }
    }

    /// Whether `other` is under the body in the hierarchy. It moves with the body, so it is never in the way.
    fn is_descendant(&self, other: ActorId) -> bool {
        let parent_of = |&actor: &ActorId| self.world.parent(actor);
        std::iter::successors(parent_of(&other), parent_of).any(|above| above == self.actor)
    }

    /// Whether a collider of another actor blocks one of the body's.
    pub fn is_blocked_by(&self, other: ComponentHandle<Collider>) -> bool {
        let blocks =
            |(_, own): &(_, Collider)| own.response_to(&self.world[other]) == Response::Block;
        self.world.is_enabled(other)
            && self.inset.iter().any(blocks)
            && !self.is_descendant(other.actor())
    }

    pub fn is_one_way(&self, hit: &RayHit) -> bool {
        hit.piece.is_some_and(Piece::is_one_way) || self.is_one_way_actor(hit.actor)
    }

    pub fn is_one_way_actor(&self, actor: ActorId) -> bool {
        self.world.components::<OneWay>(actor).any(|(handle, _)| self.world.is_enabled(handle))
    }

    /// Whether a hit is on the upper side of its actor.
    pub fn is_from_above(&self, hit: &RayHit) -> bool {
        let pose = self.world.world_transform(hit.actor).unwrap_or_default();
        let down = pose.forward().perp() * 1_f32.copysign(pose.scale.y);
        -hit.normal.dot(down) >= self.min_floor_cos
    }

    /// Sweeps the inset colliders along `motion`, and returns the nearest obstacle that stops them.
    pub fn sweep(
        &self,
        from: Vec2,
        motion: Vec2,
        is_exempt: impl Fn(&RayHit) -> bool,
    ) -> Option<Obstacle> {
        // A surface stops only motion into it, so a body can leave something that it already overlaps. A one-way
        // collider stops only a body that arrives from above and is not already inside it.
        let stops = |hit: &RayHit| {
            motion.dot(hit.normal) < 0.0
                && !is_exempt(hit)
                && !self.dropped.contains(&surface(hit))
                && (!self.is_one_way(hit) || hit.depth == 0.0 && self.is_from_above(hit))
        };
        let all = self.cast(from, motion, motion.length()).filter(|obstacle| stops(&obstacle.hit));
        all.min_by(|a, b| a.hit.distance.total_cmp(&b.hit.distance))
    }

    /// The blocking colliders that the inset colliders overlap, with the actor at `at`.
    pub fn overlaps(&self, at: Vec2) -> impl Iterator<Item = RayHit> {
        self.cast(at, Vec2::Y, 0.0).map(|obstacle| obstacle.hit).filter(|hit| hit.depth > 0.0)
    }

    /// As `overlaps`, without the one-way colliders.
    pub fn solid_overlaps(&self, at: Vec2) -> impl Iterator<Item = RayHit> {
        self.overlaps(at).filter(|hit| !self.is_one_way(hit))
    }

    /// The deepest overlap of the full-size colliders with the actor at `at`, ignoring one-way colliders.
    pub fn deepest_real_overlap(&self, at: Vec2) -> Option<RayHit> {
        let real = |&(handle, _): &(_, Collider)| {
            (handle, mounted(self.world, handle, &self.world[handle]))
        };
        let real: SmallVec<[_; INLINE_COLLIDERS]> = self.inset.iter().map(real).collect();
        let real = real.iter().map(|(handle, collider)| (*handle, collider));
        let hits = self.cast_with(real, at, Vec2::Y, 0.0).map(|obstacle| obstacle.hit);
        hits.filter(|hit| hit.depth > 0.0 && !self.is_one_way(hit))
            .max_by(|a, b| a.depth.total_cmp(&b.depth))
    }

    /// Casts the inset colliders, and yields everything that blocks them, whichever way it faces.
    pub fn cast(
        &self,
        from: Vec2,
        direction: Vec2,
        distance: f32,
    ) -> impl Iterator<Item = Obstacle> {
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
            let filter = Filter::blocking(own).ignore(self.actor);
            (self.world.shape_cast_iter(own, pose, direction, distance, filter))
                .filter(|hit| !self.is_descendant(hit.actor))
                .map(move |hit| Obstacle { collider, hit })
        })
    }
}
