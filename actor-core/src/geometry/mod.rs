//! Shapes, and how they meet.
//!
//! Every shape is one or more convex pieces grown by a radius. Two pieces intersect when their
//! Minkowski difference holds the origin, and one sweeps into the other where a ray enters that
//! difference, so [`convex`] answers every question for every pair of shapes. The arithmetic is
//! `f64` with only exactly rounded operations, which is accurate on huge shapes and the same on
//! every target.

pub(crate) mod bvh;
mod convex;
pub(crate) mod narrow_phase;
pub(crate) mod placed_shape;
mod point;
pub(crate) mod polygon;
pub(crate) mod radix_sort;
pub(crate) mod shape;
pub(crate) mod sweep_and_prune;
