//! The world's bookkeeping, one structure to a file. None of them runs a hook or sees `World`.

pub(crate) mod clock;
pub(crate) mod events;
pub(crate) mod hierarchy;
pub(crate) mod prerequisites;
pub(crate) mod room;
pub(crate) mod runs;
pub(crate) mod slots;
pub(crate) mod sparse;
pub(crate) mod tags;
pub(crate) mod timers;
pub(crate) mod turns;
pub(crate) mod type_map;
