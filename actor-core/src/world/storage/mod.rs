//! Where actors live: one pool for each type, in spawn order, with components inline.
//!
//! Rows move only between hooks, when a pool is compacted, so a [`Place`](store::Place) is as good
//! as a reference for the length of a hook and borrows nothing.

pub(crate) mod attached;

pub(crate) mod cell;
pub(crate) mod column;
pub(crate) mod flags;
pub(crate) mod layout;
pub(crate) mod pool;
pub(crate) mod runs;
#[cfg(feature = "serde")]
pub(crate) mod saved_flags;
pub(crate) mod slots;
pub(crate) mod store;
