//! The state of the physical controls, and its translation through [`Bindings`] into actions, axes and events.

use glam::Vec2;

use super::bindings::{Binding, Bindings, Control, Effect};
use super::buttons::{Button, Key, MouseButton, Stick};
use super::devices::InputEvent;
use super::{Action, Input, Origin};

/// New values for some bindings, each with its index.
type Values = smallvec::SmallVec<[(usize, f32); 8]>;

#[derive(Default)]
pub(crate) struct Mapper {
    bindings: Bindings,
    /// One for each binding.
    states: Vec<State>,
    /// The buttons that are down, each with its gamepad, or 0.
    down: Vec<(usize, Button)>,
    /// The buttons among `down` whose press was consumed, so that their repeats feed nothing.
    consumed: Vec<(usize, Button)>,
    /// Each gamepad's left and right stick, before the dead zone.
    sticks: Vec<(usize, [Vec2; 2])>,
    /// The part of a notch that the wheel has turned since it last counted as a button.
    wheel_rest: f32,
}

#[derive(Clone, Copy, Default)]
struct State {
    /// The control's latest value: 0 or 1 for a button, and the deflection for a stick.
    value: f32,
    /// Whether the value is left out of the action or axis, because the game went back to a time before it was fed.
    is_suspended: bool,
}

/// Whether a control's value can be part of what put `action` in its state.
fn agrees(effect: Effect, value: f32, action: &Action) -> bool {
    match effect {
        _ if value == 0.0 => true,
        Effect::Hold => action.held,
        Effect::Negative => action.axis < 0.0,
        Effect::Positive => action.axis > 0.0,
        Effect::Analog => action.axis * value > 0.0,
    }
}

/// As a modifier, a key on the right counts as the one on the left.
fn as_modifier(button: Button) -> Button {
    match button {
        Button::Key(Key::RightShift) => Key::LeftShift.into(),
        Button::Key(Key::RightControl) => Key::LeftControl.into(),
        Button::Key(Key::RightAlt) => Key::LeftAlt.into(),
        other => other,
    }
}

/// The keyboard and mouse reach every player's bindings. A gamepad's control reaches only those of player `pad`.
fn reaches(control: Control, pad: usize, binding: &Binding) -> bool {
    binding.player == pad || matches!(control, Control::Button(Button::Key(_) | Button::Mouse(_)))
}

impl Mapper {
    pub fn bindings(&self) -> &Bindings {
        &self.bindings
    }

    /// Puts other bindings in force. What the old ones held is released.
    pub fn adopt(&mut self, bindings: &Bindings, input: &mut Input) {
        self.bindings.dead_zone = bindings.dead_zone;
        if self.bindings.list == bindings.list {
            return;
        }
        self.release_bindings(input);
        self.bindings.list.clone_from(&bindings.list);
        self.states = vec![State::default(); bindings.list.len()];
        self.declare(input);
    }

    /// Registers every bound name with `input`, so that reading any other name can be reported as a likely typo.
    pub fn declare(&self, input: &mut Input) {
        for Binding { player, name, .. } in &self.bindings.list {
            input.player_mut(*player).declare(name);
            input.watch_for_unknown_names();
        }
    }

    /// Handles a button going down, or repeating. Unless `is_bound`, it is only an event.
    pub fn press(&mut self, button: Button, pad: usize, is_bound: bool, input: &mut Input) {
        let is_repeat = self.down.contains(&(pad, button));
        if !is_repeat {
            self.down.push((pad, button));
            input.player_mut(pad).push_event(InputEvent::Down(button));
        }
        let control = Control::Button(button);
        let is_bound = is_bound && !self.consumed.contains(&(pad, button));
        let listens = |it: &Binding| is_bound && it.control == control && reaches(control, pad, it);
        let mut values = Values::new();
        for (index, binding) in self.bindings.list.iter().enumerate().filter(|it| listens(it.1)) {
            let is_rival = |it: &Binding| {
                listens(it)
                    && it.player == binding.player
                    && it.modifiers.len() > binding.modifiers.len()
            };
            let mut rivals = self.bindings.list.iter().filter(|it| is_rival(it)).peekable();
            let is_contested = rivals.peek().is_some() || !binding.modifiers.is_empty();
            // A repeat does not decide again which chord it is.
            let value = if is_repeat && is_contested {
                self.states[index].value
            } else {
                f32::from(self.has_modifiers(binding) && !rivals.any(|it| self.has_modifiers(it)))
            };
            values.push((index, value));
        }
        self.set_all(&values, input);
    }

