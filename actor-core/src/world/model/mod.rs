//! What an actor or component type is to the world, and how its hooks get at their data.

pub(crate) mod cell;
#[allow(missing_docs, reason = "public only for generated code")]
pub(crate) mod info;
#[allow(missing_docs, reason = "public only for generated code")]
pub(crate) mod inline;
#[allow(missing_docs, reason = "public only for generated code")]
pub(crate) mod lending;
pub(crate) mod live;
#[allow(missing_docs, reason = "public only for generated code")]
pub(crate) mod params;
pub(crate) mod projection;
pub(crate) mod site;
pub(crate) mod traits;
