//! The state of the open level, its sublevels, and the transition that is pending.

use std::any::TypeId;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::level::Level;
#[cfg(feature = "serde")]
use super::reload::ReloadInfo;

use crate::collections::sparse_set::SparseSet;
use crate::error::Error;
use crate::id::{ActorId, SublevelId, Target};
use crate::world::lifecycle::status::EndReason;

#[derive(Default)]
pub(crate) struct Levels {
    pub(super) name: Arc<str>,
    /// The open level's game mode.
    pub(super) mode: ActorId,
    /// The transition that `open` or `quit` has requested for the end of the frame.
    pub(super) next: Option<Transition>,
    /// The reason that actors are ending with. It is set while a level closes, and stays set once the game has quit.
    pub(super) closing: Option<EndReason>,
    pub(super) has_quit: bool,
    /// The actors that were spawned from each sublevel's list, and under `MAIN_LEVEL` from the open level's. Some may
    /// have been removed since.
    pub(super) declared: BTreeMap<SublevelId, LevelActors>,
    /// How many sublevels have been streamed in, which is also the id of the latest.
    pub(super) sublevels_made: u64,
    /// For each actor that has survived a level change, the level entry that it was spawned from, if any.
    pub(super) origins: SparseSet<Origin>,
    /// The surviving objects that are still to get `LevelChanged`. The queue is kept here so that they still get it
    /// after a panic.
    pub(super) pending_level_changed: VecDeque<Target>,

    pub(super) on_missing_peer: OnMissingPeer,
    /// How to read the open level again, if it came from a file.
    #[cfg(feature = "serde")]
    pub(super) reload_info: Option<Arc<ReloadInfo>>,
    /// The same for the level that is about to open.
    #[cfg(feature = "serde")]
    pub(super) next_reload_info: Option<Arc<ReloadInfo>>,
}

/// The key in `Levels::declared` for the open level itself. No sublevel has this id.
pub(super) const MAIN_LEVEL: SublevelId = SublevelId(u64::MAX);

/// What a required `#[find]` with no match leads to.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum OnMissingPeer {
    /// The actor goes on with a dead handle.
    #[default]
    Continue,
    /// The game is being built, and will not be returned.
    Abort,
    /// A peer was missing under `Abort`, so nothing more starts.
    Aborted,
    /// The level has been reloaded, and runs without the actor.
    #[cfg(feature = "serde")]
    HoldBack,
}

pub(super) enum Transition {
    Open(Level),
    Quit,
}

/// The actors that were spawned from one level or sublevel.
#[derive(Clone)]
pub(super) struct LevelActors {
    /// The level's name.
    pub(super) level: Arc<str>,
    /// Each actor, with its `Origin::index_in_type`.
    pub(super) actors: Vec<(ActorId, u32)>,
}

/// Identifies one entry of a level, so that opening the level again does not duplicate a persistent actor.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Origin {
    pub(super) level: Arc<str>,
    pub(super) type_id: TypeId,
    /// How many actors of the same type the level lists before this one. Counting within a type lets a level vary its
    /// other actors from one opening to the next.
    pub(super) index_in_type: u32,
}

impl Levels {
    /// Fails if a level that is waiting to open holds a type that is not `Clone`.
    pub fn try_clone(&self) -> Result<Self, Error> {
        let Self {
            name,
            mode,
            next,
            closing,
            has_quit,
            declared,
            sublevels_made,
            origins,
            pending_level_changed,
            on_missing_peer,
            #[cfg(feature = "serde")]
            reload_info,
            #[cfg(feature = "serde")]
            next_reload_info,
        } = self;
        let next = match next {
            Some(Transition::Open(level)) => Some(Transition::Open(level.try_clone()?)),
            Some(Transition::Quit) => Some(Transition::Quit),
            None => None,
        };
        Ok(Self {
            name: name.clone(),
            mode: *mode,
            next,
            closing: *closing,
            has_quit: *has_quit,
            declared: declared.clone(),
            sublevels_made: *sublevels_made,
            origins: origins.clone(),
            pending_level_changed: pending_level_changed.clone(),
            on_missing_peer: *on_missing_peer,
            #[cfg(feature = "serde")]
            reload_info: reload_info.clone(),
            #[cfg(feature = "serde")]
            next_reload_info: next_reload_info.clone(),
        })
    }

    /// Keeps what a reload of `next` would need, and returns what was kept for a level that was asked for earlier.
    #[cfg(feature = "serde")]
    pub(super) fn prepare_reload(&mut self, next: &Level) -> Option<Arc<ReloadInfo>> {
        std::mem::replace(&mut self.next_reload_info, ReloadInfo::of(next).map(Arc::new))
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
