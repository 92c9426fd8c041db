//! What an actor or component type is to the world, and how its hooks get at their data.

#![allow(missing_docs, reason = "much is public only for generated code")]

pub(crate) mod assembly;
pub(crate) mod cell;
pub(crate) mod cloning;
pub(crate) mod info;
pub(crate) mod inline;
pub(crate) mod lending;
#[warn(missing_docs)]
pub(crate) mod live;
#[warn(missing_docs)]
pub(crate) mod messages;
pub(crate) mod params;
mod parts;
pub(crate) mod projection;
pub(crate) mod site;
#[warn(missing_docs)]
pub(crate) mod traits;
