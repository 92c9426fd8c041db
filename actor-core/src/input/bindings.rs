//! [`Bindings`]: the mapping from physical buttons and sticks to named actions and axes.

use super::Input;
use super::buttons::{Button, Stick};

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
        self.list.push(Binding { player, name, control, effect, value: 0.0 });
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
        for binding in &mut self.list {
            if listens(binding) {
                binding.value = value;
            }
        }
        for binding in self.list.iter().filter(|binding| listens(binding)) {
            let Binding { player, name, effect, .. } = binding;
            // Several controls may feed one name, so an action stays held until all of its buttons are up.
            let total = |effect| {
                let peers = self
                    .list
                    .iter()
                    .filter(|b| (b.player, &b.name, b.effect) == (*player, name, effect));
                peers.map(|peer| peer.value).sum::<f32>().clamp(-1.0, 1.0)
            };
            let mut feed = input.player_mut(*player);
            match effect {
                Effect::Hold if total(Effect::Hold) > 0.0 => feed.press(name),
                Effect::Hold => feed.release(name),
                _ => {
                    let sum =
                        total(Effect::Positive) - total(Effect::Negative) + total(Effect::Analog);
                    // Adding zero turns a negative zero into a positive one.
                    feed.set_axis(name, sum.clamp(-1.0, 1.0) + 0.0);
                }
            }
        }
    }

    /// Resets every control's recorded value. The caller releases the actions in [`Input`] separately.
    pub(crate) fn release_all(&mut self) {
        for binding in &mut self.list {
            binding.value = 0.0;
        }
    }
}
