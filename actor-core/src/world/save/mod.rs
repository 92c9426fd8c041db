//! The world as a save holds it and a checksum sees it.
//!
//! It is only what a game could tell apart: no rows, pools, tick lists or caches. So the format does not
//! change when the storage does.

pub(crate) mod read;
mod read_actors;
mod write;
