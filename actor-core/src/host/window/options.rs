//! [`WindowOptions`]: the settings of the window host.

use crate::{FrameClock, Image, Key, Presenter};

/// How the window of [`Game::run_with`](crate::Game::run_with) behaves. It needs the feature `window`.
///
/// ```
/// # use actor_core::{FrameClock, WindowOptions};
/// let options = WindowOptions::new().title("Duel").clock(FrameClock::fixed(60));
/// ```
#[must_use]
pub struct WindowOptions {
    pub(super) title: Option<String>,
    pub(super) fullscreen: bool,
    pub(super) size: Option<[u32; 2]>,
    pub(super) is_resizable: bool,
    pub(super) icon: Option<Image>,
    pub(super) confirms_close: bool,
    pub(super) clock: FrameClock,
    pub(super) max_frame_rate: Option<u32>,
    pub(super) overlay_key: Option<Key>,
    #[cfg(feature = "inspector")]
    pub(super) inspector_key: Option<Key>,
    #[cfg(feature = "reload")]
    pub(super) code_reload: Option<crate::CodeReload>,
    pub(super) reloads: bool,
    pub(super) presenter: Option<Box<dyn Presenter>>,
}

impl WindowOptions {
    /// A window of the design size that can be resized, with the first level's name as its title and the
    /// default [`FrameClock`]. For a pixel-perfect game it is the largest multiple of that size within 1280 by 720.
    pub fn new() -> Self {
        let overlay_key = cfg!(debug_assertions).then_some(Key::F3);
        Self {
            title: None,
            fullscreen: false,
            size: None,
            is_resizable: true,
            icon: None,
            confirms_close: false,
            clock: FrameClock::default(),
            max_frame_rate: None,
            overlay_key,
            #[cfg(feature = "inspector")]
            inspector_key: Some(Key::F2),
            #[cfg(feature = "reload")]
            code_reload: None,
            reloads: true,
            presenter: None,
        }
    }

    /// Sets the title.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// Fills the screen. To change that during play, use [`WindowSettings`](crate::WindowSettings) instead.
    pub fn fullscreen(self, fullscreen: bool) -> Self {
        Self { fullscreen, ..self }
    }

    /// Sets the size that it opens with, in logical pixels. In a browser the page decides.
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { size: Some([width, height]), ..self }
    }

    /// Sets whether the player can resize it.
    pub fn resizable(self, is_resizable: bool) -> Self {
        Self { is_resizable, ..self }
    }

    /// Sets its icon, or that of the browser's tab. A square of 64 pixels is best.
    pub fn icon(self, image: Image) -> Self {
        Self { icon: Some(image), ..self }
    }

    /// With `true`, a [request to close](crate::Input::close_requested) leaves the window open until the game
    /// [quits](crate::World::quit), so that it can ask first. A browser asks in its own words.
    pub fn confirm_close(self, confirms_close: bool) -> Self {
        Self { confirms_close, ..self }
    }

    /// Sets how real time becomes steps.
    pub fn clock(self, clock: FrameClock) -> Self {
        Self { clock, ..self }
    }

    /// Sets the most frames that are drawn in a second, from 1 up. The default is the screen's own rate, or 360 where
    /// the driver does not wait for the screen. A browser sets its own pace, and ignores this.
    pub fn max_frame_rate(self, rate: u32) -> Self {
        Self { max_frame_rate: Some(rate.max(1)), ..self }
    }

    /// Sets the key that shows and hides the debug overlay. The default is F3 in a debug build, and none
    /// in a release build. While it shows, F5 freezes the game and F6 makes one step.
    pub fn overlay_key(self, key: Option<Key>) -> Self {
        Self { overlay_key: key, ..self }
    }

    /// Sets the key that opens and closes the inspector. The default is F2. With none, nothing is recorded for its
    /// timeline. It needs the feature `inspector`.
    #[cfg(feature = "inspector")]
    pub fn inspector_key(self, key: Option<Key>) -> Self {
        Self { inspector_key: key, ..self }
    }

    /// Has a debug build that `cargo run` started rebuild itself when a source file is saved, and play on in the new code.
    /// Any other build ignores this. It needs the feature `reload`.
    #[cfg(feature = "reload")]
    pub fn reload_code(self, reload: crate::CodeReload) -> Self {
        Self { code_reload: Some(reload), ..self }
    }

    /// Sets the view that draws over the world's own picture. A window has one.
    pub fn presenter(self, presenter: impl Presenter + 'static) -> Self {
        Self { presenter: Some(Box::new(presenter)), ..self }
    }

    /// Sets whether assets reload, and a level starts again, when their files change. The default is true. Turn it off
    /// while recording or in a session, since it changes the game from outside.
    pub fn reload_levels(self, reloads: bool) -> Self {
        Self { reloads, ..self }
    }
}

impl Default for WindowOptions {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for WindowOptions {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("WindowOptions")
            .field("title", &self.title)
            .field("clock", &self.clock)
            .finish_non_exhaustive()
    }
}
