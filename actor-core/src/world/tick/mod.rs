//! Tick order: what a frame does, which object ticks when, and what a pause holds back.
//!
//! | File | Job |
//! |---|---|
//! | `step` | The order of a frame, and recovery from a panic |
//! | `phase` | Tick groups and frame phases |
//! | `schedule` | The tick lists. Start here for how scheduling works. |
//! | `plan` | Updating the tick lists at the start of a frame |
//! | `pass` | Walking the tick lists and calling the hooks |
//! | `entry`, `entry_pass` | The objects that are listed one by one, and ticking those |
//! | `overrides` | An object's own tick switch, group and interval |
//! | `prerequisites`, `ready_queue` | `tick_after`, its graph, and the order that it gives |
//! | `order` | Sorting any set of objects into tick order, for `broadcast` |
//! | `compact` | Deciding when to compact a pool, and keeping the tick lists valid when its rows move |
//! | `pause` | Pausing and stopping the world |
//! | `clock` | World time, and the accumulator for fixed steps |

// First, so that rustdoc lists its methods before those for scheduling.
pub(crate) mod pause;

pub(crate) mod clock;
mod compact;
mod entry;
mod entry_pass;
pub(super) mod order;
mod overrides;
mod pass;
pub(crate) mod phase;
mod plan;
mod prerequisites;
mod ready_queue;
#[cfg(feature = "serde")]
mod save;
pub(super) mod schedule;
pub(super) mod step;
