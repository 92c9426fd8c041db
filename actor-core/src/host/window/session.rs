//! Playing a rollback session in the window.

use std::cell::RefCell;
use std::rc::Rc;

use super::options::WindowOptions;
use crate::{Canvas, Error, FrameClock, Game, Presenter, Session, World};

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

/// Shows the session to the game's presenter.
struct SessionPresenter {
    inner: Box<dyn Presenter>,
    session: Rc<RefCell<LeavesOnDrop>>,
}

impl Presenter for SessionPresenter {
    fn before_step(&mut self, game: &mut Game, dt: f32) -> Result<(), Error> {
        self.inner.before_step(game, dt)
    }

    fn stepped(&mut self, game: &Game) {
        if let Some(session) = &self.session.borrow().0 {
            self.inner.session_advanced(session);
        }
        self.inner.stepped(game);
    }

    fn draw(&self, world: &World, blend: f32, canvas: &mut Canvas) {
        self.inner.draw(world, blend, canvas);
    }
}

/// The options of a window that plays `session`, and its stepper.
fn hosted(
    options: WindowOptions,
    session: Session,
) -> (WindowOptions, impl FnMut(&mut Game, f32) -> Result<(), Error>) {
    let mut options = options.clock(FrameClock::fixed(session.rate())).reload_levels(false);
    let session = Rc::new(RefCell::new(LeavesOnDrop(Some(session))));
    if let Some(inner) = options.presenter.take() {
        options = options.presenter(SessionPresenter { inner, session: session.clone() });
    }
    (options, move |game: &mut Game, _| session.borrow_mut().advance(game))
}

impl Game {
    /// As [`run_with`](Self::run_with), with the steps made by a session. The clock is fixed at the session's rate, levels
    /// do not reload, and closing the window leaves the session. A presenter [sees the session](Presenter::session_advanced).
    /// It needs the feature `rollback`.
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn run_session(self, options: WindowOptions, session: Session) -> Result<(), Error> {
        let (options, step) = hosted(options, session);
        self.run_driven(options, step)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::super::game_loop::GameLoop;
    use super::*;
    use crate::{Level, Vec2};

    struct Counter(mpsc::Sender<u64>);

    impl Presenter for Counter {
        fn session_advanced(&mut self, session: &Session) {
            self.0.send(session.frame()).unwrap();
        }

        fn draw(&self, _: &World, _: f32, _: &mut Canvas) {}
    }

    #[test]
    fn a_presenter_sees_the_session_at_the_start_and_after_each_step() {
        let game = Game::new(Level::new("ring")).unwrap();
        let session = Session::builder().local_player().rate(16).sync_test(&game, 2).unwrap();
        let (seen, frames) = mpsc::channel();
        let (options, step) = hosted(WindowOptions::new().presenter(Counter(seen)), session);
        GameLoop::new(game, options, Box::new(step)).advance(2.0 / 16.0, Vec2::ONE);
        assert_eq!(Vec::from_iter(frames.try_iter()), [0, 1, 2]);
    }
}