    pub fn release(&mut self, button: Button, pad: usize, input: &mut Input) {
        self.consumed.retain(|&it| it != (pad, button));
        if let Some(at) = self.down.iter().position(|&it| it == (pad, button)) {
            self.down.remove(at);
            input.player_mut(pad).push_event(InputEvent::Up(button));
        }
        let mut values = self.listeners(Control::Button(button), pad, 0.0);
        for (index, binding) in self.bindings.list.iter().enumerate() {
            if self.states[index].value != 0.0 && !self.has_modifiers(binding) {
                values.push((index, 0.0));
            }
        }
        self.set_all(&values, input);
    }

    /// Takes back what an event of this frame has fed to the bindings.
    pub fn consume(&mut self, event: InputEvent, pad: usize, input: &mut Input) {
        let control = match event {
            InputEvent::Down(button) => {
                self.consumed.extend(self.down.iter().find(|&&it| it == (pad, button)));
                Control::Button(button)
            }
            InputEvent::Stick(stick, _) => Control::Stick(stick),
            _ => return,
        };
        for (index, value) in self.listeners(control, pad, 0.0) {
            self.set(index, value, input);
            let Binding { player, ref name, .. } = self.bindings.list[index];
            let mut player = input.player_mut(player);
            let action = player.action(name);
            if action.frame.pressed && !action.held {
                action.frame = Default::default();
            }
        }
    }

    /// Takes back what the controls that are held have fed to the bindings.
    pub fn consume_held(&mut self, input: &mut Input) {
        self.consumed.clone_from(&self.down);
        self.release_bindings(input);
    }

    fn release_bindings(&mut self, input: &mut Input) {
        for index in 0..self.states.len() {
            if self.states[index].value != 0.0 {
                self.set(index, 0.0, input);
            }
        }
    }

    fn has_modifiers(&self, binding: &Binding) -> bool {
        binding.modifiers.iter().all(|&wanted| {
            self.down.iter().any(|&(pad, down)| {
                as_modifier(down) == as_modifier(wanted)
                    && reaches(Control::Button(down), pad, binding)
            })
        })
    }

    /// Handles the wheel. Each whole notch up or down is also a tap of a button.
    pub fn scroll(&mut self, notches: Vec2, is_bound: bool, input: &mut Input) {
        if !notches.is_finite() {
            return;
        }
        input.player_mut(0).push_event(InputEvent::Wheel(notches));
        let turned = self.wheel_rest + notches.y;
        self.wheel_rest = turned.fract();
        if turned.abs() >= 1.0 {
            let button = if turned < 0.0 { MouseButton::WheelUp } else { MouseButton::WheelDown };
            self.press(button.into(), 0, is_bound, input);
            self.release(button.into(), 0, input);
        }
    }

    pub fn move_stick(&mut self, stick: Stick, pad: usize, value: f32, input: &mut Input) {
        const STICKS: [[Stick; 2]; 2] =
            [[Stick::LeftX, Stick::LeftY], [Stick::RightX, Stick::RightY]];
        let value = if value.is_nan() { 0.0 } else { value };
        let at = self.sticks.iter().position(|it| it.0 == pad).unwrap_or_else(|| {
            self.sticks.push((pad, [Vec2::ZERO; 2]));
            self.sticks.len() - 1
        });
        let (side, axis) = (stick as usize / 2, stick as usize % 2);
        let raw = &mut self.sticks[at].1[side];
        raw[axis] = value.clamp(-1.0, 1.0);
        let Some(dead_zone) = self.bindings.dead_zone() else {
            return self.set_stick(stick, pad, value, input);
        };
        // A scaled radial dead zone, which keeps the direction and rises from 0 without a jump.
        let length = (raw.length() - dead_zone).max(0.0) / (1.0 - dead_zone);
        let scaled = raw.normalize_or_zero() * length;
        self.set_stick(STICKS[side][0], pad, scaled.x, input);
        self.set_stick(STICKS[side][1], pad, scaled.y, input);
    }

    fn set_stick(&mut self, stick: Stick, pad: usize, value: f32, input: &mut Input) {
        input.player_mut(pad).push_event(InputEvent::Stick(stick, value.clamp(-1.0, 1.0)));
        self.set_all(&self.listeners(Control::Stick(stick), pad, value), input);
    }

