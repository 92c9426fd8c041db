//! The window host, on miniquad.
//!
//! `launch` opens the window. `events` receives miniquad's callbacks and drives the `game_loop`. Each frame's draw list goes through the
//! `batcher`, which packs it into draw calls, and then to the `gpu`.

#[cfg(feature = "audio")]
mod audio;
mod banner;
mod batcher;
#[cfg(target_family = "wasm")]
mod browser_keyboard;
mod controls;
mod events;
mod frame_limiter;
mod game_loop;
mod glyph_atlas;
mod gpu;
mod keyboard;
mod launch;
#[cfg(target_os = "linux")]
mod linux;
mod options;
mod overlay;
#[cfg(feature = "gamepad")]
mod pads;
mod picking;
mod pointer;
mod reload_assets;
#[cfg(feature = "serde")]
mod reload_level;
mod report;
#[cfg(all(feature = "rollback", not(target_family = "wasm")))]
mod session;
mod settings;
mod tools;
mod typing;
mod unknown_keys;

pub use self::batcher::Batcher;
use self::game_loop::GameLoop;
pub use self::options::WindowOptions;
pub use self::settings::{Cursor, WindowSettings};
use crate::{Error, Game};

/// Playing in a window. These need the feature `window`.
impl Game {
    /// Opens a window and plays until it is closed or the game quits. Call it on the main thread,
    /// once in a process. In a browser it returns at once, and the game plays on in the page's canvas.
    ///
    /// Errors and warnings go to the `log` crate, and play goes on. If no logger has been set by now, one
    /// that writes them to standard error is, with the game's own lines from `info` up.
    ///
    /// # Errors
    /// [`ErrorKind::NoDisplay`](crate::ErrorKind::NoDisplay), if no window can be opened.
    ///
    /// # Panics
    /// If a hook does.
    pub fn run(self) -> Result<(), Error> {
        self.run_with(WindowOptions::new())
    }

    /// As [`run`](Self::run), with options.
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn run_with(self, options: WindowOptions) -> Result<(), Error> {
        self.run_driven(options, Self::step)
    }

    /// As [`run_with`](Self::run_with), but calls `step` in place of [`step`](Self::step). That is where a
    /// game in a window saves, loads, records or talks to its peers. It is dropped as the window closes.
    ///
    /// ```no_run
    /// # use actor_core::{WindowOptions, prelude::*};
    /// # let game = Game::new(Level::new("maze"))?;
    /// let start = game.snapshot()?;
    /// game.run_driven(WindowOptions::new(), move |game, dt| {
    ///     if game.world().input().pressed("rewind") {
    ///         game.restore(&start);
    ///     }
    ///     game.step(dt)
    /// })?;
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn run_driven(
        self,
        options: WindowOptions,
        step: impl FnMut(&mut Self, f32) -> Result<(), Error> + 'static,
    ) -> Result<(), Error> {
        report::ensure_logger();
        launch::run(launch::Plan::new(&self, &options), move || {
            GameLoop::new(self, options, Box::new(step))
        })
    }
}
