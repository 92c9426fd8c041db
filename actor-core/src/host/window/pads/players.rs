//! Assigning each gamepad to a player, and feeding the game its changes.

use std::collections::BTreeMap;

use crate::{Game, PadButton, Stick, Vec2};

/// The share of a stick's travel that counts as rest, unless the bindings say otherwise. A released stick seldom returns
/// to its exact centre.
pub(super) const DEAD_ZONE: f32 = 0.15;

/// These two are in the order of the web's standard mapping.
pub(super) const BUTTONS: [PadButton; 16] = {
    use PadButton::*;
    [
        South,
        East,
        West,
        North,
        LeftBumper,
        RightBumper,
        LeftTrigger,
        RightTrigger,
        Select,
        Start,
        LeftStick,
        RightStick,
        Up,
        Down,
        Left,
        Right,
    ]
};
pub(super) const STICKS: [Stick; 4] = [Stick::LeftX, Stick::LeftY, Stick::RightX, Stick::RightY];

#[derive(Clone, Copy)]
pub(super) enum PadEvent {
    /// A button went down (true) or up (false).
    Button(PadButton, bool),
    /// A stick moved. `dead_zone` is what remains to be applied.
    Axis {
        axis: Stick,
        value: f32,
        dead_zone: f32,
    },
    Unplugged,
}

/// The controls of one device, in the order of `BUTTONS` and `STICKS`.
#[derive(Clone, Copy, Default, PartialEq)]
struct PadState {
    buttons: [bool; BUTTONS.len()],
    sticks: [f32; STICKS.len()],
}

impl PadState {
    /// Feeds a player the controls that differ from `before`.
    fn feed_changes(&self, before: &Self, pad: usize, game: &mut Game) {
        for (index, button) in BUTTONS.into_iter().enumerate() {
            match (before.buttons[index], self.buttons[index]) {
                (false, true) => game.pad_button_down(pad, button),
                (true, false) => game.pad_button_up(pad, button),
                _ => {}
            }
        }
        for (index, stick) in STICKS.into_iter().enumerate() {
            if self.sticks[index] != before.sticks[index] {
                game.pad_stick(pad, stick, self.sticks[index]);
            }
        }
    }
}

#[derive(Default)]
struct Device {
    state: PadState,
    /// The left and right sticks, before the dead zone.
    raw_sticks: [Vec2; 2],
    /// The player that it feeds, once it has been used.
    player: Option<usize>,
}

impl Device {
    fn apply(&mut self, change: PadEvent) {
        match change {
            PadEvent::Button(button, is_down) => {
                if let Some(index) = BUTTONS.iter().position(|&it| it == button) {
                    self.state.buttons[index] = is_down;
                }
            }
            PadEvent::Axis { axis, value, dead_zone } => {
                let Some(index) = STICKS.iter().position(|&it| it == axis) else { return };
                let raw = &mut self.raw_sticks[index / 2];
                raw[index % 2] = value;
                // A scaled radial dead zone, which keeps the direction and rises from 0 without a jump.
                let length = (raw.length() - dead_zone).max(0.0) / (1.0 - dead_zone);
                let stick = (raw.normalize_or_zero() * length).clamp(Vec2::NEG_ONE, Vec2::ONE);
                self.state.sticks.as_chunks_mut().0[index / 2] = stick.to_array();
            }
            PadEvent::Unplugged => *self = Self { player: self.player, ..Self::default() },
        }
    }
}

/// The devices by their ids. Each takes the first free player when it is first used.
#[derive(Default)]
pub(super) struct PlayerSlots(BTreeMap<usize, Device>);

