//! Tick order: what a frame does, who ticks when, and what a pause holds back.
//!
//! | File | Job |
//! |---|---|
//! | `step` | The order of a frame |
//! | `phase` | Tick groups and frame phases |
//! | `schedule`, `plan` | The tick lists, and updating them between frames |
//! | `pass` | Walking the tick lists |
//! | `overrides` | An object's own tick switch, group and interval, and `tick_after` |
//! | `prerequisites`, `ready_queue` | The graph of `tick_after` links, and the order that it gives |
//! | `pause` | Pausing and stopping the world |
//! | `clock` | World time, and the accumulator for fixed steps |

pub(crate) mod clock;
mod overrides;
mod pass;
pub(crate) mod pause;
pub(crate) mod phase;
mod plan;
mod prerequisites;
mod ready_queue;
#[cfg(feature = "serde")]
mod save;
pub(super) mod schedule;
pub(super) mod step;
