//! Where things are: transforms, parents, collision and drawing.

pub(crate) mod changes;
pub(crate) mod collider;
mod draw;
pub(crate) mod pass;
pub(crate) mod queries;
pub(crate) mod spatial;
mod transforms;

mod suspects;
