//! Playing a rollback session in the window.

use super::options::WindowOptions;
use crate::{Error, FrameClock, Game, Session};

/// Tells the other players when the window closes.
struct LeavesOnDrop(Option<Session>);

impl LeavesOnDrop {
    fn advance(&mut self, game: &mut Game) -> Result<(), Error> {
        self.0.as_mut().map_or(Ok(()), |session| session.advance(game).map(drop))
    }
}

impl Drop for LeavesOnDrop {
    fn drop(&mut self) {
        if let Some(session) = self.0.take() {
            session.leave();
        }
    }
}

impl Game {
    /// As [`run_with`](Self::run_with), with the steps made by a session. The clock is fixed at the session's rate, levels
    /// do not reload, and closing the window leaves the session. It needs the feature `rollback`.
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn run_session(self, options: WindowOptions, session: Session) -> Result<(), Error> {
        let options = options.clock(FrameClock::fixed(session.rate())).reload_levels(false);
        let mut session = LeavesOnDrop(Some(session));
        self.run_driven(options, move |game, _| session.advance(game))
    }
}
