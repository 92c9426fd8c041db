//! The cached world transforms and the broad phase, and how dirty rows are read back into them.

use std::any::TypeId;

use super::dirty_set::DirtySet;
use crate::collections::sparse_set::SparseSet;
use crate::id::{ActorId, ComponentId};
use crate::math::transform::Transform;
use crate::world::collision::broad_phase::{BroadPhase, ColliderKey, ColliderState, ContactPair};
use crate::world::collision::channel_usage::ChannelUsage;
use crate::world::collision::collider::Collider;
use crate::world::hierarchy::tree::Hierarchy;
use crate::world::storage::flags::{ObjectState, RowFlags};
use crate::world::storage::runs::Run;
use crate::world::storage::slots::Row;
use crate::world::storage::store::Store;

#[derive(Default)]
pub(super) struct SpatialCache {
    pub broad_phase: BroadPhase,
    pub dirty: DirtySet,
    /// World transforms of actors in the hierarchy. If an actor has one, so has its parent.
    world_transforms: SparseSet<Transform>,
    stack: Vec<ActorId>,
}

impl SpatialCache {
    /// One that has yet to look at any row.
    pub fn all_dirty(channel_usage: ChannelUsage) -> Self {
        let mut spatial = Self { dirty: DirtySet::all(), ..Self::default() };
        spatial.broad_phase.channel_usage = channel_usage;
        spatial
    }

    /// The world transform of an actor. One without a transform sits on its parent.
    pub fn world_transform(&mut self, row: Row, store: &Store, hierarchy: &Hierarchy) -> Transform {
        let local = |row| store.transform(row).copied().unwrap_or_default();
        if !store.flags(row).intersects(RowFlags::IN_TREE) {
            return local(row);
        }
        self.stack.clear();
        let mut above = None;
        for id in hierarchy.self_and_ancestors(store.id(row)) {
            above = self.world_transforms.get(id).copied();
            if above.is_some() {
                break;
            }
            self.stack.push(id);
        }
        while let Some(id) = self.stack.pop() {
            let local = store.row(id).map(local).unwrap_or_default();
            let transform = above.map_or(local, |above| above.compose(&local));
            above = Some(*self.world_transforms.get_or_insert_with(id, || transform));
        }
        above.unwrap_or_default()
    }

    /// Stopping at poses that are forgotten already keeps the total work linear.
    pub fn invalidate_transforms(&mut self, root: ActorId, store: &Store, hierarchy: &Hierarchy) {
        hierarchy.walk(root, &mut self.stack, |id| {
            let row = self.world_transforms.remove(id).and_then(|_| store.row(id));
            row.inspect(|&row| self.dirty.add_if_collider(row, store)).is_some()
        });
    }

    #[inline]
    pub fn refresh(&mut self, store: &Store, hierarchy: &Hierarchy) {
        if !self.dirty.is_empty() {
            self.refresh_dirty(store, hierarchy);
        }
    }

    fn refresh_dirty(&mut self, store: &Store, hierarchy: &Hierarchy) {
        let runs = self.dirty.take(store);
        for &run in runs.as_slice() {
            self.refresh_run(run, store, hierarchy);
        }
        self.dirty.recycle(runs);
    }

    /// A pair of the collision pass as it stands now. Handlers touch nearly every actor that they
    /// are told about, so only the two sides are looked at, and the others can wait.
    #[inline]
    pub fn confirm(
        &mut self,
        contact: &ContactPair,
        store: &Store,
        hierarchy: &Hierarchy,
    ) -> Option<ContactPair> {
        for key in contact.colliders {
            let row = store.row(key.id.actor)?;
            if self.dirty.may_contain(row) {
                self.refresh_run(Run::of(row), store, hierarchy);
            }
        }
        self.broad_phase.confirm(contact)
    }

    /// Takes a short way through the rows that are active, and have neither relatives nor attachments.
    #[inline]
    fn refresh_run(&mut self, run: Run, store: &Store, hierarchy: &Hierarchy) {
        const NEEDS_SLOW_PATH: RowFlags =
            RowFlags::DORMANT.union(RowFlags::IN_TREE).union(RowFlags::ATTACHED);
        let pool = store.pool_at(run.pool);
        for row in run.rows() {
            let index = row.index as usize;
            if pool.flags[index].intersects(NEEDS_SLOW_PATH) {
                self.refresh_row(row, store, hierarchy);
                continue;
            }
            let states = &pool.states[pool.states_of(row.index)];
            for &part in &pool.layout.colliders {
                let id = ComponentId { actor: pool.ids[index], part, owner: pool.layout.name_hash };
                let found = pool.column.collider(row.index, part);
                let found =
                    found.filter(|_| !states[part as usize].intersects(ObjectState::SWITCHED_OUT));
                self.broad_phase
                    .set(ColliderKey { order: pool.orders[index], id }, found.map(collider_state));
            }
        }
    }

    fn refresh_row(&mut self, row: Row, store: &Store, hierarchy: &Hierarchy) {
        let (flags, order) = (store.flags(row), store.order(row));
        if flags.intersects(RowFlags::GONE) {
            return;
        }
        let transform = (!flags.intersects(RowFlags::DORMANT))
            .then(|| self.world_transform(row, store, hierarchy));
        let mut refresh = |part| {
            let place = row.part(part);
            let transform =
                transform.filter(|_| !store.state(place).intersects(ObjectState::SWITCHED_OUT));
            let collider_state =
                transform.as_ref().zip(store.object::<Collider>(place)).map(collider_state);
            self.broad_phase
                .set(ColliderKey { order, id: store.component_id(place) }, collider_state);
        };
        store.layout(row).colliders.iter().copied().for_each(&mut refresh);
        if flags.intersects(RowFlags::ATTACHED) {
            let attached = store.attached_to(row).iter();
            let colliders = attached.filter(|a| a.info.object.type_id == TypeId::of::<Collider>());
            colliders.for_each(|attached| refresh(attached.part));
        }
    }
}

#[inline(always)]
fn collider_state<'a>((transform, collider): (&Transform, &'a Collider)) -> ColliderState<'a> {
    let Collider { ref shape, ref offset, channel, answers } = *collider;
    // Most colliders sit on their actor, and need no sine.
    let transform =
        if *offset == Transform::IDENTITY { *transform } else { transform.compose(offset) };
    ColliderState { shape, transform, channel, answers }
}
