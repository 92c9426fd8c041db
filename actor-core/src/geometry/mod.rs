//! Shapes and the algorithms of collision detection.
//!
//! The broad phase finds candidate pairs by their axis-aligned bounding boxes (AABBs), with a [`bvh`] or with
//! [`sweep_and_prune`]. The [`narrow_phase`] then tests each pair exactly. For a [`compound`], the
//! [`mid_phase`] first picks the pieces that are near.
//!
//! Every shape is one or more convex pieces grown by a radius. Two pieces intersect when their Minkowski difference
//! contains the origin, and a moving piece hits another where a ray enters that difference, so [`convex`] serves every
//! test for every pair of shapes. The narrow phase uses `f64` with only exactly rounded operations, which is accurate
//! on huge shapes and the same on every target.

pub(crate) mod bvh;
pub(crate) mod compound;
mod convex;
mod mid_phase;
pub(crate) mod narrow_phase;
pub(crate) mod placed_shape;
pub(crate) mod polygon;
pub(crate) mod radix_sort;
pub(crate) mod shape;
pub(crate) mod sweep_and_prune;
