//! Messages, and the calls that exist to send them.

pub(crate) mod guard;
pub(crate) mod possession;
pub(crate) mod sending;
pub(crate) mod timers;
