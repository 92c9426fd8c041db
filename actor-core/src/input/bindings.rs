//! [`Bindings`]: the mapping from physical buttons and sticks to named actions and axes.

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
///
/// They are also a [`Resource`](crate::Resource). While the world has one, it is in force, and a hook can
/// [change it](Self::rebind). Given to `GameBuilder::setting`, it is stored with the player's other settings.
#[derive(Clone, Debug, Default)]
#[must_use]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bindings {
    pub(super) list: Vec<Binding>,
    /// The share of a stick's travel that counts as rest.
    #[cfg_attr(feature = "serde", serde(default))]
    pub(super) dead_zone: Option<f32>,
    /// The player that new bindings are added for.
    #[cfg_attr(feature = "serde", serde(skip))]
    player: usize,
}

/// A link from one control to one player's action or axis. The names are part of the settings format.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Binding {
    pub player: usize,
    pub name: String,
    pub control: Control,
    pub effect: Effect,
    /// The buttons that must be down already, if it is a chord.
    #[cfg_attr(feature = "serde", serde(default))]
    pub modifiers: Vec<Button>,
}

impl Binding {
    pub fn feeds(&self, player: usize, name: &str) -> bool {
        self.player == player && self.name == name
    }

    fn button(&self) -> Option<Button> {
        match self.control {
            Control::Button(button) => Some(button),
            Control::Stick(_) => None,
        }
    }
}

/// A physical source of input.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Control {
    Button(Button),
    Stick(Stick),
}

/// How a control contributes to the action or axis that it is bound to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Effect {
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
        self.bind(action, Control::Button(button.into()), Effect::Hold, Vec::new())
    }

    /// Holds `action` from when `button` goes down with all the `modifiers` down, until one of them comes up. The
    /// button's bindings with fewer modifiers then stay up. Either Shift, Control or Alt key will do for the other.
    ///
    /// ```
    /// # use actor_core::prelude::*;
    /// let bindings = Bindings::new().action("down", Key::S).chord("save", [Key::LeftControl], Key::S);
    /// let mut game = Game::builder().bindings(bindings).build(Level::new("editor"))?;
    /// game.button_down(Key::RightControl);
    /// game.button_down(Key::S);
    /// let input = game.world().input();
    /// assert!(input.pressed("save") && !input.held("down"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn chord(
        self,
        action: &str,
        modifiers: impl IntoIterator<Item = impl Into<Button>>,
        button: impl Into<Button>,
    ) -> Self {
        let modifiers = modifiers.into_iter().map(Into::into).collect();
        self.bind(action, Control::Button(button.into()), Effect::Hold, modifiers)
    }

    /// Sets `axis` to -1 while `negative` is down, 1 while `positive` is, and 0 for both or neither.
    pub fn axis(
        self,
        axis: &str,
        negative: impl Into<Button>,
        positive: impl Into<Button>,
    ) -> Self {
        let half = self.bind(axis, Control::Button(negative.into()), Effect::Negative, Vec::new());
        half.bind(axis, Control::Button(positive.into()), Effect::Positive, Vec::new())
    }

    /// Sets `axis` from a gamepad's stick. It adds to any buttons on that axis, within -1 and 1.
    pub fn stick(self, axis: &str, stick: Stick) -> Self {
        self.bind(axis, Control::Stick(stick), Effect::Analog, Vec::new())
    }

    /// Gives the bindings that follow to another player. Until then they are player 0's.
    pub fn player(self, number: usize) -> Self {
        Self { player: number, ..self }
    }

    fn bind(
        mut self,
        name: &str,
        control: Control,
        effect: Effect,
        modifiers: Vec<Button>,
    ) -> Self {
        let (player, name) = (self.player, name.to_owned());
        self.list.push(Binding { player, name, control, effect, modifiers });
        self
    }

    /// Sets the share of a stick's travel that counts as rest, from 0 to 0.9. The zone is round, and values rise from 0 at
    /// its edge.
    pub fn set_dead_zone(&mut self, share: f32) {
        self.dead_zone = Some(share);
    }

    /// The dead zone, if one has been set. Without one, the window uses 0.15.
    pub fn dead_zone(&self) -> Option<f32> {
        self.dead_zone.map(|share| if share > 0.0 { share.min(0.9) } else { 0.0 })
    }

    /// The buttons of one player's action or axis, in the order in which they were bound. An axis has two for each call
    /// of [`axis`](Self::axis), the negative one first.
    pub fn buttons(&self, player: usize, name: &str) -> Vec<Button> {
        self.list.iter().filter(|it| it.feeds(player, name)).filter_map(Binding::button).collect()
    }

    /// Replaces the button at `index` in [`buttons`](Self::buttons), and returns false if there is none. Where the
    /// player has the new button for something else, that gets the old one, so nothing is left without a button.
    ///
    /// ```
    /// # use actor_core::prelude::*;
    /// let bindings = Bindings::new().action("jump", Key::Space).axis("move", Key::A, Key::D);
    /// let mut game = Game::builder().resource(bindings).build(Level::new("options"))?;
    /// game.world_mut().resource_mut::<Bindings>().rebind(0, "move", 1, Key::Space);
    /// game.button_down(Key::Space);
    /// assert_eq!(game.world().input().axis("move"), 1.0);
    /// assert_eq!(game.bindings().buttons(0, "jump"), [Key::D.into()]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn rebind(
        &mut self,
        player: usize,
        name: &str,
        index: usize,
        button: impl Into<Button>,
    ) -> bool {
        self.replace(player, name, index, Control::Button(button.into()))
    }

    fn replace(&mut self, player: usize, name: &str, index: usize, new: Control) -> bool {
        let is_listed = |it: &Binding| it.feeds(player, name) && it.button().is_some();
        let Some(at) = (0..self.list.len()).filter(|&at| is_listed(&self.list[at])).nth(index)
        else {
            return false;
        };
        let old = self.list[at].clone();
        for other in &mut self.list {
            if (other.player, other.control, &other.modifiers) == (player, new, &old.modifiers) {
                other.control = old.control;
            }
        }
        self.list[at].control = new;
        true
    }

    /// Gives stored bindings those of `defaults` that the game has gained since. A player replaces bindings and removes
    /// none, so those are the ones by which a name has fewer on a kind of device.
    #[cfg(feature = "serde")]
    pub(crate) fn add_missing(&mut self, defaults: &Self) {
        let is_pad = |it: &Binding| !matches!(it.button(), Some(Button::Key(_) | Button::Mouse(_)));
        for (index, new) in defaults.list.iter().enumerate() {
            let is_namesake = |it: &&Binding| it.feeds(new.player, &new.name);
            let count = |list: &[Binding]| {
                list.iter()
                    .filter(is_namesake)
                    .filter(|it| (it.effect, is_pad(it)) == (new.effect, is_pad(new)))
                    .count()
            };
            if count(&self.list) < count(&defaults.list) && !self.list.contains(new) {
                // It gets the index among `buttons` that the game expects.
                let earlier = defaults.list[..index].iter().filter(is_namesake).count();
                let at =
                    (0..self.list.len()).filter(|&at| is_namesake(&&self.list[at])).nth(earlier);
                self.list.insert(at.unwrap_or(self.list.len()), new.clone());
            }
        }
    }

    /// Yields the name of each binding, and whether it is an axis.
    #[cfg(feature = "rollback")]
    pub(crate) fn names(&self) -> impl Iterator<Item = (&str, bool)> {
        self.list.iter().map(|binding| (&*binding.name, binding.effect != Effect::Hold))
    }
}
