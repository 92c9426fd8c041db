//! What the macros target: the traits and constant tables that describe an actor or component type (an *object*),
//! and the way that its hooks get at their data.

#![allow(missing_docs, reason = "much is public only for generated code")]

pub(crate) mod cloning;
pub(crate) mod hook_param;
pub(crate) mod inline_tick;
#[warn(missing_docs)]
pub(crate) mod live;
#[warn(missing_docs)]
pub(crate) mod traits;
pub(crate) mod type_info;
pub(crate) mod wiring;
