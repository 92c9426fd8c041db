//! What the macros target: the traits and constant tables that describe an actor or component type (an *object*), and
//! the ways in which its hooks reach their data.
//!
//! A hook has one of two forms. The `this` form takes a [`Live`](live::Live), which reaches the whole world. The
//! `&mut self` form takes only what its parameters name, which [`hook_param`] supplies. Ticks in that form
//! need no world, so [`inline_tick`] can compile them into one loop for each actor type.

#![allow(missing_docs, reason = "much is public only for generated code")]

pub(crate) mod attached_tick;
pub(crate) mod bundle;
pub(crate) mod cloning;
pub(crate) mod erased;
pub(crate) mod fields;
pub(crate) mod find_field;
pub(crate) mod hook_param;
pub(crate) mod inline_tick;
#[warn(missing_docs)]
pub(crate) mod interface;
#[warn(missing_docs)]
pub(crate) mod live;
#[cfg(feature = "rayon")]
mod parallel_tick;
pub(crate) mod sequence;
mod tick_facts;
#[warn(missing_docs)]
pub(crate) mod traits;
pub(crate) mod type_info;
pub(crate) mod type_key;
pub(crate) mod wiring;
