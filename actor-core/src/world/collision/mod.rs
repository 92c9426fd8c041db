//! Collision: colliders, the pass that reports their contacts, and spatial queries.
//!
//! | File | Job |
//! |---|---|
//! | `collider`, `compound_source`, `channel`, `filter`, `messages` | What a game declares and receives |
//! | `broad_phase`, `proxies` | A copy of every active collider, and the searches among them |
//! | `mask`, `lazy_bvh`, `contacts` | What those searches use: channels as bits, the tree, and the list of pairs |
//! | `pass`, `overlaps` | Sending `Hit`, `OverlapBegin` and `OverlapEnd`, and remembering which overlaps have begun |
//! | `queries`, `results` | Ray casts, shape casts and overlap tests, and the reused lists that hold their results |
//! | `recording`, `records` | Telling when the answers to some queries may have changed |
//! | `channel_usage` | Warnings about misspelt channels |
//!
//! The algorithms are in [`crate::geometry`]: the BVH, sweep and prune, and the narrow phase. [`super::spatial`] keeps
//! the broad phase in step with the actors.

pub(super) mod broad_phase;
pub(crate) mod channel;
pub(super) mod channel_usage;
pub(crate) mod collider;
pub(crate) mod compound_source;
mod contacts;
pub(crate) mod filter;
mod lazy_bvh;
mod mask;
pub(crate) mod messages;
mod overlaps;
pub(super) mod pass;
mod proxies;
pub(crate) mod queries;
mod recording;
pub(crate) mod records;
mod results;
#[cfg(feature = "serde")]
mod save;
