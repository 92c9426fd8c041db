//! Where things are: transforms, parents and collision.

pub(crate) mod broad_phase;
pub(crate) mod channel;
pub(crate) mod channel_usage;
pub(crate) mod collider;
pub(crate) mod filter;
pub(crate) mod messages;
mod overlaps;
pub(crate) mod pass;
pub(crate) mod queries;
