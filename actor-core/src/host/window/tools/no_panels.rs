//! Stands in for `panels` in a build without the inspector.

use miniquad::{KeyCode, KeyMods, MouseButton, RenderingBackend};

use crate::Vec2;
use crate::host::window::game_loop::GameLoop;

#[derive(Default)]
pub(in crate::host::window) struct Panels {
    pub input: NoInput,
}

#[derive(Default)]
pub(in crate::host::window) struct NoInput;

impl Panels {
    pub fn run(&mut self, _: &mut GameLoop) {}

    pub fn paint(&mut self, _: &mut dyn RenderingBackend) {}
}

impl NoInput {
    pub fn move_pointer(&mut self, _: f32, _: f32) {}

    pub fn button(&mut self, _: MouseButton, _: f32, _: f32, _: bool) {}

    pub fn scroll(&mut self, _: Vec2) {}

    pub fn text(&mut self, _: char) {}

    pub fn key(&mut self, _: KeyCode, _: KeyMods, _: bool) {}
}
