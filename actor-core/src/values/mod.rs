//! Plain values, which know nothing of the rest of the crate.

pub(crate) mod assets;
pub(crate) mod bindings;
pub(crate) mod bits;
pub(crate) mod buttons;
pub(crate) mod camera;
pub(crate) mod color;
pub(crate) mod error;
pub(crate) mod frame_clock;
pub(crate) mod ids;
pub(crate) mod input;
pub(crate) mod rect;
pub(crate) mod rng;
pub(crate) mod sound;
pub(crate) mod states;
pub(crate) mod time;
pub(crate) mod transform;
