//! The world as a save holds it and a checksum sees it.
//!
//! The saved form has only what a game could tell apart: no rows, pools, tick lists or caches. So the format does not
//! change when the storage does.
//!
//! This module fixes the order of the fields, and nothing else. Each subject writes and reads its own, in its `save`
//! module (`tags::save`, `timers::save` and so on). There and here, the code destructures the struct that it saves
//! without `..`, so a new field does not compile until it is saved or is named as unsaved.

mod layouts;
pub(crate) mod read;
mod write;
