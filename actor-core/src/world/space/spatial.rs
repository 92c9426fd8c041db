//! Keeping world transforms and the collision index true, at a cost that follows what changed.
//!
//! Whatever hands out a `&mut` to an actor first touches its row. That forgets the cached world
//! transforms under it and notes its colliders as suspect; both are worked out again on demand.

use std::any::TypeId;
use std::sync::{MutexGuard, PoisonError};

use super::collider::Collider;
use crate::collision::census::Census;
use crate::collision::index::{Index, Sample, Side};
use crate::tables::hierarchy::Hierarchy;
use crate::tables::runs::{Run, Runs};
use crate::tables::slots::Row;
use crate::tables::sparse::Sparse;
use crate::values::ids::ActorId;
use crate::values::transform::Transform;
use crate::world::World;
use crate::world::storage::flags::{ObjectState, RowFlags};
use crate::world::storage::store::Store;

#[derive(Default)]
pub(crate) struct Spatial {
    pub(in crate::world) index: Index,
    suspects: Suspects,
    /// World transforms of actors in the hierarchy. If an actor has one, so has its parent.
    poses: Sparse<Transform>,
    stack: Vec<ActorId>,
}

/// The rows whose colliders may differ from the index.
#[derive(Default)]
struct Suspects {
    runs: Runs,
    /// Set in place of `runs` once those would take longer to go through than every row.
    is_everyone: bool,
}

impl Suspects {
    #[inline]
    fn add(&mut self, run: Run, store: &Store) {
        if !self.is_everyone {
            self.runs.push(run);
            self.is_everyone = self.runs.as_slice().len() > store.slots.capacity() + 64;
        }
    }

    #[inline]
    fn add_if_collider(&mut self, row: Row, store: &Store) {
        if !store.layout(row).colliders.is_empty() || store.flags(row).any(RowFlags::ATTACHED) {
            self.add(Run::of(row), store);
        }
    }
}

impl Spatial {
    /// One that has yet to look at any row.
    pub(in crate::world) fn unknown(census: Census) -> Self {
        let mut spatial = Self::default();
        (spatial.suspects.is_everyone, spatial.index.census) = (true, census);
        spatial
    }
    /// The world transform of an actor. One without a transform sits on its parent.
    pub(super) fn pose(&mut self, row: Row, store: &Store, hierarchy: &Hierarchy) -> Transform {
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
    pub(super) fn forget_poses(&mut self, root: ActorId, store: &Store, hierarchy: &Hierarchy) {
        hierarchy.walk(root, &mut self.stack, |id| {
            let row = self.poses.remove(id).and_then(|_| store.row(id));
            row.inspect(|&row| self.suspects.add_if_collider(row, store)).is_some()
        });
    }

    #[inline]
    fn refresh(&mut self, store: &Store, hierarchy: &Hierarchy) {
        if self.suspects.is_everyone || !self.suspects.runs.as_slice().is_empty() {
            self.refresh_suspects(store, hierarchy);
        }
    }

    fn refresh_suspects(&mut self, store: &Store, hierarchy: &Hierarchy) {
        let mut runs = std::mem::take(&mut self.suspects.runs);
        if std::mem::take(&mut self.suspects.is_everyone) {
            runs.clear();
            let watched = (0..).zip(&store.pools).filter(|(_, pool)| pool.is_watched);
            watched.for_each(|(number, pool)| runs.push(pool.whole(number)));
        }
        for row in runs.as_slice().iter().flat_map(|run| run.rows()) {
            if !store.is_vacated(row) {
                self.refresh_row(row, store, hierarchy);
            }
        }
        runs.clear();
        self.suspects.runs = runs;
    }

    #[inline]
    fn refresh_row(&mut self, row: Row, store: &Store, hierarchy: &Hierarchy) {
        let (flags, order) = (store.flags(row), store.order(row));
        let pose = (!flags.any(RowFlags::DORMANT)).then(|| self.pose(row, store, hierarchy));
        let mut refresh = |part| {
            let place = row.part(part);
            let pose = pose.filter(|_| !store.state(place).any(ObjectState::SWITCHED_OUT));
            let sample = pose.zip(store.object::<Collider>(place)).map(|(pose, collider)| {
                let Collider { ref shape, ref offset, channel, answers } = *collider;
                Sample { shape, transform: pose.compose(offset), channel, answers }
            });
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

impl World {
    /// Notes that anything about an actor may be about to change.
    #[inline]
    pub(in crate::world) fn touch(&mut self, row: Row) {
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
    pub(in crate::world) fn touch_plain(&mut self, run: Run) {
        if !self.store.pools[run.pool as usize].layout.colliders.is_empty() {
            let (spatial, store, _) = self.spatial_parts();
            spatial.suspects.add(run, store);
        }
    }

    pub(in crate::world) fn touch_pool(&mut self, number: u32) {
        let pool = &self.store.pools[number as usize];
        if pool.is_watched {
            pool.whole(number).rows().for_each(|row| self.touch_watched(row));
        }
    }

    #[inline]
    pub(in crate::world) fn spatial_parts(&mut self) -> (&mut Spatial, &Store, &Hierarchy) {
        let spatial = self.spatial.get_mut().unwrap_or_else(PoisonError::into_inner);
        (spatial, &self.store, &self.hierarchy)
    }

    pub(super) fn lock_spatial(&self) -> MutexGuard<'_, Spatial> {
        self.spatial.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Asks the index, with every collider as it stands.
    pub(super) fn with_index<R>(&self, ask: impl FnOnce(&mut Index) -> R) -> R {
        let mut spatial = self.lock_spatial();
        spatial.refresh(&self.store, &self.hierarchy);
        ask(&mut spatial.index)
    }

    /// The index, with every collider as it stands.
    #[inline]
    pub(in crate::world) fn index_mut(&mut self) -> &mut Index {
        let (spatial, store, hierarchy) = self.spatial_parts();
        spatial.refresh(store, hierarchy);
        &mut spatial.index
    }
}
