//! Stands in for `inspector` in a build without the feature.

use super::Tools;
use crate::host::window::keyboard::KeyEvent;
use crate::{DrawList, Error, FramePhase, Game, Key, Rect};

impl Tools {
    pub fn inspector_key(&self) -> Option<Key> {
        None
    }

    pub fn toggle_inspector(&mut self) {}

    pub fn is_inspecting(&self) -> bool {
        false
    }

    pub fn is_in_the_past(&self) -> bool {
        false
    }

    pub fn takes_key(&self, _: &KeyEvent) -> bool {
        false
    }

    pub fn takes_mouse(&self) -> bool {
        false
    }

    pub fn game_area(&self) -> Option<Rect> {
        None
    }

    pub fn paused_mut(&mut self) -> Option<&mut Option<usize>> {
        None
    }

    pub fn speed(&self) -> f64 {
        1.0
    }

    pub fn step(&mut self, game: &mut Game, live: impl FnOnce(&mut Game)) {
        live(game);
    }

    pub fn add_phases(&mut self, _: &[(FramePhase, f64)]) {}

    pub fn draw_world(&self, _: &mut Game, _: &mut DrawList) -> Option<Result<(), Error>> {
        None
    }
}
