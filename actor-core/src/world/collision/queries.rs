//! Spatial queries: ray casts, shape casts and overlap tests.

use glam::Vec2;

use super::broad_phase::{BroadPhase, ColliderKey, ContactPair};
use super::channel::Response;
use super::collider::Collider;
use super::filter::Filter;
use super::recording::has_enabled;
use super::results::{CastHit, Results};
use crate::collections::sort::sort_by_key;
use crate::geometry::compound::Piece;
use crate::geometry::narrow_phase::{Impact, Manifold, Sweep};
use crate::geometry::placed_shape::PlacedShape;
use crate::id::{ActorId, ComponentHandle};
use crate::math::transform::Transform;
use crate::world::World;

/// What a ray or a cast shape met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct RayHit {
    /// The actor.
    pub actor: ActorId,
    /// Its collider.
    pub collider: ComponentHandle<Collider>,
    /// Where the two touch, in world space.
    pub point: Vec2,
    /// A unit vector out of the collider there. For a ray that starts inside, it points back along
    /// the ray.
    pub normal: Vec2,
    /// How far the ray or shape went, in world units.
    pub distance: f32,
    /// For a cast shape that starts inside the collider, how far along `normal` it must move to be
    /// clear. Otherwise 0.
    pub depth: f32,
    /// Which piece, if the collider is a [compound](crate::Compound) such as a tile map.
    #[cfg_attr(
        feature = "serde",
        serde(
            default,
            skip_serializing_if = "crate::ron::added::is_unused",
            serialize_with = "crate::ron::added::write",
            deserialize_with = "crate::ron::added::read"
        )
    )]
    pub piece: Option<Piece>,
}

/// Two colliders that intersect and do not ignore each other.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Contact {
    /// The actor that was spawned earlier.
    pub actor: ActorId,
    /// The later one.
    pub other: ActorId,
    /// The collider of `actor`.
    pub collider: ComponentHandle<Collider>,
    /// The collider of `other`.
    pub other_collider: ComponentHandle<Collider>,
    /// The stronger of their answers.
    pub response: Response,
    /// A unit vector from `other` toward `actor`.
    pub normal: Vec2,
    /// How far `actor` must move along `normal` to be clear.
    pub depth: f32,
    /// The middle of where they meet.
    pub point: Vec2,
    /// Which piece, if either collider is a [compound](crate::Compound) such as a tile map.
    #[cfg_attr(
        feature = "serde",
        serde(
            default,
            skip_serializing_if = "crate::ron::added::is_unused",
            serialize_with = "crate::ron::added::write",
            deserialize_with = "crate::ron::added::read"
        )
    )]
    pub piece: Option<Piece>,
}

/// Orders hits nearest first, and breaks ties by spawn order and then attachment order. A compound may be hit many
/// times, even on one piece, and the order must not depend on which was found first.
fn by_distance(a: &CastHit, b: &CastHit) -> std::cmp::Ordering {
    let details = |Impact { piece, normal, point, depth, .. }: Impact| {
        (piece, [depth, normal.x, normal.y, point.x, point.y].map(f32::to_bits))
    };
    let order = a.1.distance.total_cmp(&b.1.distance).then(a.0.cmp(&b.0));
    order.then_with(|| details(a.1).cmp(&details(b.1)))
}

fn ray_hit(
    (ColliderKey { id, .. }, Impact { distance, depth, normal, point, piece }): CastHit,
) -> RayHit {
    RayHit {
        actor: id.actor,
        collider: ComponentHandle::new(id),
        point,
        normal,
        distance,
        depth,
        piece,
    }
}

/// Returns the actors of these colliders, once each and in spawn order.
fn sorted_actors(mut colliders: Results<ColliderKey>) -> impl Iterator<Item = ActorId> {
    sort_by_key(&mut colliders.list, |key| key.order);
    colliders.list.dedup_by_key(|key| key.order);
    colliders.map(|key| key.id.actor)
}

fn place_collider(collider: &Collider, at: Transform) -> Option<PlacedShape> {
    PlacedShape::new(&collider.shape, at.compose(&collider.offset))
}

