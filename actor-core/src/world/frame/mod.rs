//! One frame: who ticks when, and what happens in between.

mod plan;
pub(crate) mod schedule;
pub(crate) mod step;
mod ticking;
mod tuning;
mod typos;
