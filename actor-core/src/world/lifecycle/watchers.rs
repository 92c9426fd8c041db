//! Watching an actor, to be told when it is removed.

use std::collections::BTreeSet;

use crate::collections::sparse_set::SparseSet;
use crate::id::{ActorId, Target};
use crate::world::World;
use crate::world::storage::store::Store;

/// For each watched actor, the objects that get `Ended` when it is removed. Some may themselves be gone by now.
#[derive(Clone, Default)]
pub(crate) struct Watchers(SparseSet<BTreeSet<Target>>);

impl Watchers {
    /// Removes an actor's watchers, and returns them in spawn order.
    #[inline]
    pub fn take(&mut self, id: ActorId, store: &Store) -> Option<Vec<Target>> {
        let mut watchers = Vec::from_iter(self.0.remove(id)?);
        // They are sorted only now, because finishing a deferred watcher changes its spawn order.
        watchers.sort_by_key(|watcher| store.row(watcher.actor).map(|row| store.order(row)));
        Some(watchers)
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
        let watchers = self.watchers.0.get_or_default(id);
        // Watchers that are gone are dropped each time the set doubles, or they would pile up on a long-lived actor.
        if watchers.insert(watcher) && watchers.len().is_power_of_two() {
            watchers.retain(|&watcher| self.store.place(watcher).is_some());
        }
    }
}

#[cfg(feature = "serde")]
mod save {
    use super::Watchers;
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
            let Self(by_actor) = self;
            let all = by_actor.get(id).into_iter().flatten();
            let present = Vec::from_iter(all.filter(|&&watcher| store.place(watcher).is_some()));
            out.field_unless_default("watchers", &present)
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
