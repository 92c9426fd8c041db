//! The state of the open level, its sublevels, and the transition that is pending.

use std::collections::VecDeque;
use std::sync::Arc;

use super::declared::DeclaredActors;
use super::level::Level;
use super::origins::Origins;
#[cfg(feature = "serde")]
use super::reload::ReloadInfo;

use crate::error::Error;
use crate::id::{ActorId, Target};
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
    pub(super) declared: DeclaredActors,
    /// How many sublevels have been streamed in, which is also the id of the latest.
    pub(super) sublevels_made: u64,
    /// For each actor that has survived a level change, the level entry that it was spawned from, if any.
    pub(super) origins: Origins,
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
        self.declared.count_removal();
    }
}
