//! Keeping world transforms and the collision index true, at a cost that follows what changed.
//!
//! Whatever hands out a `&mut` to an actor first touches its row. That forgets the cached world
//! transforms under it and notes its colliders as suspect; both are worked out again on demand.

mod dirty_set;

use std::any::TypeId;
use std::sync::{MutexGuard, PoisonError};

use self::dirty_set::Suspects;
use crate::collections::sparse_set::Sparse;
use crate::id::{ActorId, ComponentId};
use crate::math::transform::Transform;
use crate::world::World;
use crate::world::collision::broad_phase::{Index, Sample, Side, Touch};
use crate::world::collision::channel_usage::Census;
use crate::world::collision::collider::Collider;
use crate::world::hierarchy::tree::Hierarchy;
use crate::world::storage::flags::{ObjectState, RowFlags};
use crate::world::storage::runs::Run;
use crate::world::storage::slots::Row;
use crate::world::storage::store::Store;

#[derive(Default)]
pub(crate) struct Spatial {
    pub(crate) index: Index,
    suspects: Suspects,
    /// World transforms of actors in the hierarchy. If an actor has one, so has its parent.
    poses: Sparse<Transform>,
    stack: Vec<ActorId>,
}

impl Spatial {
    /// One that has yet to look at any row.
    pub(crate) fn unknown(census: Census) -> Self {
        let mut spatial = Self { suspects: Suspects::everyone(), ..Self::default() };
        spatial.index.census = census;
        spatial
    }

    /// The world transform of an actor. One without a transform sits on its parent.
    pub(crate) fn pose(&mut self, row: Row, store: &Store, hierarchy: &Hierarchy) -> Transform {
        let local = |row| store.transform(row).copied().unwrap_or_default();
        if !store.flags(row).any(RowFlags::IN_TREE) {
            return local(row);
        }
        self.stack.clear();
        let mut above = None;
        for id in hierarchy.lineage(store.id(row)) {
            above = self.poses.get(id).copied();
            if above.is_some() {
                break;
            }
            self.stack.push(id);
        }
        while let Some(id) = self.stack.pop() {
            let local = store.row(id).map(local).unwrap_or_default();
            let pose = above.map_or(local, |above| above.compose(&local));
            above = Some(*self.poses.get_or_insert_with(id, || pose));
        }
        above.unwrap_or_default()
    }

    /// Stopping at poses that are forgotten already keeps the total work linear.
    pub(crate) fn forget_poses(&mut self, root: ActorId, store: &Store, hierarchy: &Hierarchy) {
        hierarchy.walk(root, &mut self.stack, |id| {
            let row = self.poses.remove(id).and_then(|_| store.row(id));
            row.inspect(|&row| self.suspects.add_if_collider(row, store)).is_some()
        });
    }

    #[inline]
    fn refresh(&mut self, store: &Store, hierarchy: &Hierarchy) {
        if !self.suspects.is_empty() {
            self.refresh_suspects(store, hierarchy);
        }
    }

    fn refresh_suspects(&mut self, store: &Store, hierarchy: &Hierarchy) {
        let runs = self.suspects.take(store);
        for &run in runs.as_slice() {
            self.refresh_run(run, store, hierarchy);
        }
        self.suspects.give_back(runs);
    }

    /// A pair of the collision pass as it stands now. Handlers touch nearly every actor that they
    /// are told about, so only the two sides are looked at, and the others can wait.
    #[inline]
    pub(crate) fn confirm(
        &mut self,
        touch: &Touch,
        store: &Store,
        hierarchy: &Hierarchy,
    ) -> Option<Touch> {
        for side in touch.sides {
            let row = store.row(side.id.actor)?;
            if self.suspects.may_hold(row) {
                self.refresh_run(Run::of(row), store, hierarchy);
            }
        }
        self.index.confirm(touch)
    }

