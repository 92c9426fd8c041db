//! Turning a frame's input into changes of focus and of the widgets.

use serde::{Deserialize, Serialize};

use super::editing::edit;
use super::node::{Kind, Node};
use super::placement::Scene;
use crate::{Button, Input, InputEvent, Key, MouseButton, PadButton, Stick, Vec2};

/// The seconds before a direction that is held first repeats, and between repeats.
const REPEAT_DELAY: f32 = 0.4;
const REPEAT_INTERVAL: f32 = 0.09;
/// How far a stick must be pushed to count as a direction, and how far it must return to stop counting.
const STICK_ON: f32 = 0.6;
const STICK_OFF: f32 = 0.4;
/// The end of any text, for a caret.
const END: usize = u32::MAX as usize;

/// What a menu remembers between frames. The names are part of the save format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct State {
    pub focus: Option<usize>,
    /// The byte offset of the caret in a text field that has the focus.
    pub caret: usize,
    /// Whether the binding that has the focus is waiting for a button.
    pub is_listening: bool,
    pub press: Option<Press>,
    /// Where the pointer was, so that one which lies still does not take the focus.
    pub pointer: Option<Vec2>,
    /// The direction that is held, and the seconds until it repeats.
    held: Option<(Vec2, f32)>,
    /// The direction in which each axis of the left stick counts as pushed.
    stick: Vec2,
    is_shifted: bool,
}

/// What the pointer has gone down on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Press {
    /// A control or a list, at a y.
    Widget(usize, f32),
    /// A list that is being dragged.
    Contents(usize),
    ScrollBar(usize),
}

/// What the player has done, for the menu to pass on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Report {
    FocusMoved,
    /// A slider, by its index.
    Slid(usize),
    Used(usize),
    Cancelled,
}

impl State {
    pub fn set_focus(&mut self, focus: Option<usize>) {
        if self.focus != focus {
            self.focus = focus;
            self.caret = END;
            self.is_listening = false;
        }
    }

    /// Forgets what is held, since its release will not be seen.
    pub fn let_go(&mut self) {
        *self = Self { focus: self.focus, caret: self.caret, ..Self::default() };
    }
}

pub(super) struct Interaction<'a, 'b> {
    pub scene: Scene<'a, &'b mut Node>,
    pub state: &'a mut State,
    /// Whether keys and gamepads count.
    pub is_modal: bool,
    pub reports: Vec<Report>,
}

fn direction_of(button: Button) -> Option<Vec2> {
    match button {
        Button::Key(Key::Left) | Button::Pad(PadButton::Left) => Some(Vec2::NEG_X),
        Button::Key(Key::Right) | Button::Pad(PadButton::Right) => Some(Vec2::X),
        Button::Key(Key::Up) | Button::Pad(PadButton::Up) => Some(Vec2::NEG_Y),
        Button::Key(Key::Down) | Button::Pad(PadButton::Down) => Some(Vec2::Y),
        _ => None,
    }
}

impl Interaction<'_, '_> {
    /// The focus, if it is on something that can be used.
    fn focus(&self) -> Option<usize> {
        self.state.focus.filter(|&it| self.scene.can_focus(it))
    }

    /// Moves a focus that is missing, or is on something that can no longer have it. With nowhere to go it stays, so that
    /// a menu which is hidden for a while comes back as it was.
    pub fn repair_focus(&mut self) {
        let count = self.scene.len();
        self.state.focus.take_if(|it| *it >= count);
        if self.focus().is_none() {
            let next = self.scene.next_in_order(self.state.focus, false).or(self.state.focus);
            self.state.set_focus(next.filter(|_| self.is_modal));
            self.state.is_listening = false;
        }
        self.state.press.take_if(
            |(Press::Widget(it, _) | Press::Contents(it) | Press::ScrollBar(it))| *it >= count,
        );
    }