/// Spatial queries. Each sees the active colliders as they stand at the call, even where a field was
/// written a line earlier.
///
/// A direction need not be a unit vector, and a distance may be infinite. A zero direction, or a
/// number that is NaN, finds nothing.
impl World {
    /// The nearest collider on a ray. One that the ray starts inside is hit at distance 0.
    ///
    /// ```
    /// # use actor_core::prelude::*;
    /// # #[derive(Actor, Default)] struct Rock { transform: Transform }
    /// # let mut game = Game::new(Level::new("range"))?;
    /// # let world = game.world_mut();
    /// let body = Collider::circle(5.0).channel("rock");
    /// let rock = world.spawn(Rock::default().at(vec2(20.0, 0.0)).with(body));
    ///
    /// let hit = world.raycast(Vec2::ZERO, Vec2::X, 100.0, "rock").unwrap();
    /// assert_eq!((hit.actor, hit.distance), (rock.id(), 15.0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn raycast<'f>(
        &self,
        origin: Vec2,
        direction: Vec2,
        max_distance: f32,
        filter: impl Into<Filter<'f>>,
    ) -> Option<RayHit> {
        self.cast_nearest(None, &Sweep::new(origin, direction, max_distance)?, &filter.into())
    }

    /// Every collider on a ray, once each and nearest first. A [compound](crate::Compound) is listed for each piece.
    pub fn raycast_all<'f>(
        &self,
        origin: Vec2,
        direction: Vec2,
        max_distance: f32,
        filter: impl Into<Filter<'f>>,
    ) -> Vec<RayHit> {
        self.raycast_iter(origin, direction, max_distance, filter).collect()
    }

    /// As [`raycast_all`](Self::raycast_all), without allocating a list.
    pub fn raycast_iter<'f, F: Into<Filter<'f>>>(
        &self,
        origin: Vec2,
        direction: Vec2,
        max_distance: f32,
        filter: F,
    ) -> impl Iterator<Item = RayHit> + use<F> {
        let filter = filter.into();
        let ray = Sweep::new(origin, direction, max_distance);
        ray.map(|ray| self.cast_all(None, &ray, &filter)).unwrap_or_default().map(ray_hit)
    }

    /// Brings the broad phase up to date for a search with `filter`, and runs that.
    #[inline(always)]
    fn search(&self, filter: &Filter<'_>, search: impl FnOnce(&mut BroadPhase)) {
        self.with_broad_phase(|broad_phase| {
            if cfg!(debug_assertions) {
                for &channel in filter.listed_channels() {
                    broad_phase.channel_usage.record_query(channel);
                }
            }
            if let Some(component) = filter.first_component() {
                broad_phase.track_component(component);
                broad_phase.classify(&|actor, it| has_enabled(&self.store, actor, it));
            }
            search(broad_phase);
        });
    }

    /// The exact test of `Filter::having`, which the broad phase only approximates.
    #[inline]
    fn has_component_of(&self, filter: &Filter<'_>, key: ColliderKey) -> bool {
        filter
            .components()
            .iter()
            .all(|&it| has_enabled(&self.store, key.id.actor, it) == Some(true))
    }

    /// Casts `shape`, or a ray if there is none, and returns every hit, nearest first.
    fn cast_all(
        &self,
        shape: Option<&PlacedShape>,
        sweep: &Sweep,
        filter: &Filter<'_>,
    ) -> Results<CastHit> {
        let mut hits = Results::default();
        self.search(filter, |broad_phase| {
            broad_phase.cast(shape, sweep, filter, &mut |key, impact| {
                if self.has_component_of(filter, key) {
                    hits.push((key, impact));
                }
                sweep.length
            });
        });
        hits.list.sort_unstable_by(by_distance);
        hits
    }

    /// The first collider that a shape meets as it moves. `origin` is a position or a whole
    /// transform, to which the shape's `offset` is relative.
    ///
    /// Sliding along a surface, or moving off one, is no hit. A shape that intersects something from
    /// the start hits it at distance 0, with the normal that leads out.
    pub fn shape_cast<'f>(
        &self,
        collider: &Collider,
        origin: impl Into<Transform>,
        direction: Vec2,
        max_distance: f32,
        filter: impl Into<Filter<'f>>,
    ) -> Option<RayHit> {
        let shape = place_collider(collider, origin.into())?;
        let sweep = Sweep::new(shape.transform.position, direction, max_distance)?;
        self.cast_nearest(Some(&shape), &sweep, &filter.into())
    }

    /// Every collider that [`shape_cast`](Self::shape_cast) would meet if nothing stopped it, nearest
    /// first. A [compound](crate::Compound) is listed for each piece, and once for all that the shape starts inside.
    pub fn shape_cast_all<'f>(
        &self,
        collider: &Collider,
        origin: impl Into<Transform>,
        direction: Vec2,
        max_distance: f32,
        filter: impl Into<Filter<'f>>,
    ) -> Vec<RayHit> {
        self.shape_cast_iter(collider, origin, direction, max_distance, filter).collect()
    }

    /// As [`shape_cast_all`](Self::shape_cast_all), without allocating a list.
    pub fn shape_cast_iter<'f, T: Into<Transform>, F: Into<Filter<'f>>>(
        &self,
        collider: &Collider,
        origin: T,
        direction: Vec2,
        max_distance: f32,
        filter: F,
    ) -> impl Iterator<Item = RayHit> + use<T, F> {
        let filter = filter.into();
        let hits = place_collider(collider, origin.into()).and_then(|shape| {
            let sweep = Sweep::new(shape.transform.position, direction, max_distance)?;
            Some(self.cast_all(Some(&shape), &sweep, &filter))
        });
        hits.unwrap_or_default().map(ray_hit)
    }

    /// Casts `shape`, or a ray if there is none, and returns the nearest hit.
    fn cast_nearest(
        &self,
        shape: Option<&PlacedShape>,
        sweep: &Sweep,
        filter: &Filter<'_>,
    ) -> Option<RayHit> {
        let mut nearest: Option<CastHit> = None;
        self.search(filter, |broad_phase| {
            broad_phase.cast(shape, sweep, filter, &mut |key, impact| {
                if !self.has_component_of(filter, key) {
                    return sweep.length;
                }
                let best = nearest.get_or_insert((key, impact));
                *best = std::cmp::min_by(*best, (key, impact), by_distance);
                best.1.distance
            });
        });
        nearest.map(ray_hit)
    }

    /// The actors that a shape would intersect at a position or transform, in spawn order.
    pub fn query<'f>(
        &self,
        collider: &Collider,
        at: impl Into<Transform>,
        filter: impl Into<Filter<'f>>,
    ) -> Vec<ActorId> {
        self.query_iter(collider, at, filter).collect()
    }

    /// As [`query`](Self::query), without allocating a list.
    pub fn query_iter<'f, T: Into<Transform>, F: Into<Filter<'f>>>(
        &self,
        collider: &Collider,
        at: T,
        filter: F,
    ) -> impl Iterator<Item = ActorId> + use<T, F> {
        sorted_actors(self.intersecting(collider, at.into(), &filter.into()))
    }

    fn intersecting(
        &self,
        collider: &Collider,
        at: Transform,
        filter: &Filter<'_>,
    ) -> Results<ColliderKey> {
        let mut found = Results::default();
        if let Some(probe) = place_collider(collider, at) {
            self.search(filter, |broad_phase| {
                broad_phase.for_each_intersecting(&probe, filter, &mut |key| {
                    if self.has_component_of(filter, key) {
                        found.push(key);
                    }
                });
            });
        }
        found
    }

    /// The actors that this one overlaps or hits, in spawn order. Pairs that ignore each other do
    /// not count.
    pub fn overlapping(&self, id: impl Into<ActorId>) -> Vec<ActorId> {
        let id = id.into();
        let mut found = Results::default();
        if self.is_alive(id) {
            self.with_broad_phase(|broad_phase| {
                broad_phase.for_each_touching(id, &mut |key| found.push(key))
            });
        }
        sorted_actors(found).collect()
    }

    /// Every pair that intersects and is not ignored, in the order of the collision pass.
    pub fn contacts(&self) -> impl Iterator<Item = Contact> + use<> {
        let contact = |ContactPair { colliders: [a, b], response, manifold, piece, .. }| {
            let Manifold { normal, depth, point } = manifold;
            let (actor, other) = (a.id.actor, b.id.actor);
            let [collider, other_collider] = [a.id, b.id].map(ComponentHandle::new);
            Contact {
                actor,
                other,
                collider,
                other_collider,
                response,
                normal,
                depth,
                point,
                piece,
            }
        };
        let pairs = self.with_broad_phase(|broad_phase| {
            let mut pairs = broad_phase.contact_pairs().to_vec();
            if self.collision.overlaps.has_sleepers() {
                // One that has changed since the last pass is in the list too.
                let sleeping = self.collision.overlaps.sleeping_pairs();
                pairs.extend(sleeping.filter_map(|colliders| broad_phase.test(colliders)));
                pairs.sort_unstable_by_key(ContactPair::rank);
                pairs.dedup_by_key(|pair| pair.rank());
            }
            pairs
        });
        pairs.into_iter().map(contact)
    }
}
