//! [`Presenter`]: visual state that lives outside the simulation.

use crate::{Canvas, Error, Game, World};

/// A view with state of its own, such as an explosion that plays on after its actor has gone, or
/// [one player's menu](crate::manual::ui#a-menu-outside-the-world). It is in no snapshot, save or checksum.
///
/// The window takes one through `WindowOptions::presenter`.
///
/// ```
/// # use actor_core::{Presenter, prelude::*};
/// #[derive(Default)]
/// struct Toll(usize);
///
/// impl Presenter for Toll {
///     fn stepped(&mut self, game: &Game) {
///         self.0 += game.events::<ActorDestroyed>().count();
///     }
///
///     fn draw(&self, _: &World, _: f32, canvas: &mut Canvas) {
///         canvas.text(vec2(400.0, 20.0), &format!("{} lost", self.0), 24.0, Align::Center, Color::WHITE);
///     }
/// }
/// ```
pub trait Presenter {
    /// Called before each step, with that step's input fed. Here it can read and [consume](Game::consume_input) the input,
    /// add to it, and change settings.
    ///
    /// # Errors
    /// The window logs an error, and plays on.
    fn before_step(&mut self, game: &mut Game, dt: f32) -> Result<(), Error> {
        let _ = (game, dt);
        Ok(())
    }

    /// Called before the first step and after each, while [`Game::events`] has that step's events.
    fn stepped(&mut self, game: &Game) {
        let _ = game;
    }

    /// Called before each [`stepped`](Self::stepped) under `Game::run_session`. Here it can see who has yet to
    /// connect, and who has left. It needs the feature `rollback`.
    #[cfg(all(feature = "rollback", not(target_family = "wasm")))]
    fn session_advanced(&mut self, session: &crate::Session) {
        let _ = session;
    }

    /// Draws on top of everything that the `draw` hooks drew, in the order drawn. `blend` is the interpolation factor
    /// between the previous step (0) and the latest one (1).
    fn draw(&self, world: &World, blend: f32, canvas: &mut Canvas);
}
