//! The playback modes and the message loop that the time-driven components share.

use crate::{Component, Error, ErrorKind, Live};

/// What happens at the end of a clip or a path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Playback {
    /// It stops.
    #[default]
    Once,
    /// It starts again.
    Loop,
    /// It turns round, and again at the start.
    PingPong,
}

/// The most reports that one component may make in one tick. More than this is treated as an endless loop.
const MAX_REPORTS: usize = 100_000;

/// Calls `report_next`, which advances the component and sends its next message, until that returns false.
///
/// Handlers run between the calls, so each can change what happens next. If one disables the component, or deactivates
/// or destroys the actor, the rest of the tick is dropped.
pub(super) fn report_all<'w, C: Component>(
    this: &mut Live<'w, C>,
    mut report_next: impl FnMut(&mut Live<'w, C>) -> bool,
) -> Result<(), Error> {
    for _ in 0..MAX_REPORTS {
        let world = &*this.world;
        let actor = this.id();
        let is_running = world.is_alive(actor)
            && world.is_active(actor)
            && world.is_enabled(this.component_id());
        if !is_running || !report_next(this) {
            return Ok(());
        }
    }
    let message = format!("it had more than {MAX_REPORTS} things to report in one tick");
    Err(Error::new(ErrorKind::Runaway, message))
}
