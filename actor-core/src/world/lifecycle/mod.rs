//! How objects start, are switched and end.

pub(crate) mod attach;
pub(crate) mod ending;
#[allow(missing_docs, reason = "public only for generated code")]
pub(crate) mod find;
pub(crate) mod spawn;
pub(crate) mod starting;
mod switches;
