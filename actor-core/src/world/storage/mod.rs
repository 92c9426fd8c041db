//! Where actors live: one pool for each type, in spawn order, with their components inline.
//!
//! An `ActorId` leads through the table of [`slots`] to a [`Row`](place::Row) of a [`pool`]. Pools are compacted only
//! at the end of a frame, when no hook is running. So a row, or a [`Place`](place::Place) (a row and a part number),
//! stays valid for the length of a hook and borrows nothing. The one exception is a deferred actor, which moves to its
//! main pool when it is finished.
//!
//! Other code gets a `&mut` to an actor or a component only through [`StoreMut`](store_mut::StoreMut), which marks it
//! dirty first. Every table here is [`Tracked`](crate::collections::tracked::Tracked), so that a copy can skip the rows that
//! have not been written.

pub(crate) mod attached;
pub(crate) mod column;
mod due;
pub(crate) mod each;
pub(crate) mod flags;
pub(crate) mod interval;
pub(crate) mod layout;
mod objects;
pub(crate) mod place;
pub(crate) mod pool;
pub(crate) mod row_value;
pub(crate) mod runs;
#[cfg(feature = "serde")]
pub(super) mod save;
#[cfg(feature = "serde")]
pub(super) mod saved_flags;
pub(crate) mod select;
pub(crate) mod slots;
pub(crate) mod store;
pub(crate) mod store_mut;
pub(super) mod values;