impl PlayerSlots {
    /// Passes one event to the device's player. Unplugging a device releases all its controls and frees its slot.
    pub fn feed(&mut self, id: usize, change: PadEvent, game: &mut Game) {
        let free =
            (0..).find(|&player| self.0.values().all(|device| device.player != Some(player)));
        let device = self.0.entry(id).or_default();
        let mut before = device.state;
        // The game applies a dead zone that its bindings set.
        let mut change = change;
        if let PadEvent::Axis { dead_zone, .. } = &mut change
            && game.bindings().dead_zone().is_some()
        {
            *dead_zone = 0.0;
        }
        device.apply(change);
        // Drift does not count as use.
        let is_pushed = device.raw_sticks.iter().any(|stick| stick.length() > DEAD_ZONE);
        if device.player.is_none()
            && device.state != before
            && (is_pushed || device.state.buttons != before.buttons)
        {
            device.player = free;
            before = PadState::default();
        }
        if let Some(player) = device.player {
            device.state.feed_changes(&before, player, game);
        }
        if matches!(change, PadEvent::Unplugged) {
            self.0.remove(&id);
        }
    }

    pub fn feed_held(&self, game: &mut Game) {
        for device in self.0.values() {
            if let Some(player) = device.player {
                device.state.feed_changes(&PadState::default(), player, game);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Bindings, Level};

    #[test]
    fn pads_take_slots_in_order_of_use_and_release_when_unplugged() {
        let bind =
            |bindings: Bindings| bindings.action("jump", PadButton::South).stick("y", Stick::LeftY);
        let bindings = bind(bind(Bindings::new()).player(1));
        let game = &mut Game::builder().bindings(bindings).build(Level::new("duel")).unwrap();
        let mut slots = PlayerSlots::default();
        let mut after = |device, change| {
            slots.feed(device, change, game);
            [0, 1]
                .map(|n| game.world().input().player(n))
                .map(|input| (input.held("jump"), input.axis("y")))
        };
        assert_eq!(after(7, PadEvent::Button(PadButton::South, true)), [(true, 0.0), (false, 0.0)]);
        assert_eq!(
            after(3, PadEvent::Axis { axis: Stick::LeftY, value: -0.5, dead_zone: 0.0 }),
            [(true, 0.0), (false, -0.5)]
        );
        assert_eq!(after(7, PadEvent::Unplugged), [(false, 0.0), (false, -0.5)]);
        assert_eq!(
            after(9, PadEvent::Axis { axis: Stick::LeftY, value: 1.0, dead_zone: 0.0 }),
            [(false, 1.0), (false, -0.5)]
        );
    }

    fn stick_game() -> Game {
        let bindings = Bindings::new().stick("x", Stick::LeftX).stick("y", Stick::LeftY);
        let bindings = bindings.action("jump", PadButton::South);
        Game::builder().bindings(bindings).build(Level::new("field")).unwrap()
    }

    #[test]
    fn drift_moves_nothing_and_takes_no_slot() {
        let (game, mut slots) = (&mut stick_game(), PlayerSlots::default());
        let mut after = |device, axis, value| {
            slots.feed(device, PadEvent::Axis { axis, value, dead_zone: 0.25 }, game);
            game.world().input().axis2("x", "y")
        };
        assert_eq!(after(1, Stick::LeftX, 0.1), Vec2::ZERO);
        assert_eq!(after(1, Stick::LeftY, -0.2), Vec2::ZERO);
        assert_eq!(after(2, Stick::LeftX, 0.625), Vec2::new(0.5, 0.0));
        assert_eq!(after(2, Stick::LeftX, -1.0), Vec2::NEG_X);
        assert_eq!(after(2, Stick::LeftX, 0.2), Vec2::ZERO);
    }

    #[test]
    fn what_is_still_held_counts_again_when_the_focus_returns() {
        let (game, mut slots) = (&mut stick_game(), PlayerSlots::default());
        slots.feed(0, PadEvent::Axis { axis: Stick::LeftX, value: 1.0, dead_zone: 0.0 }, game);
        slots.feed(0, PadEvent::Button(PadButton::South, true), game);
        game.release_all();
        slots.feed_held(game);
        let input = game.world().input();
        assert_eq!((input.axis("x"), input.held("jump")), (1.0, true));
    }
}
