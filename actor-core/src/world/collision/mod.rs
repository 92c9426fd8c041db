//! Collision: colliders, the pass that reports their contacts, and spatial queries.
//!
//! | File | Job |
//! |---|---|
//! | `collider`, `channel`, `filter`, `messages` | What a game declares and receives |
//! | `broad_phase` | A copy of every active collider, and the search for pairs whose AABBs overlap |
//! | `pass`, `overlaps` | Sending `Hit`, `OverlapBegin` and `OverlapEnd`, and remembering which overlaps have begun |
//! | `queries` | Ray casts, shape casts and overlap tests |
//! | `channel_usage` | Warnings about misspelt channels |
//!
//! The algorithms are in [`crate::geometry`]: the BVH, sweep and prune, and the narrow phase. [`super::spatial`] keeps
//! the broad phase in step with the actors.

pub(super) mod broad_phase;
pub(crate) mod channel;
pub(super) mod channel_usage;
pub(crate) mod collider;
pub(crate) mod filter;
pub(crate) mod messages;
mod overlaps;
pub(super) mod pass;
pub(crate) mod queries;
#[cfg(feature = "serde")]
mod save;
