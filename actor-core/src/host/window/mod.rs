//! The window host, on miniquad.
//!
//! `events` receives miniquad's callbacks and drives the `game_loop`. Each frame's draw list goes through the
//! `batcher`, which packs it into draw calls, and then to the `gpu`.

mod atlas;
#[cfg(feature = "audio")]
mod audio;
mod batcher;
mod events;
mod game_loop;
mod gpu;
mod options;
mod overlay;
#[cfg(feature = "gamepad")]
mod pads;
#[cfg(feature = "serde")]
mod reload;
mod report;

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;

use miniquad::conf::{Conf, LinuxBackend};
use miniquad::{EventHandler, window};

pub use self::batcher::Batcher;
use self::events::Handler;
use self::game_loop::GameLoop;
pub use self::options::WindowOptions;
use crate::{Error, ErrorKind, Game};

/// Playing in a window. These need the feature `window`.
impl Game {
    /// Opens a window and plays until it is closed or the game quits. Call it on the main thread,
    /// once in a process. In a browser it returns at once, and the game plays on in the page's canvas.
    ///
    /// Errors and warnings go to the `log` crate, and play goes on. If no logger has been set by now, one
    /// that writes them to standard error is.
    ///
    /// # Errors
    /// [`ErrorKind::NoDisplay`], if no window can be opened.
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
        let size = self.world().camera().design_size();
        let window_title =
            options.title.clone().unwrap_or_else(|| self.world().level_name().to_owned());
        let mut conf = Conf {
            window_title,
            window_width: size.x as i32,
            window_height: size.y as i32,
            fullscreen: options.fullscreen,
            high_dpi: true,
            sample_count: 4,
            icon: None,
            ..Conf::default()
        };
        conf.platform.linux_backend = linux_backend()?;
        report::ensure_logger();

        // miniquad panics if it cannot open a window. This flag tells that panic, which becomes an error, from a later
        // one in the game, which is passed on.
        let has_opened = Rc::new(Cell::new(false));
        let opened = Rc::clone(&has_opened);
        let open = move || -> Box<dyn EventHandler> {
            // X11 takes the window's size in physical pixels, so on a high-DPI display the window is enlarged to match.
            if cfg!(target_os = "linux")
                && window::screen_size() == size.into()
                && window::dpi_scale() > 1.0
            {
                let dense = size * window::dpi_scale();
                window::set_window_size(dense.x as u32, dense.y as u32);
            }
            let handler = Handler::new(GameLoop::new(self, options, Box::new(step)));
            opened.set(true);
            Box::new(handler)
        };
        match catch_unwind(AssertUnwindSafe(|| miniquad::start(conf, open))) {
            Ok(()) => Ok(()),
            Err(panic) if has_opened.get() => resume_unwind(panic),
            Err(_) => Err(no_display("the display or its OpenGL driver did not answer")),
        }
    }
}

fn no_display(cause: &str) -> Error {
    Error::new(ErrorKind::NoDisplay, format!("cannot open a window: {cause}"))
}

/// Chooses X11 if it is available, and otherwise Wayland. Other platforms ignore the result.
fn linux_backend() -> Result<LinuxBackend, Error> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if !cfg!(target_os = "linux") || is_set("DISPLAY") {
        Ok(LinuxBackend::X11Only)
    } else if is_set("WAYLAND_DISPLAY") {
        Ok(LinuxBackend::WaylandOnly)
    } else {
        Err(no_display("neither DISPLAY nor WAYLAND_DISPLAY is set"))
    }
}