    /// `pointer` is where the pointer is now, and `events` are those of all the players who may use the menu.
    pub fn update(&mut self, pointer: Vec2, events: &[InputEvent], dt: f32) {
        if let Some(before) = self.state.pointer.replace(pointer).filter(|&it| it != pointer) {
            self.move_pointer(before, pointer);
        }
        if let Some((way, left)) = &mut self.state.held {
            *left -= dt;
            if *left <= 0.0 {
                *left = REPEAT_INTERVAL;
                let way = *way;
                self.step(way);
            }
        }
        for &event in events {
            match event {
                InputEvent::Down(button) if self.state.is_listening => self.listen(button),
                InputEvent::Down(Button::Mouse(MouseButton::Left)) => self.press(pointer),
                InputEvent::Up(Button::Mouse(MouseButton::Left)) => self.release(pointer),
                _ if self.state.is_listening => {}
                InputEvent::Wheel(notches) => self.turn_wheel(pointer, notches.y),
                _ if !self.is_modal => {}
                InputEvent::Down(button) => self.button_down(button),
                InputEvent::Up(Button::Key(Key::LeftShift | Key::RightShift)) => {
                    self.state.is_shifted = false
                }
                InputEvent::Up(button) => {
                    _ = self.state.held.take_if(|it| Some(it.0) == direction_of(button))
                }
                InputEvent::Stick(Stick::LeftX, value) => self.move_stick(0, value),
                InputEvent::Stick(Stick::LeftY, value) => self.move_stick(1, value),
                InputEvent::Text(_) | InputEvent::Edit(_) => self.type_in(event),
                _ => {}
            }
        }
    }

    pub fn is_editing(&self) -> bool {
        self.is_modal
            && self
                .focus()
                .is_some_and(|it| matches!(self.scene.node(it).kind, Kind::TextField { .. }))
    }

    fn button_down(&mut self, button: Button) {
        if let Some(way) = direction_of(button) {
            // In a text field, these keys move the caret.
            if !(self.is_editing() && way.y == 0.0 && matches!(button, Button::Key(_))) {
                self.hold(way);
            }
            return;
        }
        match button {
            Button::Key(Key::Space) if self.is_editing() => {}
            Button::Key(Key::Enter | Key::KpEnter | Key::Space) | Button::Pad(PadButton::South) => {
                if let Some(index) = self.focus() {
                    self.activate(index);
                }
            }
            Button::Key(Key::Escape) | Button::Pad(PadButton::East) => {
                self.reports.push(Report::Cancelled)
            }
            Button::Key(Key::Tab) => {
                self.move_focus(self.scene.next_in_order(self.state.focus, self.state.is_shifted))
            }
            Button::Key(Key::LeftShift | Key::RightShift) => self.state.is_shifted = true,
            _ => {}
        }
    }

    fn move_stick(&mut self, axis: usize, value: f32) {
        let pushed = self.state.stick[axis];
        if pushed != 0.0 && value * pushed < STICK_OFF {
            self.state.stick[axis] = 0.0;
            self.state.held.take_if(|it| it.0[axis] == pushed);
        }
        // A stick that is pushed on a slant counts along one axis only.
        if self.state.stick == Vec2::ZERO && value.abs() > STICK_ON {
            self.state.stick[axis] = value.signum();
            self.hold(self.state.stick);
        }
    }

    fn hold(&mut self, way: Vec2) {
        self.state.held = Some((way, REPEAT_DELAY));
        self.step(way);
    }

    fn step(&mut self, way: Vec2) {
        let Some(index) = self.focus() else { return };
        if let Kind::Slider { value, steps } = self.scene.node(index).kind
            && way.x != 0.0
        {
            self.slide(index, value + way.x / f32::from(steps.max(1)));
        } else if !self.scene.scroll_by(index, way.y * 2.0 * self.scene.em(index)) {
            self.move_focus(self.scene.next_toward(index, way));
        }
    }

    fn move_focus(&mut self, to: Option<usize>) {
        if let Some(index) = to.filter(|_| to != self.state.focus) {
            self.state.set_focus(to);
            self.scene.scroll_to(index);
            self.reports.push(Report::FocusMoved);
        }
    }

    fn activate(&mut self, index: usize) {
        match &mut self.scene.tree.nodes[index].kind {
            Kind::Toggle { is_on } => *is_on = !*is_on,
            Kind::Binding { .. } => {
                self.state.let_go();
                return self.state.is_listening = true;
            }
            Kind::Button | Kind::TextField { .. } => {}
            _ => return,
        }
        self.reports.push(Report::Used(index));
    }

    fn listen(&mut self, pressed: Button) {
        self.state.is_listening = false;
        if let Some(index) = self.state.focus.filter(|_| pressed != Key::Escape.into())
            && let Kind::Binding { button } = &mut self.scene.tree.nodes[index].kind
        {
            *button = pressed;
            self.reports.push(Report::Used(index));
        }
    }

    /// Sets a slider to the step that is nearest to `to`.
    fn slide(&mut self, index: usize, to: f32) {
        if let Kind::Slider { value, steps } = &mut self.scene.tree.nodes[index].kind {
            let steps = f32::from(*steps).max(1.0);
            let to = (to * steps).round().max(0.0).min(steps) / steps;
            if std::mem::replace(value, to) != to {
                self.reports.push(Report::Slid(index));
            }
        }
    }

