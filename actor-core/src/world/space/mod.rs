//! Where things are: transforms, parents and collision.

pub(crate) mod changes;
pub(crate) mod collider;
pub(crate) mod messages;
pub(crate) mod pass;
pub(crate) mod queries;
pub(crate) mod spatial;
mod suspects;
mod transforms;
