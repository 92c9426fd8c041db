//! miniquad's event handler, which forwards input to the game loop, advances it and renders each frame.

use miniquad::{EventHandler, KeyCode, KeyMods, window};

use super::batcher::Batcher;
use super::game_loop::GameLoop;
use super::gpu::Gpu;
use crate::input::buttons::with_keys;
use crate::{Button, DrawList, Key, MouseButton, Vec2};

pub(super) struct Handler {
    /// This is dropped as soon as the window is to close, because some platforms then end the process without running
    /// destructors.
    game_loop: Option<GameLoop>,
    gpu: Gpu,
    batcher: Batcher,
    /// The buffer for a draw list that is interpolated or has overlays.
    scratch: DrawList,
    /// The time of the previous update, in seconds.
    last_update: Option<f64>,
}

impl Handler {
    pub fn new(game_loop: GameLoop) -> Self {
        Self {
            game_loop: Some(game_loop),
            gpu: Gpu::new(),
            batcher: Batcher::new(),
            scratch: DrawList::new(),
            last_update: None,
        }
    }

    fn press(&mut self, button: Option<impl Into<Button>>, is_repeat: bool) {
        if let Some((game_loop, button)) = self.game_loop.as_mut().zip(button) {
            game_loop.press(button.into(), is_repeat);
        }
    }

    fn release(&mut self, button: Option<impl Into<Button>>) {
        if let Some((game_loop, button)) = self.game_loop.as_mut().zip(button) {
            game_loop.game.button_up(button);
        }
    }
}

impl EventHandler for Handler {
    fn update(&mut self) {
        let Some(game_loop) = &mut self.game_loop else { return };
        let now = miniquad::date::now();
        let elapsed = now - self.last_update.unwrap_or(now);
        self.last_update = Some(now);
        game_loop.advance(elapsed, window::screen_size().into());
        if game_loop.game.has_quit() {
            self.game_loop = None;
            window::order_quit();
        }
    }

    fn draw(&mut self) {
        let Some(game_loop) = &mut self.game_loop else { return };
        let size = window::screen_size().into();
        let draw_list = game_loop.draw_list(size, &mut self.scratch);
        self.batcher.build(draw_list, size);
        self.gpu.render(&self.batcher, draw_list.camera().background);
        game_loop.overlay.draw_calls = self.batcher.draw_calls();
    }

    fn key_down_event(&mut self, code: KeyCode, _: KeyMods, is_repeat: bool) {
        self.press(key(code), is_repeat);
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        self.release(key(code));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        if let Some(game_loop) = &mut self.game_loop {
            game_loop.pointer = Some(Vec2::new(x, y));
        }
    }

    fn mouse_button_down_event(&mut self, button: miniquad::MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
        self.press(mouse_button(button), false);
    }

    fn mouse_button_up_event(&mut self, button: miniquad::MouseButton, _: f32, _: f32) {
        self.release(mouse_button(button));
    }

    /// miniquad reports a loss of focus under this name.
    fn window_minimized_event(&mut self) {
        if let Some(game_loop) = &mut self.game_loop {
            game_loop.game.release_all();
        }
    }

    fn quit_requested_event(&mut self) {
        self.game_loop = None;
    }
}

/// Defines `key`, which maps each of miniquad's key codes to the [`Key`] of the same name.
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
