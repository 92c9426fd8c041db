//! How objects start, are switched and end.

mod activation;
pub(crate) mod attach;
pub(crate) mod destroy;
pub(crate) mod messages;
pub(crate) mod spawn;
pub(crate) mod start;
