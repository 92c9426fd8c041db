use super::buttons::Button;
use super::input::Input;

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
    player: usize,
}

#[derive(Clone, Debug)]
struct Binding {
    player: usize,
    name: String,
    button: Button,
    effect: Effect,
    down: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Effect {
    Hold,
    Negative,
    Positive,
}

impl Bindings {
    /// No bindings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Holds `action` while `button` is down.
    pub fn action(self, action: &str, button: impl Into<Button>) -> Self {
        self.bind(action, button.into(), Effect::Hold)
    }

    /// Sets `axis` to -1 while `negative` is down, 1 while `positive` is, and 0 for both or neither.
    pub fn axis(
        self,
        axis: &str,
        negative: impl Into<Button>,
        positive: impl Into<Button>,
    ) -> Self {
        let half = self.bind(axis, negative.into(), Effect::Negative);
        half.bind(axis, positive.into(), Effect::Positive)
    }

    /// Gives the bindings that follow to another player. Until then they are player 0's.
    pub fn player(self, number: usize) -> Self {
        Self { player: number, ..self }
    }

    fn bind(mut self, name: &str, button: Button, effect: Effect) -> Self {
        let (player, name) = (self.player, name.to_owned());
        self.list.push(Binding { player, name, button, effect, down: false });
        self
    }

    pub(crate) fn feed(&mut self, button: Button, down: bool, input: &mut Input) {
        for binding in self.list.iter_mut().filter(|binding| binding.button == button) {
            binding.down = down;
        }
        for changed in self.list.iter().filter(|binding| binding.button == button) {
            let Binding { player, name, .. } = changed;
            let any_down = |effect| {
                let peer = |b: &&Binding| b.player == *player && b.name == *name;
                self.list.iter().filter(peer).any(|b| b.effect == effect && b.down)
            };
            let mut feed = input.player_mut(*player);
            match changed.effect {
                Effect::Hold if any_down(Effect::Hold) => feed.press(name),
                Effect::Hold => feed.release(name),
                Effect::Negative | Effect::Positive => {
                    let pull = |effect| f32::from(any_down(effect));
                    feed.set_axis(name, pull(Effect::Positive) - pull(Effect::Negative));
                }
            }
        }
    }

    pub(crate) fn release_all(&mut self) {
        self.list.iter_mut().for_each(|binding| binding.down = false);
    }
}
