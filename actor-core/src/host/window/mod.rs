//! Playing in a window, on miniquad.

mod atlas;
mod gpu;

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;

use miniquad::conf::{Conf, LinuxBackend};
use miniquad::{EventHandler, KeyCode, KeyMods, window};

use self::gpu::Gpu;
use crate::values::buttons::with_keys;
use crate::{DrawList, Error, ErrorKind, Game, Key, MouseButton, Vec2, Viewport};

/// In seconds. After a longer stall the game slows down, rather than jump.
const LONGEST_FRAME: f64 = 1.0 / 20.0;

/// How the window of [`Game::run_with`] opens. It needs the feature `window`.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct WindowOptions {
    title: Option<String>,
    fullscreen: bool,
}

impl WindowOptions {
    /// A window of the design size that can be resized, with the first level's name as its title.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the title.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// Fills the screen.
    pub fn fullscreen(self, fullscreen: bool) -> Self {
        Self { fullscreen, ..self }
    }
}

/// Playing in a window. These need the feature `window`.
impl Game {
    /// Opens a window and plays until it is closed or the game quits. Call it on the main thread,
    /// once in a process.
    ///
    /// There is one step for each picture, of at most 1/20 s. A step's errors go to the `log` crate,
    /// or to standard error if no logger is set, and play goes on.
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
        let size = self.world().camera().design_size();
        let mut conf = Conf {
            window_title: options.title.unwrap_or_else(|| self.world().level_name().to_owned()),
            window_width: size.x as i32,
            window_height: size.y as i32,
            fullscreen: options.fullscreen,
            high_dpi: true,
            sample_count: 4,
            icon: None,
            ..Conf::default()
        };
        conf.platform.linux_backend = linux_backend()?;

        // miniquad has no way to fail but to panic.
        let has_opened = Rc::new(Cell::new(false));
        let opened = Rc::clone(&has_opened);
        let open = move || -> Box<dyn EventHandler> {
            // X11 alone takes the size in pixels, whatever their density.
            if cfg!(target_os = "linux")
                && window::screen_size() == size.into()
                && window::dpi_scale() > 1.0
            {
                let dense = size * window::dpi_scale();
                window::set_window_size(dense.x as u32, dense.y as u32);
            }
            let player = Player {
                game: Some(self),
                gpu: Gpu::new(),
                list: DrawList::new(),
                pointer: None,
                last_step: None,
            };
            opened.set(true);
            Box::new(player)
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

fn report(outcome: Result<(), Error>) {
    match outcome {
        Err(error) if log::max_level() == log::LevelFilter::Off => eprintln!("error: {error}"),
        Err(error) => log::error!("{error}"),
        Ok(()) => {}
    }
}

struct Player {
    /// Dropped as soon as the window is to close, since some platforms then end the process.
    game: Option<Game>,
    gpu: Gpu,
    list: DrawList,
    /// In pixels.
    pointer: Option<Vec2>,
    last_step: Option<f64>,
}

impl Player {
    fn feed(&mut self, button: Option<impl Into<crate::Button>>, is_down: bool) {
        match (&mut self.game, button) {
            (Some(game), Some(button)) if is_down => game.button_down(button),
            (Some(game), Some(button)) => game.button_up(button),
            _ => {}
        }
    }
}

impl EventHandler for Player {
    fn update(&mut self) {
        let Some(game) = &mut self.game else { return };
        // The pointer stays on its pixel as the camera moves, so its world position is found anew.
        if let Some(pixel) = self.pointer {
            let camera = *game.world().camera();
            let viewport = Viewport::fit(camera.design_size(), window::screen_size().into());
            game.input_mut().set_pointer(camera.to_world(viewport.to_design(pixel)));
        }
        let now = miniquad::date::now();
        let dt = now - self.last_step.replace(now).unwrap_or(now);
        report(game.step(dt.clamp(0.0, LONGEST_FRAME) as f32));
        if game.has_quit() {
            self.game = None;
            window::order_quit();
        }
    }

    fn draw(&mut self) {
        if let Some(game) = &self.game {
            report(game.world().draw(&mut self.list));
        }
        self.gpu.show(&self.list, window::screen_size().into());
    }

    /// The game sees through repeats by itself. miniquad's own flag is wrong for a key that was let
    /// go while another window had the focus.
    fn key_down_event(&mut self, code: KeyCode, _: KeyMods, _: bool) {
        self.feed(key(code), true);
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        self.feed(key(code), false);
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.pointer = Some(Vec2::new(x, y));
    }

    fn mouse_button_down_event(&mut self, button: miniquad::MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
        self.feed(mouse_button(button), true);
    }

    fn mouse_button_up_event(&mut self, button: miniquad::MouseButton, _: f32, _: f32) {
        self.feed(mouse_button(button), false);
    }

    /// miniquad reports a loss of focus under this name.
    fn window_minimized_event(&mut self) {
        self.game.iter_mut().for_each(Game::release_all);
    }

    fn quit_requested_event(&mut self) {
        self.game = None;
    }
}

macro_rules! map_keys {
    ($($key:ident)*) => {
        fn key(code: KeyCode) -> Option<Key> {
            match code {
                $(KeyCode::$key => Some(Key::$key),)*
                _ => None,
            }
        }
    };
}

with_keys!(map_keys);

fn mouse_button(button: miniquad::MouseButton) -> Option<MouseButton> {
    match button {
        miniquad::MouseButton::Left => Some(MouseButton::Left),
        miniquad::MouseButton::Middle => Some(MouseButton::Middle),
        miniquad::MouseButton::Right => Some(MouseButton::Right),
        miniquad::MouseButton::Unknown => None,
    }
}
