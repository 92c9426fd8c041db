//! Watching an actor, to be told when it is removed.

use std::vec::Drain;

use smallvec::SmallVec;

use crate::collections::clone_fields::clone_fields;
use crate::collections::sort::sort_by_key_pair;
use crate::collections::spare_lists::SpareLists;
use crate::collections::sparse_set::SparseSet;
use crate::id::{ActorId, Target};
use crate::world::World;
use crate::world::storage::store::Store;

type InlineWatchers = [Target; 2];

/// The watchers of one actor, in no order. Some may be gone by now, or be listed twice.
#[derive(Clone, Default)]
struct WatcherList {
    watchers: SmallVec<InlineWatchers>,
    /// The length after the list was last tidied.
    tidied_len: usize,
}

/// For each watched actor, the objects that get `Ended` when it is removed.
#[derive(Default)]
pub(crate) struct Watchers {
    by_actor: SparseSet<WatcherList>,
    spare: SpareLists<InlineWatchers>,
    /// The buffer that `take` lends out.
    taken: Vec<Target>,
}

clone_fields!(Watchers { by_actor, spare, taken });

/// Drops the watchers that are gone or repeated, and sorts the rest by id.
fn tidy(watchers: &mut SmallVec<InlineWatchers>, store: &Store) {
    watchers.retain(|&mut watcher| store.place(watcher).is_some());
    sort_by_key_pair(watchers, |watcher| (watcher.actor.sort_key(), watcher.part.into()));
    watchers.dedup();
}

impl Watchers {
    /// Appends the slots of the actors whose entries may differ in `other`.
    pub fn find_changes(&mut self, other: &Self, slots: &mut Vec<u32>) {
        self.by_actor.find_changes(&other.by_actor, slots);
    }

    /// Removes an actor's watchers, and returns them in spawn order.
    #[inline]
    pub fn take(&mut self, id: ActorId, store: &Store) -> Option<Drain<'_, Target>> {
        let list = self.by_actor.remove(id)?;
        Some(self.in_spawn_order(list.watchers, store))
    }

    /// Watchers are sorted only when they are taken, because finishing a deferred one changes its spawn order.
    fn in_spawn_order(
        &mut self,
        watchers: SmallVec<InlineWatchers>,
        store: &Store,
    ) -> Drain<'_, Target> {
        self.taken.extend_from_slice(&watchers);
        self.spare.recycle(watchers);
        let order = |watcher: Target| store.row(watcher.actor).map_or(0, |row| store.order(row));
        sort_by_key_pair(&mut self.taken, |&watcher| (order(watcher), watcher.part.into()));
        self.taken.dedup();
        self.taken.drain(..)
    }
}

/// Watching.
impl World {
    /// Has [`Ended`](crate::Ended) sent to `watcher` when the actor is removed. Each watcher gets it once, in spawn
    /// order. An actor that has been removed already cannot be watched.
    pub fn watch(&mut self, id: impl Into<ActorId>, watcher: impl Into<Target>) {
        let id = id.into();
        let watcher = watcher.into();
        if self.store.row(id).is_none() || self.store.place(watcher).is_none() {
            return;
        }
        let list = self.watchers.by_actor.get_or_default(id);
        // The list is tidied each time that it doubles, or it would grow without end on a long-lived actor.
        if list.watchers.len() > list.tidied_len * 2 + 1 {
            tidy(&mut list.watchers, &self.store);
            list.tidied_len = list.watchers.len();
        }
        self.watchers.spare.push_to(&mut list.watchers, watcher);
    }
}

#[cfg(feature = "serde")]
mod save {
    use super::{Watchers, tidy};
    use crate::id::{ActorId, Target};
    use crate::ron::encode::{Encoder, FormatResult};
    use crate::ron::fields::Fields;
    use crate::world::World;
    use crate::world::storage::store::Store;

    impl Watchers {
        pub fn save_actor(
            &self,
            id: ActorId,
            store: &Store,
            out: &mut Encoder<'_>,
        ) -> FormatResult {
            let Self { by_actor, spare: _, taken: _ } = self;
            let Some(list) = by_actor.get(id) else { return Ok(()) };
            let mut watchers = list.watchers.clone();
            tidy(&mut watchers, store);
            out.field_unless_default("watchers", &watchers.into_vec())
        }

        /// Appends the slots of the actors that have a watcher which is in only one of two stores. A watcher that is gone
        /// stays listed and is not saved, so this changes what `save_actor` writes without changing the list.
        #[cfg(feature = "rollback")]
        pub fn find_lost_watchers(&self, [a, b]: [&Store; 2], slots: &mut Vec<u32>) {
            let is_lost =
                |&watcher: &Target| a.place(watcher).is_some() != b.place(watcher).is_some();
            for (id, list) in self.by_actor.iter() {
                if list.watchers.iter().any(is_lost) {
                    slots.push(id.slot);
                }
            }
        }
    }

    impl World {
        pub(in crate::world) fn load_watchers(
            &mut self,
            id: ActorId,
            record: Fields<'_>,
        ) -> FormatResult {
            for node in record.list("watchers")? {
                self.watch(id, node.read::<Target>()?);
            }
            Ok(())
        }
    }
}
