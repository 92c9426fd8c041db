//! [`Bindings`]: the mapping from physical buttons and sticks to named actions and axes.

use super::buttons::{Button, Stick};
use super::{Action, Input, Origin};

/// Says which buttons feed which actions and axes. A name may have several bindings, and so may a
/// button.
///
/// ```
/// # use actor_core::prelude::*;
/// let bindings = Bindings::new()
///     .action("fire", Key::Space)
///     .action("fire", MouseButton::Left)
///     .axis("move", Key::A, Key::D)
///     .player(1)
///     .axis("move", Key::Left, Key::Right);
///
/// let mut game = Game::builder().bindings(bindings).build(Level::new("duel"))?;
/// game.button_down(Key::Left);
/// assert_eq!(game.world().input().player(1).axis("move"), -1.0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Bindings {
    list: Vec<Binding>,
    /// The player that new bindings are added for.
    player: usize,
}

/// A link from one control to one player's action or axis, with the control's current state.
#[derive(Clone, Debug)]
struct Binding {
    player: usize,
    name: String,
    control: Control,
    effect: Effect,
    /// The control's latest value: 0 or 1 for a button, and the deflection for a stick.
    value: f32,
    /// Whether the value is left out of the action or axis, because the game went back to a time before it was fed.
    is_suspended: bool,
}

impl Binding {
    fn feeds(&self, player: usize, name: &str) -> bool {
        self.player == player && self.name == name
    }

    /// Whether the control's value can be part of what put `action` in its state.
    fn agrees_with(&self, action: &Action) -> bool {
        match self.effect {
            _ if self.value == 0.0 => true,
            Effect::Hold => action.held,
            Effect::Negative => action.axis < 0.0,
            Effect::Positive => action.axis > 0.0,
            Effect::Analog => action.axis * self.value > 0.0,
        }
    }
}

/// A physical source of input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Control {
    Button(Button),
    Stick(Stick),
}

/// How a control contributes to the action or axis that it is bound to.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Effect {
    /// The button holds an action down.
    Hold,
    /// The button pushes an axis toward -1.
    Negative,
    /// The button pushes an axis toward 1.
    Positive,
    /// The stick's value is added to an axis.
    Analog,
}

impl Bindings {
    /// No bindings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Holds `action` while `button` is down.
    pub fn action(self, action: &str, button: impl Into<Button>) -> Self {
        self.bind(action, Control::Button(button.into()), Effect::Hold)
    }

    /// Sets `axis` to -1 while `negative` is down, 1 while `positive` is, and 0 for both or neither.
    pub fn axis(
        self,
        axis: &str,
        negative: impl Into<Button>,
        positive: impl Into<Button>,
    ) -> Self {
        let half = self.bind(axis, Control::Button(negative.into()), Effect::Negative);
        half.bind(axis, Control::Button(positive.into()), Effect::Positive)
    }

    /// Sets `axis` from a gamepad's stick. It adds to any buttons on that axis, within -1 and 1.
    pub fn stick(self, axis: &str, stick: Stick) -> Self {
        self.bind(axis, Control::Stick(stick), Effect::Analog)
    }

    /// Gives the bindings that follow to another player. Until then they are player 0's.
    pub fn player(self, number: usize) -> Self {
        Self { player: number, ..self }
    }

    fn bind(mut self, name: &str, control: Control, effect: Effect) -> Self {
        let (player, name) = (self.player, name.to_owned());
        self.list.push(Binding { player, name, control, effect, value: 0.0, is_suspended: false });
        self
    }

    /// Registers every bound name with `input`, so that reading any other name can be reported as a likely typo.
    pub(crate) fn declare(&self, input: &mut Input) {
        for Binding { player, name, .. } in &self.list {
            input.player_mut(*player).declare(name);
            input.watch_for_unknown_names();
        }
    }

    /// Yields the name of each binding, and whether it is an axis.
    #[cfg(feature = "rollback")]
    pub(crate) fn names(&self) -> impl Iterator<Item = (&str, bool)> {
        self.list.iter().map(|binding| (&*binding.name, binding.effect != Effect::Hold))
    }

    /// Records a control's new value, and recomputes every action and axis that it is bound to.
    ///
    /// The keyboard and mouse reach every player's bindings. A gamepad's control reaches only those of player `pad`.
    pub(crate) fn feed(&mut self, control: Control, pad: usize, value: f32, input: &mut Input) {
        let is_shared = matches!(control, Control::Button(Button::Key(_) | Button::Mouse(_)));
        let listens =
            |binding: &Binding| binding.control == control && (is_shared || binding.player == pad);
        for index in 0..self.list.len() {
            if listens(&self.list[index]) {
                self.prepare_restored(index, value, input);
            }
        }
        for binding in self.list.iter_mut().filter(|binding| listens(binding)) {
            binding.value = if value.is_nan() { 0.0 } else { value };
            binding.is_suspended = false;
        }
        for Binding { player, name, effect, .. } in self.list.iter().filter(|b| listens(b)) {
            let mut feed = input.player_mut(*player);
            match effect {
                Effect::Hold if self.is_held(*player, name) => feed.press(name),
                Effect::Hold => feed.release(name),
                _ => feed.set_axis(name, self.axis_value(*player, name)),
            }
        }
    }

    /// Prepares for feeding `value` to a binding, if the state of its action came from a snapshot or a save.
    fn prepare_restored(&mut self, index: usize, value: f32, input: &mut Input) {
        let Binding { player, ref name, effect, .. } = self.list[index];
        let Some(action) = input.action_of(player, name) else { return };
        if action.origin == Origin::Fed {
            return;
        }
        let name = action.name.clone();
        // Controls that went down in the abandoned future must not change this one.
        for peer in self.list.iter_mut().filter(|peer| peer.feeds(player, &name)) {
            peer.is_suspended = !peer.agrees_with(action);
        }
        // The button that held the action has come up since, so this press is a new one.
        if effect == Effect::Hold && value > 0.0 && !self.is_held(player, &name) {
            input.player_mut(player).release(&name);
        }
    }

    /// The sum of the controls that have this effect on one name, within -1 and 1.
    fn total(&self, player: usize, name: &str, effect: Effect) -> f32 {
        let counts = |b: &&Binding| b.feeds(player, name) && b.effect == effect && !b.is_suspended;
        self.list.iter().filter(counts).map(|binding| binding.value).sum::<f32>().clamp(-1.0, 1.0)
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
    pub(crate) fn resync(&mut self, input: &mut Input) {
        for index in 0..self.list.len() {
            let Binding { player, ref name, is_suspended, .. } = self.list[index];
            // A snapshot of a game with other bindings lacks the name.
            let is_fed = input.action_of(player, name).is_some_and(|a| a.origin == Origin::Fed);
            if is_fed && !is_suspended {
                continue;
            }
            let name = name.clone();
            for peer in self.list.iter_mut().filter(|peer| peer.feeds(player, &name)) {
                peer.is_suspended = false;
            }
            let (held, axis) = (self.is_held(player, &name), self.axis_value(player, &name));
            input.player_mut(player).action(&name).resync(held, axis);
        }
        input.release_loaded();
    }

    /// Resets every control's recorded value. The caller releases the actions in [`Input`] separately.
    pub(crate) fn release_all(&mut self) {
        for binding in &mut self.list {
            binding.value = 0.0;
            binding.is_suspended = false;
        }
    }
}
