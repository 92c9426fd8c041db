//! Recording spatial queries, so that work which depends on them can be skipped until their answers may have changed.

use std::any::TypeId;

use super::broad_phase::BroadPhase;
use super::records::{ActorState, QueryRecord};
use crate::id::{ActorId, Target};
use crate::world::World;
use crate::world::storage::flags::ObjectFlags;
use crate::world::storage::place::Place;
use crate::world::storage::store::Store;

/// Whether an actor has an enabled component of a type, or `None` if the actor is gone.
pub(super) fn has_enabled(store: &Store, actor: ActorId, component: TypeId) -> Option<bool> {
    let is_enabled = |place| !store.state(place).intersects(ObjectFlags::DISABLED_OR_DETACHED);
    Some(store.objects_of_type(store.row(actor)?, component).any(is_enabled))
}

/// Skipping queries whose answers have not changed.
impl World {
    /// Runs `queries`, and records what its ray casts, shape casts and overlap tests depend on. As long as
    /// [`queries_unchanged`](Self::queries_unchanged) is true of the record, they would all give the same answers.
    /// This is how a [`RigidBody`](crate::RigidBody) sleeps.
    ///
    /// The record also covers the actor of `owner`, every actor that a query found, and their ancestors: the transform,
    /// the parent and the enabled colliders of each. It covers no other field, and no resource.
    ///
    /// An actor or component has one record at a time, so this voids the owner's last one. A record is void from the
    /// start if it includes a cast of infinite length, [`overlapping`](Self::overlapping) or
    /// [`contacts`](Self::contacts).
    ///
    /// ```
    /// # use actor_core::prelude::*;
    /// # #[derive(Actor, Default)] struct Prop { transform: Transform }
    /// # let mut game = Game::new(Level::new("vault"))?;
    /// # let world = game.world_mut();
    /// let tripwire = world.spawn(Prop::default());
    /// let (hit, record) = world.record_queries(tripwire, |world| world.raycast(Vec2::ZERO, Vec2::X, 100.0, "thief"));
    /// assert!(hit.is_none() && world.queries_unchanged(record));
    ///
    /// world.spawn(Prop::default().at(vec2(50.0, 0.0)).with(Collider::circle(5.0).channel("thief")));
    /// assert!(!world.queries_unchanged(record));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn record_queries<R>(
        &mut self,
        owner: impl Into<Target>,
        queries: impl FnOnce(&Self) -> R,
    ) -> (R, QueryRecord) {
        let owner = owner.into();
        self.begin_record(owner);
        let result = queries(self);
        (result, self.finish_record(owner.actor))
    }

    fn begin_record(&mut self, owner: Target) {
        let exists = self.store.place(owner).is_some();
        let records = &mut self.classified_broad_phase().records;
        if exists {
            records.begin(owner);
        } else {
            records.spoil_recording();
        }
    }

    fn finish_record(&mut self, owner: ActorId) -> QueryRecord {
        let Self { spatial, store, hierarchy, .. } = self;
        let BroadPhase { records, proxies, version, .. } = spatial.broad_phase();
        let found = &mut records.found;
        found.push(owner);
        found.sort_unstable();
        found.dedup();
        for index in 0..found.len() {
            found.extend(hierarchy.self_and_ancestors(found[index]).skip(1));
        }
        found.sort_unstable();
        found.dedup();
        found.retain(|&id| store.row(id).is_some());
        for &id in found.iter() {
            // Changes to an actor are noted only once it has an entry.
            proxies.owner_mut(id);
        }
        records.finish(*version, &|id| {
            let transform = store.row(id).and_then(|row| store.transform(row));
            let transform = transform.copied().unwrap_or_default();
            ActorState { id, parent: hierarchy.parent(id), transform }
        })
    }

    /// Whether nothing that a record of [`record_queries`](Self::record_queries) covers has changed. What changes
    /// elsewhere in the world adds nothing to the cost.
    ///
    /// It may also be false when nothing has changed, as after a restore or a load. So use it only to skip work whose
    /// result would be the same, or else replays and rollback will diverge.
    pub fn queries_unchanged(&mut self, record: QueryRecord) -> bool {
        self.classified_broad_phase();
        let Self { spatial, store, hierarchy, .. } = self;
        let BroadPhase { records, proxies, .. } = spatial.broad_phase();
        let Some(record) = records.get(record) else { return false };
        record.actors.iter().all(|ActorState { id, parent, transform }| {
            let Some(row) = store.row(*id) else { return false };
            proxies.owner(*id).is_some_and(|owner| owner.changed_at <= record.version)
                && hierarchy.parent(*id) == *parent
                && store.transform(row).is_none_or(|now| now.is_identical(transform))
        })
    }

    /// Brings the broad phase up to date, including the bits that `Filter::having` looks for.
    #[inline]
    pub(super) fn classified_broad_phase(&mut self) -> &mut BroadPhase {
        self.update_broad_phase();
        let broad_phase = self.spatial.broad_phase();
        broad_phase.classify(&|actor, component| has_enabled(&self.store, actor, component));
        broad_phase
    }

    /// Notes that a component has been attached, detached, enabled or disabled.
    pub(in crate::world) fn note_component_change(&mut self, place: Place) {
        let (actor, component) = (self.store.id(place.row), self.store.info(place).object.type_id);
        self.spatial.broad_phase().note_component_change(actor, component);
    }
}
