//! Copying a whole world, for snapshots.

#[allow(missing_docs, reason = "public only for generated code")]
pub(crate) mod cloning;
mod copy;
