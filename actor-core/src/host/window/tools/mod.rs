//! The window's side of the tools for development: the inspector, and reloading code. Without its feature, each has a stand-in
//! that does nothing.

#[cfg(feature = "reload")]
mod code;
#[cfg(feature = "inspector")]
mod egui_input;
#[cfg(feature = "inspector")]
mod egui_painter;
#[cfg(feature = "inspector")]
mod inspector;
#[cfg(not(feature = "reload"))]
mod no_code;
#[cfg(not(feature = "inspector"))]
mod no_inspector;
#[cfg_attr(not(feature = "inspector"), path = "no_panels.rs")]
pub(super) mod panels;

use super::options::WindowOptions;
use crate::Game;

pub(super) struct Tools {
    #[cfg(feature = "inspector")]
    inspector: Option<(crate::Key, crate::inspector::Inspector)>,
    #[cfg(feature = "reload")]
    code: Option<code::CodeReloader>,
}

impl Tools {
    #[cfg(not(any(feature = "inspector", feature = "reload")))]
    pub fn new(_: &mut Game, _: &WindowOptions) -> Self {
        Self {}
    }

    /// The game is recorded only if one of them is in use.
    #[cfg(any(feature = "inspector", feature = "reload"))]
    pub fn new(game: &mut Game, options: &WindowOptions) -> Self {
        use crate::timeline::{BUDGET, SharedTimeline};
        let mut shared = None;
        let mut timeline = |game: &mut Game| {
            shared.get_or_insert_with(|| SharedTimeline::attach(game, BUDGET)).clone()
        };
        Self {
            #[cfg(feature = "inspector")]
            inspector: options.inspector_key.map(|key| {
                (key, crate::inspector::Inspector::new(timeline(game), miniquad::date::now))
            }),
            #[cfg(feature = "reload")]
            code: options
                .code_reload
                .as_ref()
                .and_then(|it| code::CodeReloader::new(it, || timeline(game))),
        }
    }
}
