//! miniquad's event handler, which forwards input to the game loop, advances it and renders each frame.

use miniquad::{EventHandler, KeyCode, KeyMods, TouchPhase, window};

use super::batcher::Batcher;
use super::controls::Controls;
use super::frame_limiter::FrameLimiter;
use super::game_loop::GameLoop;
use super::gpu::Gpu;
use super::keyboard::{KeyEvent, Keyboard};
use super::typing;
use crate::{DrawList, Key, MouseButton, Rect, Vec2};

/// What the handler needs to know of its window.
pub(super) struct WindowContext {
    pub gpu: Gpu,
    pub keyboard: Box<dyn Keyboard>,
    pub limiter: FrameLimiter,
    pub controls: Controls,
    /// What miniquad reports for a notch of the wheel, to the right and down.
    pub wheel_notch: Vec2,
    /// Whether the window stays open until the game quits.
    pub confirms_close: bool,
}

pub(super) struct Handler {
    /// This is dropped as soon as the window is to close, because some platforms then end the process without running
    /// destructors.
    game_loop: Option<GameLoop>,
    window: WindowContext,
    batcher: Batcher,
    /// The key that has just gone down. If it has no modifier, the character that follows is its label.
    last_key: Option<Key>,
    is_modified: bool,
    /// The buffer for a draw list that is interpolated or has overlays.
    scratch: DrawList,
    /// The time of the previous update, in seconds.
    last_update: Option<f64>,
    panels: super::tools::panels::Panels,
}

/// Where the game's picture is in the window, in pixels.
fn game_area(game_loop: &GameLoop) -> Rect {
    game_loop
        .tools
        .game_area()
        .unwrap_or_else(|| Rect::new(Vec2::ZERO, window::screen_size().into()))
}

impl Handler {
    pub fn new(game_loop: GameLoop, window: WindowContext) -> Self {
        Self {
            game_loop: Some(game_loop),
            window,
            batcher: Batcher::new(),
            last_key: None,
            is_modified: false,
            scratch: DrawList::new(),
            last_update: None,
            panels: Default::default(),
        }
    }

    /// The game, unless the mouse is the inspector's.
    fn under_mouse(&mut self) -> Option<&mut GameLoop> {
        self.game_loop.as_mut().filter(|it| !it.tools.takes_mouse())
    }

    fn handle(&mut self, events: impl IntoIterator<Item = KeyEvent>) {
        for event in events {
            let Some(game_loop) = &mut self.game_loop else { return };
            if game_loop.tools.takes_key(&event) {
                continue;
            }
            match event {
                KeyEvent::Down { key, is_repeat } => {
                    self.last_key = Some(key);
                    game_loop.press(key.into(), is_repeat);
                }
                KeyEvent::Up(key) => game_loop.game.button_up(key),
                KeyEvent::Focus(true) => game_loop.regain_focus(),
                KeyEvent::Focus(false) => game_loop.lose_focus(game_area(game_loop).size()),
                KeyEvent::Typed(event) => game_loop.game.input_mut().push_event(event),
                KeyEvent::Label(key, character) => game_loop.set_label(key, character),
            }
        }
    }
}

impl EventHandler for Handler {
    fn update(&mut self) {
        self.window.limiter.wait();
        let events = self.window.keyboard.poll();
        self.handle(events);
        self.last_key = None;
        let Some(game_loop) = &mut self.game_loop else { return };
        let now = miniquad::date::now();
        let elapsed = now - self.last_update.unwrap_or(now);
        self.last_update = Some(now);
        game_loop.advance(elapsed, game_area(game_loop).size());
        self.panels.run(game_loop);
        self.window.controls.update(game_loop);
        if game_loop.game.has_quit() {
            self.game_loop = None;
            window::order_quit();
        }
    }

    fn draw(&mut self) {
        let Some(game_loop) = &mut self.game_loop else { return };
        let area = game_area(game_loop);
        let draw_list = game_loop.draw_list(area.size(), &mut self.scratch);
        self.batcher.build(draw_list, area.size());
        self.window.gpu.render(&self.batcher, draw_list.camera().background, area);
        self.panels.paint(self.window.gpu.backend());
        self.window.gpu.commit();
        game_loop.overlay.draw_calls = self.batcher.draw_calls();
    }

