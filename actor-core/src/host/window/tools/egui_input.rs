//! miniquad's events as egui takes them.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput};
use miniquad::{KeyCode, KeyMods, MouseButton, window};

use crate::Vec2;

#[derive(Default)]
pub(in crate::host::window) struct EguiInput {
    events: Vec<Event>,
    modifiers: Modifiers,
}

fn point(x: f32, y: f32) -> Pos2 {
    Pos2::new(x, y) / window::dpi_scale()
}

impl EguiInput {
    pub fn move_pointer(&mut self, x: f32, y: f32) {
        self.events.push(Event::PointerMoved(point(x, y)));
    }

    pub fn button(&mut self, button: MouseButton, x: f32, y: f32, pressed: bool) {
        let button = match button {
            MouseButton::Left => PointerButton::Primary,
            MouseButton::Right => PointerButton::Secondary,
            _ => PointerButton::Middle,
        };
        self.events.push(Event::PointerButton {
            pos: point(x, y),
            button,
            pressed,
            modifiers: self.modifiers,
        });
    }

    /// Right and down are positive.
    pub fn scroll(&mut self, notches: Vec2) {
        self.events.push(Event::MouseWheel {
            unit: egui::MouseWheelUnit::Line,
            delta: -egui::vec2(notches.x, notches.y),
            phase: egui::TouchPhase::Move,
            source: egui::MouseWheelSource::Unknown,
            modifiers: self.modifiers,
        });
    }

    pub fn text(&mut self, character: char) {
        self.events.push(Event::Text(character.into()));
    }

    pub fn key(
        &mut self,
        code: KeyCode,
        KeyMods { shift, ctrl, alt, logo }: KeyMods,
        pressed: bool,
    ) {
        let mac_cmd = logo && cfg!(target_os = "macos");
        let modifiers = Modifiers {
            alt,
            ctrl,
            shift,
            mac_cmd,
            command: mac_cmd || ctrl && !cfg!(target_os = "macos"),
        };
        // A modifier's own event has the state from before it, so it is not kept for the clicks that follow.
        let key = match code {
            KeyCode::C if modifiers.command && pressed => return self.events.push(Event::Copy),
            KeyCode::X if modifiers.command && pressed => return self.events.push(Event::Cut),
            KeyCode::V if modifiers.command && pressed => {
                return self.events.extend(window::clipboard_get().map(Event::Paste));
            }
            KeyCode::LeftShift | KeyCode::RightShift => {
                self.modifiers.shift = pressed;
                return self.events.push(Event::ModifiersChanged(self.modifiers));
            }
            KeyCode::KpEnter => Some(Key::Enter),
            _ => Key::from_name(&format!("{code:?}")),
        };
        self.events.extend(key.map(|key| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        }));
    }

    /// The input of one frame.
    pub fn take(&mut self) -> RawInput {
        // A slider misses a click that begins and ends in one frame, so what follows a press waits for the next.
        let is_press = |event: &Event| matches!(event, Event::PointerButton { pressed: true, .. });
        let due = self.events.iter().position(is_press).map_or(self.events.len(), |at| at + 1);
        let (width, height) = window::screen_size();
        let mut input = RawInput {
            screen_rect: Some(egui::Rect::from_min_max(Pos2::ZERO, point(width, height))),
            max_texture_side: Some(2048),
            time: Some(miniquad::date::now()),
            events: self.events.drain(..due).collect(),
            ..RawInput::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
            Some(window::dpi_scale());
        input
    }
}
