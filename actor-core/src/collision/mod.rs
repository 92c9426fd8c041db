//! Which colliders meet, and what they make of it. Nothing here sees `World`.

pub(crate) mod census;
pub(crate) mod channel;
pub(crate) mod filter;
pub(crate) mod index;
pub(crate) mod overlaps;
