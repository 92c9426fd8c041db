//! The level entry that each survivor of a level change was spawned from, so that opening that level again does not
//! duplicate it.

use std::any::TypeId;
use std::collections::BTreeSet;
use std::sync::Arc;

use crate::collections::sparse_set::SparseSet;
use crate::id::ActorId;
use crate::world::storage::store::Store;

/// Identifies one entry of a level.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Origin {
    pub level: Arc<str>,
    pub type_id: TypeId,
    /// How many actors of the same type the level lists before this one. Counting within a type lets a level vary its
    /// other actors from one opening to the next.
    pub index_in_type: u32,
}

/// Copies of the world share the tables until they change.
#[derive(Clone, Default)]
pub(super) struct Origins(Arc<Tables>);

#[derive(Clone, Default)]
struct Tables {
    by_actor: SparseSet<Origin>,
    /// The inverse, so that streaming a level in does not visit the survivors of others.
    by_origin: BTreeSet<(Origin, ActorId)>,
}

impl Origins {
    /// Records an actor's origin, unless it has one.
    pub fn insert(&mut self, id: ActorId, origin: Origin) {
        let Tables { by_actor, by_origin } = Arc::make_mut(&mut self.0);
        let origin = by_actor.get_or_insert_with(id, || origin);
        by_origin.insert((origin.clone(), id));
    }

    #[inline]
    pub fn remove(&mut self, id: ActorId) {
        if self.0.by_actor.get(id).is_some() {
            self.remove_listed(id);
        }
    }

    fn remove_listed(&mut self, id: ActorId) {
        let Tables { by_actor, by_origin } = Arc::make_mut(&mut self.0);
        if let Some(origin) = by_actor.remove(id) {
            by_origin.remove(&(origin, id));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.by_origin.is_empty()
    }

    /// The survivor from an entry. If a sublevel was streamed in more than once there may be several, and this is the
    /// latest in spawn order.
    pub fn survivor(&self, origin: Origin, store: &Store) -> Option<ActorId> {
        let start = (origin, ActorId::default());
        let all = self.0.by_origin.range(&start..).take_while(|(origin, _)| *origin == start.0);
        all.map(|&(_, id)| id).max_by_key(|&id| store.row(id).map(|row| store.order(row)))
    }

    #[cfg(feature = "serde")]
    pub fn contains(&self, id: ActorId) -> bool {
        self.0.by_actor.get(id).is_some()
    }

    /// In no order.
    #[cfg(feature = "serde")]
    pub fn iter(&self) -> impl Iterator<Item = (ActorId, &Origin)> {
        self.0.by_actor.iter()
    }
}
