//! Finding out which ids a value holds, by noting each that is written. Serde passes no context, so this goes through
//! thread-local state.

use std::cell::RefCell;

use serde::{Serialize, Serializer};

use super::ActorId;

thread_local!(static WRITTEN: RefCell<Option<Vec<ActorId>>> = const { RefCell::new(None) });

/// Notes the ids that this thread writes, until it is dropped.
pub(crate) struct Mentions(Option<Vec<ActorId>>);

impl Mentions {
    pub fn start() -> Self {
        Self(WRITTEN.replace(Some(Vec::new())))
    }

    /// The ids so far, sorted.
    pub fn sorted(&self) -> Vec<ActorId> {
        let mut ids = WRITTEN.with_borrow(Clone::clone).unwrap_or_default();
        ids.sort_unstable();
        ids
    }
}

impl Drop for Mentions {
    fn drop(&mut self) {
        WRITTEN.set(self.0.take());
    }
}

// It is read in `links`.
impl Serialize for ActorId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        WRITTEN.with_borrow_mut(|written| written.as_mut().map(|written| written.push(*self)));
        (self.slot, self.generation).serialize(serializer)
    }
}
