//! Transforms, rectangles and seeded random numbers. Each gives the same bits on every target.

pub(crate) mod point;
pub(crate) mod rect;
pub(crate) mod rng;
pub(crate) mod transform;
