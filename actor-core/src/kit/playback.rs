//! What the components that play something out over time have in common.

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

/// How much one component may have to report in one tick.
const MAX_REPORTS: usize = 100_000;

/// Calls `report_next` until it returns false. One report at a time lets each handler change what
/// comes after, or switch the component off, in which case the rest of the tick is dropped.
pub(super) fn report_all<'w, C: Component>(
    this: &mut Live<'w, C>,
    mut report_next: impl FnMut(&mut Live<'w, C>) -> bool,
) -> Result<(), Error> {
    for _ in 0..MAX_REPORTS {
        let (world, actor) = (&*this.world, this.id());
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
