//! The choice between X11 and Wayland, and what the window needs from each that miniquad does not give.

mod dead_keys;
mod evdev;
mod keymap;
mod wayland;
mod wayland_keyboard;
mod x11;

use miniquad::conf::{LinuxBackend, Platform};

use self::wayland::Compositor;
use self::wayland_keyboard::WaylandKeyboard;
use self::x11::X11Keyboard;
use super::keyboard::{Keyboard, PlainKeyboard};
use crate::Vec2;

/// A display server, with a connection of our own if one could be made.
pub(super) enum Backend {
    X11(Option<Box<X11Keyboard>>),
    Wayland(Option<Compositor>),
}

impl Backend {
    /// Returns the back ends to try, in order, and adds to `causes` why any other is left out. X11 comes first, because
    /// only there is the position of every key known.
    pub fn candidates(causes: &mut Vec<String>) -> Vec<Self> {
        let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty());
        let mut candidates = Vec::new();
        if let Some(name) = variable("WAYLAND_DISPLAY") {
            match Compositor::connect(&name) {
                Ok(compositor) => candidates.push(Self::Wayland(Some(compositor))),
                // A socket that was handed down is for miniquad's connection alone.
                Err(_) if variable("WAYLAND_SOCKET").is_some() => {
                    candidates.push(Self::Wayland(None))
                }
                Err(cause) => causes.push(format!("WAYLAND_DISPLAY is {name:?}: {cause}")),
            }
        }
        if let Some(name) = variable("DISPLAY") {
            match X11Keyboard::connect() {
                Ok(keyboard) => candidates.insert(0, Self::X11(Some(Box::new(keyboard)))),
                Err(cause) => {
                    causes.push(format!("DISPLAY is {name:?}: {cause}"));
                    // Xlib knows more ways to connect, so it gets a try when all else has failed.
                    candidates.push(Self::X11(None));
                }
            }
        }
        if candidates.is_empty() && causes.is_empty() {
            causes.push("neither DISPLAY nor WAYLAND_DISPLAY is set".to_owned());
        }
        candidates
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::X11(_) => "the X11 server",
            Self::Wayland(_) => "the Wayland compositor",
        }
    }

    pub fn configure(&self, platform: &mut Platform) {
        match self {
            Self::X11(_) => platform.linux_backend = LinuxBackend::X11Only,
            Self::Wayland(_) => {
                platform.linux_backend = LinuxBackend::WaylandOnly;
                // With vsync, swapping buffers blocks for as long as the window is hidden, and the game with it. A
                // compositor never tears, so the frame limiter can set the pace.
                platform.swap_interval = Some(0);
            }
        }
    }

    /// The rate to limit frames to, where vsync is off.
    pub fn frame_rate(&self) -> Option<f64> {
        match self {
            Self::X11(_) => None,
            Self::Wayland(compositor) => {
                Some(compositor.as_ref().and_then(Compositor::refresh_rate).unwrap_or(60.0))
            }
        }
    }

    /// What miniquad reports for a notch of the wheel, to the right and down.
    pub fn wheel_notch(&self) -> Vec2 {
        match self {
            Self::X11(_) => Vec2::NEG_ONE,
            Self::Wayland(_) => Vec2::new(15.0, -15.0),
        }
    }

    /// Returns the keyboard of the window that miniquad has just opened.
    pub fn into_keyboard(self) -> Box<dyn Keyboard> {
        let cause = match self {
            Self::Wayland(Some(compositor)) => return Box::new(WaylandKeyboard::new(compositor)),
            Self::X11(Some(keyboard)) => match keyboard.listen() {
                Ok(()) => return keyboard,
                Err(cause) => cause.to_string(),
            },
            Self::X11(None) | Self::Wayland(None) => {
                "the display refused a second connection".to_owned()
            }
        };
        log::warn!("keys follow the layout, since their positions cannot be read: {cause}");
        Box::new(PlainKeyboard)
    }
}
