//! Filling in the parameters of a hook that takes `&mut self`.

pub(crate) mod bounds;
pub(crate) mod fetch;
pub(crate) mod parts;
pub(crate) mod projection;
pub(crate) mod request;
