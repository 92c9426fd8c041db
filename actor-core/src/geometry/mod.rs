//! Shapes, and how they meet.
//!
//! Every shape is one or more convex pieces grown by a radius. Two pieces intersect when their
//! Minkowski difference holds the origin, and one sweeps into the other where a ray enters that
//! difference, so [`convex`] answers every question for every pair of shapes. The arithmetic is
//! `f64` with only exactly rounded operations, which is accurate on huge shapes and the same on
//! every target.

pub(crate) mod body;
mod convex;
pub(crate) mod narrow;
mod point;
pub(crate) mod polygon;
pub(crate) mod ranking;
pub(crate) mod shape;
pub(crate) mod strips;
pub(crate) mod tree;
