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
#[cfg(feature = "serde")]
pub(crate) mod renumbering;
pub(crate) mod rng;
#[cfg(feature = "serde")]
pub(crate) mod shorthand;
pub(crate) mod sound;
pub(crate) mod spelling;
pub(crate) mod states;
pub(crate) mod time;
pub(crate) mod transform;
