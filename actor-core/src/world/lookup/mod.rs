//! Finding things in the world. None of this runs a hook.

pub(crate) mod by_handle;
#[allow(missing_docs, reason = "public only for generated code")]
pub(crate) mod find;
mod iterate;