    fn key_down_event(&mut self, code: KeyCode, modifiers: KeyMods, is_repeat: bool) {
        self.panels.input.key(code, modifiers, true);
        for typed in typing::editing(code, modifiers, self.window.controls.takes_text) {
            let event = self.window.keyboard.typed(typed);
            self.handle(event);
        }
        self.last_key = None;
        self.is_modified = modifiers != KeyMods::default();
        let event = self.window.keyboard.key_down(code, is_repeat);
        self.handle(event);
    }

    fn key_up_event(&mut self, code: KeyCode, modifiers: KeyMods) {
        self.panels.input.key(code, modifiers, false);
        let event = self.window.keyboard.key_up(code);
        self.handle(event);
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, _: bool) {
        if typing::text(character, modifiers).is_some() && !character.is_control() {
            self.panels.input.text(character);
        }
        let events = self.window.keyboard.character(character);
        self.handle(events);
        // While text is entered, the character may have come from a dead key or an input method.
        let is_plain = !self.is_modified && !self.window.controls.takes_text;
        let label =
            self.last_key.take().filter(|_| is_plain).map(|key| KeyEvent::Label(key, character));
        let typed =
            typing::text(character, modifiers).and_then(|it| self.window.keyboard.typed(it));
        self.handle(label.into_iter().chain(typed));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.panels.input.move_pointer(x, y);
        if let Some(game_loop) = self.under_mouse() {
            let area = game_area(game_loop);
            game_loop.pointer.move_to(
                Vec2::new(x, y) - area.min,
                true,
                &mut game_loop.game,
                area.size(),
            );
        }
    }

    fn mouse_leave_event(&mut self) {
        if let Some(game_loop) = &mut self.game_loop {
            game_loop.pointer.is_mouse = false;
        }
    }

    fn mouse_button_down_event(&mut self, button: miniquad::MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
        self.panels.input.button(button, x, y, true);
        if let Some((game_loop, button)) = self.under_mouse().zip(mouse_button(button)) {
            game_loop.press(button.into(), false);
        }
    }

    fn mouse_button_up_event(&mut self, button: miniquad::MouseButton, x: f32, y: f32) {
        self.panels.input.button(button, x, y, false);
        if let Some((game_loop, button)) = self.game_loop.as_mut().zip(mouse_button(button)) {
            game_loop.game.button_up(button);
        }
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        let notches = Vec2::new(x, y) / self.window.wheel_notch + 0.0;
        self.panels.input.scroll(notches);
        if let Some(game_loop) = self.under_mouse() {
            game_loop.game.scroll(notches);
        }
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        let is_down = matches!(phase, TouchPhase::Started | TouchPhase::Moved);
        if let Some(game_loop) = &mut self.game_loop {
            let area = game_area(game_loop);
            let pixel = is_down.then_some(Vec2::new(x, y) - area.min);
            game_loop.pointer.touch(id, pixel, &mut game_loop.game, area.size());
        }
    }

    /// miniquad reports a loss of focus under this name.
    fn window_minimized_event(&mut self) {
        // It is also the one way in which the page can call the game as it closes.
        #[cfg(target_family = "wasm")]
        if crate::page::Page::get().is_some_and(|page| page.is_closing()) {
            return self.game_loop.iter_mut().for_each(|it| it.request_close(game_area(it).size()));
        }
        let event = self.window.keyboard.focus(false);
        self.handle(event);
    }

    fn window_restored_event(&mut self) {
        let event = self.window.keyboard.focus(true);
        self.handle(event);
    }

    fn quit_requested_event(&mut self) {
        let Some(game_loop) = &mut self.game_loop else { return };
        game_loop.request_close(game_area(game_loop).size());
        if self.window.confirms_close && !game_loop.game.has_quit() {
            window::cancel_quit();
        } else {
            self.game_loop = None;
        }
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
