//! The types that GGRS is instantiated with, and the limits that follow from its queues.

use super::input_schema::{HoldPredictor, Sample};

/// The limit on the input delay and on the rollback window. GGRS queues 128 frames of input, which must cover both for
/// both peers.
pub(super) const MAX_FRAMES: usize = 30;

/// The window that GGRS is told. It keeps twice as many frames to decode against, which covers any packet that is sent
/// again. The session applies its own window, before it asks GGRS for a frame.
pub(super) const GGRS_WINDOW: usize = 64;

/// The GGRS configuration. `State` is empty because the session keeps the snapshots itself, and an address is the index
/// of a link.
pub(super) enum Config {}

impl ggrs::Config for Config {
    type Input = Sample;
    type InputPredictor = HoldPredictor;
    type State = ();
    type Address = usize;
}
