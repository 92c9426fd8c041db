//! The types that GGRS is instantiated with.

use super::controls::{Sample, Steady};

/// Its `State` is empty, because the session keeps the snapshots itself, in its `History`.
pub(super) enum Config {}

impl ggrs::Config for Config {
    type Input = Sample;
    type InputPredictor = Steady;
    type State = ();
    type Address = std::net::SocketAddr;
}
