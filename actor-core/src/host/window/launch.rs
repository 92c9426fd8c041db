//! Opens the window on the first back end that works, and tells a failure to open from a panic in the game.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::Once;

use miniquad::conf::{Conf, Icon};
use miniquad::{EventHandler, window};

use super::controls::{self, Controls};
use super::events::{Handler, WindowContext};
use super::frame_limiter::FrameLimiter;
use super::game_loop::GameLoop;
use super::gpu::Gpu;
#[cfg(target_os = "linux")]
use super::linux::Backend;
use super::options::WindowOptions;
use super::settings::WindowSettings;
use crate::{Error, ErrorKind, Game, Vec2, Viewport};

thread_local! {
    /// Whether miniquad is opening a window. It reports failure by panicking, which becomes an error and is not printed.
    static IS_OPENING: Cell<bool> = const { Cell::new(false) };
}

/// The window to open.
pub(super) struct Plan {
    title: String,
    settings: WindowSettings,
    /// The size for settings that have none.
    default_size: Vec2,
    is_resizable: bool,
    icon: Option<Icon>,
    max_frame_rate: Option<u32>,
    confirms_close: bool,
}

impl Plan {
    pub fn new(game: &Game, options: &WindowOptions) -> Self {
        let WindowOptions {
            fullscreen, size, is_resizable, max_frame_rate, confirms_close, ..
        } = *options;
        let (world, asked) = (game.world(), WindowSettings { fullscreen, size });
        let camera = world.camera();
        let scale = Viewport::of(camera, Vec2::new(1280.0, 720.0)).scale;
        let fitting =
            camera.design_size() * if camera.pixel_perfect { scale.max(1.0) } else { 1.0 };
        Self {
            title: options.title.clone().unwrap_or_else(|| world.level_name().to_owned()),
            settings: world.try_resource().copied().unwrap_or(asked),
            default_size: controls::size_of(asked, fitting),
            is_resizable,
            icon: options.icon.and_then(controls::icon_of),
            max_frame_rate,
            confirms_close,
        }
    }

    /// Does in a page what miniquad's settings do elsewhere.
    #[cfg(target_family = "wasm")]
    fn prepare_page(&self, page: crate::page::Page) {
        if let Some(icon) = &self.icon {
            page.set_icon(&icon.big);
        }
        if self.confirms_close {
            page.confirm_close();
        }
        if self.settings.fullscreen {
            page.set_fullscreen(true);
        }
    }
}

/// Opens a window, and plays the game loop that `start` then makes.
pub(super) fn run(plan: Plan, start: impl FnOnce() -> GameLoop + 'static) -> Result<(), Error> {
    #[cfg(target_family = "wasm")]
    crate::page::Page::get().inspect(|&page| plan.prepare_page(page));
    let Plan { settings, default_size, max_frame_rate, confirms_close, .. } = plan;
    let size = controls::size_of(settings, default_size);
    // Only the back end that opens takes it.
    let start = Rc::new(Cell::new(Some(start)));
    let mut causes = Vec::new();
    for backend in Backend::candidates(&mut causes) {
        let mut conf = Conf {
            window_title: plan.title.clone(),
            window_width: size.x as i32,
            window_height: size.y as i32,
            window_resizable: plan.is_resizable,
            fullscreen: settings.fullscreen,
            high_dpi: true,
            sample_count: 4,
            icon: plan.icon.clone(),
            ..Conf::default()
        };
        backend.configure(&mut conf.platform);
        let (name, wheel_notch) = (backend.name(), backend.wheel_notch());
        let rate = max_frame_rate.map(f64::from).or(backend.frame_rate());
        let limiter = FrameLimiter::new(rate.unwrap_or(FrameLimiter::DEFAULT_RATE));
        let windowed_size = (!settings.fullscreen).then_some(size);
        let start = Rc::clone(&start);
        // In a browser, miniquad installs a panic hook that leaves out the message.
        let panic_hook = cfg!(target_family = "wasm").then(panic::take_hook);
        let open = move || -> Box<dyn EventHandler> {
            if let Some(hook) = panic_hook {
                panic::set_hook(hook);
            }
            let keyboard = backend.into_keyboard();
            adjust_window(windowed_size);
            let gpu = Gpu::new();
            // The game's own code runs from here on.
            IS_OPENING.set(false);
            let start = start.take().expect("only one window opens");
            let controls = Controls::new(settings, default_size);
            let window =
                WindowContext { gpu, keyboard, limiter, controls, wheel_notch, confirms_close };
            Box::new(Handler::new(start(), window))
        };
        match catch_failure_to_open(|| miniquad::start(conf, open)) {
            Ok(()) => return Ok(()),
            Err(cause) => {
                causes.push(format!("{name} or its OpenGL driver did not answer ({cause})"))
            }
        }
    }
    Err(Error::new(ErrorKind::NoDisplay, format!("cannot open a window: {}", causes.join("; "))))
}

/// Calls `play`, and returns the message of a panic that comes before it has cleared `IS_OPENING`.
fn catch_failure_to_open(play: impl FnOnce()) -> Result<(), String> {
    static QUIET_HOOK: Once = Once::new();
    // Where a panic ends the process, its message is all that the player gets.
    if cfg!(panic = "unwind") {
        QUIET_HOOK.call_once(|| {
            let previous = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                if !IS_OPENING.get() {
                    previous(info);
                }
            }));
        });
    }
    IS_OPENING.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(play));
    let was_opening = IS_OPENING.replace(false);
    outcome.map_err(|panic| {
        if !was_opening {
            panic::resume_unwind(panic);
        }
        let message = panic.downcast_ref::<String>().map(String::as_str);
        message.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no reason given").to_owned()
    })
}

/// Corrects what miniquad's settings cannot express. `size` is the size that was asked for, unless it is full screen.
fn adjust_window(size: Option<Vec2>) {
    // X11 and Windows take the size in physical pixels, so on a high-DPI display the window is enlarged to match.
    // Windows reports the size rounded to whole logical pixels.
    let scale = window::dpi_scale();
    if cfg!(any(target_os = "linux", windows))
        && scale > 1.0
        && let Some(size) = size
        && size.abs_diff_eq(window::screen_size().into(), scale.ceil())
    {
        window::set_window_size((size.x * scale) as u32, (size.y * scale) as u32);
    }
    // An input method editor would take the letter keys, so it is off until the game asks for text.
    if cfg!(windows) {
        window::set_ime_enabled(false);
    }
}

/// The only back end of a platform other than Linux. It has the methods of `linux::Backend`.
#[cfg(not(target_os = "linux"))]
struct Backend;

#[cfg(not(target_os = "linux"))]
impl Backend {
    fn candidates(_: &mut [String]) -> [Self; 1] {
        [Self]
    }

    fn name(&self) -> &'static str {
        "the display"
    }

    fn configure(&self, _: &mut miniquad::conf::Platform) {}

    fn frame_rate(&self) -> Option<f64> {
        None
    }

    fn wheel_notch(&self) -> Vec2 {
        if cfg!(windows) {
            Vec2::new(120.0, -120.0)
        } else {
            Vec2::splat(if cfg!(target_family = "wasm") { -100.0 } else { -10.0 })
        }
    }

    fn into_keyboard(self) -> Box<dyn super::keyboard::Keyboard> {
        #[cfg(target_family = "wasm")]
        return Box::<super::browser_keyboard::BrowserKeyboard>::default();
        #[cfg(not(target_family = "wasm"))]
        Box::new(super::keyboard::PlainKeyboard)
    }
}
