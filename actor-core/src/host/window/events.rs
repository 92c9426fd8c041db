//! miniquad's event handler, which forwards input to the game loop, advances it and renders each frame.

use miniquad::{EventHandler, KeyCode, KeyMods, TouchPhase, window};

use super::batcher::Batcher;
use super::frame_limiter::FrameLimiter;
use super::game_loop::GameLoop;
use super::gpu::Gpu;
use super::keyboard::{KeyEvent, Keyboard};
use crate::{Button, DrawList, MouseButton, Vec2};

pub(super) struct Handler {
    /// This is dropped as soon as the window is to close, because some platforms then end the process without running
    /// destructors.
    game_loop: Option<GameLoop>,
    gpu: Gpu,
    batcher: Batcher,
    keyboard: Box<dyn Keyboard>,
    /// The ids of the fingers on the screen. Together they are the left mouse button.
    touches: Vec<u64>,
    limiter: FrameLimiter,
    /// The buffer for a draw list that is interpolated or has overlays.
    scratch: DrawList,
    /// The time of the previous update, in seconds.
    last_update: Option<f64>,
}

impl Handler {
    pub fn new(
        game_loop: GameLoop,
        gpu: Gpu,
        keyboard: Box<dyn Keyboard>,
        limiter: FrameLimiter,
    ) -> Self {
        Self {
            game_loop: Some(game_loop),
            gpu,
            keyboard,
            touches: Vec::new(),
            limiter,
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

    fn handle(&mut self, events: impl IntoIterator<Item = KeyEvent>) {
        for event in events {
            let Some(game_loop) = &mut self.game_loop else { return };
            match event {
                KeyEvent::Down { key, is_repeat } => game_loop.press(key.into(), is_repeat),
                KeyEvent::Up(key) => game_loop.game.button_up(key),
                KeyEvent::Focus(true) => game_loop.regain_focus(),
                KeyEvent::Focus(false) => {
                    self.touches.clear();
                    game_loop.game.release_all();
                }
            }
        }
    }
}

impl EventHandler for Handler {
    fn update(&mut self) {
        self.limiter.wait();
        let events = self.keyboard.poll();
        self.handle(events);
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
        let event = self.keyboard.key_down(code, is_repeat);
        self.handle(event);
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        let event = self.keyboard.key_up(code);
        self.handle(event);
    }

    fn char_event(&mut self, character: char, _: KeyMods, _: bool) {
        let events = self.keyboard.character(character);
        self.handle(events);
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

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        match phase {
            TouchPhase::Started => {
                self.touches.push(id);
                self.mouse_button_down_event(miniquad::MouseButton::Left, x, y);
            }
            TouchPhase::Moved => self.mouse_motion_event(x, y),
            TouchPhase::Ended | TouchPhase::Cancelled => {
                self.touches.retain(|&other| other != id);
                if self.touches.is_empty() {
                    self.release(Some(MouseButton::Left));
                }
            }
        }
    }

    /// miniquad reports a loss of focus under this name.
    fn window_minimized_event(&mut self) {
        let event = self.keyboard.focus(false);
        self.handle(event);
    }

    fn window_restored_event(&mut self) {
        let event = self.keyboard.focus(true);
        self.handle(event);
    }

    fn quit_requested_event(&mut self) {
        self.game_loop = None;
    }
}

fn mouse_button(button: miniquad::MouseButton) -> Option<MouseButton> {
    match button {
        miniquad::MouseButton::Left => Some(MouseButton::Left),
        miniquad::MouseButton::Middle => Some(MouseButton::Middle),
        miniquad::MouseButton::Right => Some(MouseButton::Right),
        miniquad::MouseButton::Unknown => None,
    }
}
