//! Making the window follow what the game has asked for.

use miniquad::conf::Icon;
use miniquad::{CursorIcon, window};

use super::game_loop::GameLoop;
use super::settings::{Cursor, WindowSettings};
#[cfg(target_family = "wasm")]
use crate::page::Page;
use crate::{Image, Vec2};

/// The state that the window has been given.
pub(super) struct Controls {
    settings: WindowSettings,
    /// The size for settings that have none, in logical pixels.
    default_size: Vec2,
    cursor: Cursor,
    pub takes_text: bool,
}

/// The size for some settings. It is never so small that the player could not find the window.
pub(super) fn size_of(settings: WindowSettings, default: Vec2) -> Vec2 {
    settings.size.map_or(default, |size| size.map(|side| side.clamp(64, 16_384) as f32).into())
}

/// Sets the window's size in logical pixels. In a browser the page decides.
pub(super) fn resize(size: Vec2) {
    if !cfg!(target_family = "wasm") {
        // X11 and Windows take the size in physical pixels.
        let size = size * if cfg!(target_os = "macos") { 1.0 } else { window::dpi_scale() };
        window::set_window_size(size.x as u32, size.y as u32);
    }
}

impl Controls {
    /// `settings` are those that the window has opened with.
    pub fn new(settings: WindowSettings, default_size: Vec2) -> Self {
        Self { settings, default_size, cursor: Cursor::Arrow, takes_text: false }
    }

    pub fn update(&mut self, game_loop: &mut GameLoop) {
        #[cfg(target_family = "wasm")]
        if self.settings.fullscreen && Page::get().is_some_and(|page| !page.is_fullscreen()) {
            self.settings.fullscreen = false;
            if let Some(settings) = game_loop.game.world_mut().try_resource_mut::<WindowSettings>()
            {
                settings.fullscreen = false;
            }
        }
        if let Some(&new) = game_loop.game.world().try_resource::<WindowSettings>()
            && !game_loop.tools.is_in_the_past()
        {
            let old = std::mem::replace(&mut self.settings, new);
            if new.fullscreen != old.fullscreen {
                set_fullscreen(new.fullscreen);
            }
            if new != old && !new.fullscreen {
                resize(size_of(new, self.default_size));
            }
        }
        if *game_loop.cursor() != self.cursor {
            self.cursor = game_loop.cursor().clone();
            window::set_mouse_cursor(match self.cursor {
                Cursor::Hand => CursorIcon::Pointer,
                Cursor::Text => CursorIcon::Text,
                Cursor::Crosshair => CursorIcon::Crosshair,
                _ => CursorIcon::Default,
            });
            window::show_mouse(!matches!(self.cursor, Cursor::Hidden | Cursor::Sprite(_)));
        }
        if game_loop.takes_text != self.takes_text {
            self.takes_text = game_loop.takes_text;
            #[cfg(target_family = "wasm")]
            Page::get().inspect(|page| page.set_text_entry(self.takes_text));
            if cfg!(windows) {
                window::set_ime_enabled(self.takes_text);
            }
        }
    }
}

fn set_fullscreen(is_on: bool) {
    #[cfg(target_family = "wasm")]
    if let Some(page) = Page::get() {
        return page.set_fullscreen(is_on);
    }
    window::set_fullscreen(is_on);
}

/// Scales an image to an icon's three sizes.
pub(super) fn icon_of(image: Image) -> Option<Icon> {
    let scaled = |size, pixels: &[[u8; 4]]| Icon {
        small: resample(size, pixels),
        medium: resample(size, pixels),
        big: resample(size, pixels),
    };
    image.read(scaled).inspect_err(|error| log::error!("{error}")).ok()
}

/// Makes a square of `BYTES` with a box filter, which repeats pixels where it enlarges.
fn resample<const BYTES: usize>([width, height]: [u32; 2], pixels: &[[u8; 4]]) -> [u8; BYTES] {
    let side = (BYTES / 4).isqrt();
    let span = |at: usize, length: u32| {
        let start = at * length as usize / side;
        start..((at + 1) * length as usize / side).max(start + 1)
    };
    let mut square = [0; BYTES];
    for (at, pixel) in square.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        let (mut sums, mut count) = ([0_u64; 4], 0);
        for y in span(at / side, height) {
            for x in span(at % side, width) {
                // A colour counts as far as it is opaque.
                let [red, green, blue, alpha] = pixels[y * width as usize + x].map(u64::from);
                sums = std::array::from_fn(|it| sums[it] + [red, green, blue, 1][it] * alpha);
                count += 1;
            }
        }
        *pixel = std::array::from_fn(|it| {
            (sums[it] / if it < 3 { sums[3].max(1) } else { count }) as u8
        });
    }
    square
}