    /// The index of each binding of a control, paired with `value`.
    fn listeners(&self, control: Control, pad: usize, value: f32) -> Values {
        let mut values = Values::new();
        for (index, binding) in self.bindings.list.iter().enumerate() {
            if binding.control == control && reaches(control, pad, binding) {
                values.push((index, value));
            }
        }
        values
    }

    /// Gives some bindings new values at once, and recomputes their actions and axes.
    fn set_all(&mut self, values: &[(usize, f32)], input: &mut Input) {
        for &(index, value) in values {
            self.prepare_restored(index, value, input);
        }
        for &(index, value) in values {
            self.states[index] = State { value, is_suspended: false };
        }
        for &(index, value) in values {
            self.set(index, value, input);
        }
    }

    fn set(&mut self, index: usize, value: f32, input: &mut Input) {
        self.states[index].value = value;
        let Binding { player, ref name, effect, .. } = self.bindings.list[index];
        let mut feed = input.player_mut(player);
        match effect {
            Effect::Hold if self.is_held(player, name) => feed.press(name),
            Effect::Hold => feed.release(name),
            _ => feed.set_axis(name, self.axis_value(player, name)),
        }
    }

    /// Prepares for feeding `value` to a binding, if the state of its action came from a snapshot or a save.
    fn prepare_restored(&mut self, index: usize, value: f32, input: &mut Input) {
        let Binding { player, ref name, effect, .. } = self.bindings.list[index];
        let Some(action) = input.action_of(player, name) else { return };
        if action.origin == Origin::Fed {
            return;
        }
        // Controls that went down in the abandoned future must not change this one.
        for (peer, state) in self.bindings.list.iter().zip(&mut self.states) {
            if peer.feeds(player, name) {
                state.is_suspended = !agrees(peer.effect, state.value, action);
            }
        }
        // The button that held the action has come up since, so this press is a new one.
        if effect == Effect::Hold && value > 0.0 && !self.is_held(player, name) {
            input.player_mut(player).release(name);
        }
    }

    /// The sum of the controls that have this effect on one name, within -1 and 1.
    fn total(&self, player: usize, name: &str, effect: Effect) -> f32 {
        let mut sum = 0.0;
        for (binding, state) in self.bindings.list.iter().zip(&self.states) {
            if binding.feeds(player, name) && binding.effect == effect && !state.is_suspended {
                sum += state.value;
            }
        }
        f32::clamp(sum, -1.0, 1.0)
    }

    /// Several controls may feed one name, so an action stays held until all of its buttons are up.
    fn is_held(&self, player: usize, name: &str) -> bool {
        self.total(player, name, Effect::Hold) > 0.0
    }

    fn axis_value(&self, player: usize, name: &str) -> f32 {
        let total = |effect| self.total(player, name, effect);
        let sum = total(Effect::Positive) - total(Effect::Negative) + total(Effect::Analog);
        // Adding zero turns a negative zero into a positive one.
        sum.clamp(-1.0, 1.0) + 0.0
    }

    /// Implements `Game::resync_input`.
    pub fn resync(&mut self, input: &mut Input) {
        for (index, &Binding { player, ref name, .. }) in self.bindings.list.iter().enumerate() {
            // A snapshot of a game with other bindings lacks the name.
            let is_fed = input.action_of(player, name).is_some_and(|a| a.origin == Origin::Fed);
            if is_fed && !self.states[index].is_suspended {
                continue;
            }
            for (peer, state) in self.bindings.list.iter().zip(&mut self.states) {
                state.is_suspended &= !peer.feeds(player, name);
            }
            let (held, axis) = (self.is_held(player, name), self.axis_value(player, name));
            input.player_mut(player).action(name).resync(held, axis);
        }
        input.release_loaded();
    }

    /// Lets every button up and centres every stick, and releases all actions.
    pub fn release_all(&mut self, input: &mut Input) {
        self.states.fill(State::default());
        self.consumed.clear();
        for (pad, button) in self.down.drain(..) {
            input.player_mut(pad).push_event(InputEvent::Up(button));
        }
        for (pad, _) in self.sticks.drain(..) {
            for stick in [Stick::LeftX, Stick::LeftY, Stick::RightX, Stick::RightY] {
                input.player_mut(pad).push_event(InputEvent::Stick(stick, 0.0));
            }
        }
        input.release_all();
    }
}
