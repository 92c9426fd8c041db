//! Which actors were spawned from the open level and from each sublevel.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::id::{ActorId, SublevelId};
use crate::world::storage::store::Store;

/// The key for the open level itself. No sublevel has this id.
pub(super) const MAIN_LEVEL: SublevelId = SublevelId(u64::MAX);

/// The actors that were spawned from one level or sublevel.
#[derive(Clone)]
pub(super) struct LevelActors {
    /// The level's name.
    pub level: Arc<str>,
    /// Each actor, with its `Origin::index_in_type`. Some may have been removed since.
    pub actors: Arc<[(ActorId, u32)]>,
}

/// The actors of each level that has any.
///
/// Deletion is lazy, so that an actor need not know its level: removals are only counted, and the lists are pruned
/// once half of their entries may be stale. So the lists seldom change, and copies of the world share them until they do.
#[derive(Clone, Default)]
pub(crate) struct DeclaredActors {
    by_level: Arc<BTreeMap<SublevelId, LevelActors>>,
    /// The total length of the lists.
    listed: usize,
    /// How many actors, listed or not, have been removed from the world since the lists were pruned.
    removals: usize,
}

impl DeclaredActors {
    pub(super) fn insert(&mut self, sublevel: SublevelId, level: LevelActors) {
        self.remove(sublevel);
        if !level.actors.is_empty() {
            self.listed += level.actors.len();
            Arc::make_mut(&mut self.by_level).insert(sublevel, level);
        }
    }

    pub(super) fn remove(&mut self, sublevel: SublevelId) -> Option<LevelActors> {
        let level = Arc::make_mut(&mut self.by_level).remove(&sublevel)?;
        self.listed -= level.actors.len();
        Some(level)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (SublevelId, &LevelActors)> {
        self.by_level.iter().map(|(&sublevel, level)| (sublevel, level))
    }

    /// Each level's id, name and actors.
    #[cfg(feature = "serde")]
    pub fn lists(&self) -> impl Iterator<Item = (SublevelId, &str, &[(ActorId, u32)])> {
        self.iter().map(|(sublevel, LevelActors { level, actors })| (sublevel, &**level, &**actors))
    }

    /// Whether the two are known to have the same lists.
    #[cfg(feature = "rollback")]
    pub fn is_copy_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.by_level, &other.by_level)
    }

    #[inline]
    pub fn count_removal(&mut self) {
        self.removals += 1;
    }

    /// Forgets the actors that are gone, and the levels that have none left, if that is due.
    pub fn prune(&mut self, store: &Store) {
        if self.removals * 2 <= self.listed {
            return;
        }
        self.removals = 0;
        self.listed = 0;
        Arc::make_mut(&mut self.by_level).retain(|_, LevelActors { actors, .. }| {
            *actors = actors.iter().copied().filter(|&(id, _)| store.row(id).is_some()).collect();
            self.listed += actors.len();
            !actors.is_empty()
        });
    }
}
