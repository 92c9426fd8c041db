//! Finding things in the world. None of this runs a hook.

pub(crate) mod by_handle;
mod enumerate;
mod globals;
mod tags;