    /// Takes a short way through the rows that are active, and have neither relatives nor attachments.
    #[inline]
    fn refresh_run(&mut self, run: Run, store: &Store, hierarchy: &Hierarchy) {
        const ODD: RowFlags = RowFlags::DORMANT.and(RowFlags::IN_TREE).and(RowFlags::ATTACHED);
        let pool = &store.pools[run.pool as usize];
        for row in run.rows() {
            let index = row.index as usize;
            if pool.flags[index].any(ODD) {
                self.refresh_row(row, store, hierarchy);
                continue;
            }
            let states = &pool.states[pool.states_of(row.index)];
            for &part in &pool.layout.colliders {
                let id = ComponentId { actor: pool.ids[index], part, owner: pool.layout.name_hash };
                let found = pool.column.collider(row.index, part);
                let found = found.filter(|_| !states[part as usize].any(ObjectState::SWITCHED_OUT));
                self.index.set(Side { order: pool.orders[index], id }, found.map(sample));
            }
        }
    }

    fn refresh_row(&mut self, row: Row, store: &Store, hierarchy: &Hierarchy) {
        let (flags, order) = (store.flags(row), store.order(row));
        if flags.any(RowFlags::GONE) {
            return;
        }
        let pose = (!flags.any(RowFlags::DORMANT)).then(|| self.pose(row, store, hierarchy));
        let mut refresh = |part| {
            let place = row.part(part);
            let pose = pose.filter(|_| !store.state(place).any(ObjectState::SWITCHED_OUT));
            let sample = pose.as_ref().zip(store.object::<Collider>(place)).map(sample);
            self.index.set(Side { order, id: store.component_id(place) }, sample);
        };
        store.layout(row).colliders.iter().copied().for_each(&mut refresh);
        if flags.any(RowFlags::ATTACHED) {
            let attached = store.attached_to(row).iter();
            let colliders = attached.filter(|a| a.info.object.type_id == TypeId::of::<Collider>());
            colliders.for_each(|attached| refresh(attached.part));
        }
    }
}

#[inline(always)]
fn sample<'a>((pose, collider): (&Transform, &'a Collider)) -> Sample<'a> {
    let Collider { ref shape, ref offset, channel, answers } = *collider;
    // Most colliders sit on their actor, and need no sine.
    let transform = if *offset == Transform::IDENTITY { *pose } else { pose.compose(offset) };
    Sample { shape, transform, channel, answers }
}

impl World {
    /// Notes that anything about an actor may be about to change.
    #[inline]
    pub(crate) fn touch(&mut self, row: Row) {
        if self.store.pool(row).is_watched {
            self.touch_watched(row);
        }
    }

    fn touch_watched(&mut self, row: Row) {
        let (spatial, store, hierarchy) = self.spatial_parts();
        spatial.suspects.add_if_collider(row, store);
        if store.flags(row).any(RowFlags::IN_TREE) {
            spatial.forget_poses(store.id(row), store, hierarchy);
        }
    }

    /// As `touch`, for rows that have neither relatives nor attachments.
    #[inline]
    pub(crate) fn touch_plain(&mut self, run: Run) {
        if !self.store.pools[run.pool as usize].layout.colliders.is_empty() {
            let (spatial, store, _) = self.spatial_parts();
            spatial.suspects.add_run(run, store);
        }
    }

    pub(crate) fn touch_pool(&mut self, number: u32) {
        let pool = &self.store.pools[number as usize];
        if pool.is_watched {
            pool.whole(number).rows().for_each(|row| self.touch_watched(row));
        }
    }

    #[inline]
    pub(crate) fn spatial_parts(&mut self) -> (&mut Spatial, &Store, &Hierarchy) {
        let spatial = self.spatial.get_mut().unwrap_or_else(PoisonError::into_inner);
        (spatial, &self.store, &self.hierarchy)
    }

    pub(crate) fn lock_spatial(&self) -> MutexGuard<'_, Spatial> {
        self.spatial.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Asks the index, with every collider as it stands.
    pub(crate) fn with_index<R>(&self, ask: impl FnOnce(&mut Index) -> R) -> R {
        let mut spatial = self.lock_spatial();
        spatial.refresh(&self.store, &self.hierarchy);
        ask(&mut spatial.index)
    }

    /// The index, with every collider as it stands.
    #[inline]
    pub(crate) fn index_mut(&mut self) -> &mut Index {
        let (spatial, store, hierarchy) = self.spatial_parts();
        spatial.refresh(store, hierarchy);
        &mut spatial.index
    }
}
