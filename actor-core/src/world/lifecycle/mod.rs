//! The life of an object: spawning or attaching it, starting it, switching it on and off, and destroying it.

mod activation;
pub(crate) mod any_spawn;
mod attach;
pub(super) mod destroy;
pub(crate) mod messages;
pub(super) mod spawn;
pub(crate) mod spawnable;
pub(super) mod start;
pub(crate) mod status;
pub(super) mod watchers;
