//! The types that GGRS is instantiated with.

use super::input_schema::{HoldPredictor, Sample};

/// The GGRS configuration. `State` is empty because the session keeps the snapshots itself, in its `History`.
pub(super) enum Config {}

impl ggrs::Config for Config {
    type Input = Sample;
    type InputPredictor = HoldPredictor;
    type State = ();
    type Address = std::net::SocketAddr;
}
