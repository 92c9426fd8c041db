//! What the world knows of the open level, its sublevels, and the level that is to open next.

use std::any::TypeId;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::level::Level;
use crate::collections::sparse_set::SparseSet;
use crate::error::Error;
use crate::id::{ActorId, SublevelId, Target};
use crate::world::lifecycle::status::EndReason;

#[derive(Default)]
pub(crate) struct Levels {
    pub(super) name: Arc<str>,
    pub(super) mode: ActorId,
    pub(super) next: Option<Transition>,
    /// Set while a level closes, and for good once the game has quit.
    pub(super) closing: Option<EndReason>,
    pub(super) has_quit: bool,
    /// What the open level and each sublevel declared.
    pub(super) declared: BTreeMap<SublevelId, LevelActors>,
    pub(super) sublevels_made: u64,
    /// Where the survivors of earlier levels were declared.
    pub(super) origins: SparseSet<Origin>,
    /// The survivors that are owed `LevelChanged`. Kept here, they are still told after a panic.
    pub(super) pending_level_changed: VecDeque<Target>,
    /// How to read the open level again, if it came from a file.
    #[cfg(feature = "serde")]
    pub(super) reload_info: Option<Arc<super::reload::ReloadInfo>>,
}

/// The key of the open level itself, which no sublevel has.
pub(super) const MAIN_LEVEL: SublevelId = SublevelId(u64::MAX);

pub(super) enum Transition {
    Open(Level),
    Quit,
}

#[derive(Clone)]
pub(super) struct LevelActors {
    pub(super) level: Arc<str>,
    /// With each actor, how many of its type the level lists before it.
    pub(super) actors: Vec<(ActorId, u32)>,
}

/// Counting within a type lets a level vary its other actors from one opening to the next.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Origin {
    pub(super) level: Arc<str>,
    pub(super) type_id: TypeId,
    pub(super) index_in_type: u32,
}

impl Levels {
    pub fn try_clone(&self) -> Result<Self, Error> {
        let next = match &self.next {
            Some(Transition::Open(level)) => Some(Transition::Open(level.try_clone()?)),
            Some(Transition::Quit) => Some(Transition::Quit),
            None => None,
        };
        let (name, declared) = (self.name.clone(), self.declared.clone());
        Ok(Self {
            name,
            next,
            declared,
            origins: self.origins.clone(),
            pending_level_changed: self.pending_level_changed.clone(),
            #[cfg(feature = "serde")]
            reload_info: self.reload_info.clone(),
            ..*self
        })
    }

    #[inline]
    pub fn is_closing(&self) -> bool {
        self.closing.is_some()
    }

    #[inline]
    pub fn forget(&mut self, id: ActorId) {
        self.origins.remove(id);
    }
}
