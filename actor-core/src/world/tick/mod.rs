//! One frame: who ticks when, and what happens in between.

pub(crate) mod clock;
mod overrides;
mod pass;
mod plan;
pub(crate) mod prerequisites;
mod ready_queue;
pub(crate) mod schedule;
pub(crate) mod step;