    fn type_in(&mut self, event: InputEvent) {
        let Some(node) = self.focus().map(|it| &mut *self.scene.tree.nodes[it]) else { return };
        if let Kind::TextField { max_length, .. } = node.kind {
            let mut text = node.text.as_str().to_owned();
            edit(&mut text, &mut self.state.caret, max_length, event);
            node.text = text.into();
        }
    }

    fn control_at(&self, point: Vec2) -> Option<usize> {
        self.scene
            .hit(point, |it| self.scene.node(it).is_control())
            .filter(|&it| self.scene.can_focus(it))
    }

    fn list_at(&self, point: Vec2) -> Option<usize> {
        self.scene.hit(point, |it| self.scene.overflow(it) > 0.0)
    }

    fn turn_wheel(&mut self, pointer: Vec2, notches: f32) {
        let around_focus = self.state.focus.and_then(|it| self.scene.tree.list_around(it));
        if let Some(list) = self.list_at(pointer).or(around_focus) {
            self.scene.scroll_by(list, notches * 3.0 * self.scene.em(list));
        }
    }

    fn press(&mut self, pointer: Vec2) {
        let (control, list) = (self.control_at(pointer), self.list_at(pointer));
        let is_on_bar =
            |&list: &usize| self.scene.scroll_bar(list).is_some_and(|it| pointer.x >= it[0].min.x);
        self.state.press = match list.filter(is_on_bar) {
            Some(list) => Some(Press::ScrollBar(list)),
            None => control.or(list).map(|index| Press::Widget(index, pointer.y)),
        };
        if let Some(index) = control {
            self.state.set_focus(control);
            match self.scene.node(index).kind {
                Kind::TextField { .. } => {
                    self.state.caret = self.scene.stop_near(index, self.state.caret, pointer.x)
                }
                // A click on a slider's text leaves its value alone.
                Kind::Slider { .. }
                    if pointer.x < self.scene.track(index).min.x - self.scene.em(index) =>
                {
                    self.state.press = list.map(|list| Press::Widget(list, pointer.y));
                }
                _ => {}
            }
        }
        self.drag(pointer, pointer);
    }

    fn move_pointer(&mut self, before: Vec2, pointer: Vec2) {
        if self.state.press.is_some() {
            return self.drag(before, pointer);
        }
        // A pointer that strays does not interrupt typing or rebinding.
        let control = self.control_at(pointer);
        if control != self.state.focus
            && (control.is_some() || !self.is_modal)
            && !self.is_editing()
            && !self.state.is_listening
        {
            self.state.set_focus(control);
            self.reports.extend(control.map(|_| Report::FocusMoved));
        }
    }

    fn drag(&mut self, before: Vec2, pointer: Vec2) {
        match self.state.press {
            Some(Press::Widget(index, _))
                if matches!(self.scene.node(index).kind, Kind::Slider { .. }) =>
            {
                let track = self.scene.track(index);
                self.slide(index, (pointer.x - track.min.x) / track.size().x.max(1.0));
            }
            Some(Press::Widget(index, y)) if (pointer.y - y).abs() > self.scene.em(index) / 2.0 => {
                if let Some(list) =
                    self.scene.tree.list_around(index).filter(|&it| self.scene.overflow(it) > 0.0)
                {
                    self.state.press = Some(Press::Contents(list));
                    self.scene.scroll_by(list, y - pointer.y);
                }
            }
            Some(Press::Contents(list)) => _ = self.scene.scroll_by(list, before.y - pointer.y),
            Some(Press::ScrollBar(list)) => {
                let Some([trough, thumb]) = self.scene.scroll_bar(list) else { return };
                let travel = (trough.size().y - thumb.size().y).max(1.0);
                let share = (pointer.y - trough.min.y - thumb.size().y / 2.0) / travel;
                self.scene.set_scroll(list, share * self.scene.overflow(list));
            }
            _ => {}
        }
    }

    fn release(&mut self, pointer: Vec2) {
        if let Some(Press::Widget(index, _)) = self.state.press.take()
            && self.control_at(pointer) == Some(index)
            && !matches!(self.scene.node(index).kind, Kind::TextField { .. })
        {
            self.activate(index);
        }
    }
}

/// The events of one player, or those of the keyboard, the mouse and the first eight gamepads.
pub(super) fn events_of(input: &Input, player: Option<usize>) -> Vec<InputEvent> {
    let mut events = Vec::new();
    for number in player.map_or(0..=7, |it| it..=it) {
        events.extend_from_slice(input.player(number).events());
    }
    events
}
