//! Gamepad input: reads devices through gilrs, and assigns each to a player.

use std::collections::BTreeMap;

use gilrs::{Axis, Button, EventType, Gilrs};

use crate::{Game, PadButton, Stick, Vec2};

/// The share of a stick's travel that counts as rest. A released stick seldom returns to its exact centre.
const DEAD_ZONE: f32 = 0.15;

/// Each gilrs button, and the one that it maps to.
const BUTTONS: [(Button, PadButton); 16] = [
    (Button::South, PadButton::South),
    (Button::East, PadButton::East),
    (Button::West, PadButton::West),
    (Button::North, PadButton::North),
    (Button::DPadUp, PadButton::Up),
    (Button::DPadDown, PadButton::Down),
    (Button::DPadLeft, PadButton::Left),
    (Button::DPadRight, PadButton::Right),
    (Button::LeftTrigger, PadButton::LeftBumper),
    (Button::RightTrigger, PadButton::RightBumper),
    (Button::LeftTrigger2, PadButton::LeftTrigger),
    (Button::RightTrigger2, PadButton::RightTrigger),
    (Button::LeftThumb, PadButton::LeftStick),
    (Button::RightThumb, PadButton::RightStick),
    (Button::Select, PadButton::Select),
    (Button::Start, PadButton::Start),
];

/// Each gilrs axis, the stick that it maps to, and the sign that makes right and down positive.
const STICKS: [(Axis, Stick, f32); 4] = [
    (Axis::LeftStickX, Stick::LeftX, 1.0),
    (Axis::LeftStickY, Stick::LeftY, -1.0),
    (Axis::RightStickX, Stick::RightX, 1.0),
    (Axis::RightStickY, Stick::RightY, -1.0),
];

pub(super) struct Gamepads {
    gilrs: Gilrs,
    slots: PlayerSlots,
}

impl Gamepads {
    /// Starts reading gamepads. If that fails, it logs a warning and returns `None`.
    pub fn open() -> Option<Self> {
        let gilrs = Gilrs::new()
            .inspect_err(|cause| log::warn!("gamepads cannot be read: {cause}"))
            .ok()?;
        if gilrs.gamepads().next().is_none() {
            log::warn!("no gamepad is connected; one can be plugged in at any time");
        }
        Some(Self { gilrs, slots: PlayerSlots::default() })
    }

    /// Passes every pending gamepad event to the game.
    pub fn feed(&mut self, game: &mut Game) {
        while let Some(event) = self.gilrs.next_event() {
            let change = match event.event {
                EventType::ButtonPressed(button, _) => PadEvent::Button(button, true),
                EventType::ButtonReleased(button, _) => PadEvent::Button(button, false),
                EventType::AxisChanged(axis, value, code) => {
                    // gilrs has applied the driver's dead zone, which on Linux is often next to none.
                    let applied = self.gilrs.gamepad(event.id).deadzone(code).unwrap_or(0.0);
                    let applied = applied.clamp(0.0, DEAD_ZONE);
                    PadEvent::Axis {
                        axis,
                        value,
                        dead_zone: (DEAD_ZONE - applied) / (1.0 - applied),
                    }
                }
                EventType::Disconnected => PadEvent::Unplugged,
                _ => continue,
            };
            self.slots.feed(event.id.into(), change, game);
        }
    }

    /// Passes the game every button that is down and every stick that is pushed.
    pub fn feed_held(&self, game: &mut Game) {
        self.slots.feed_held(game);
    }
}

/// The gilrs events that affect the game, in a form that tests can construct.
#[derive(Clone, Copy)]
enum PadEvent {
    /// A button went down (true) or up (false).
    Button(Button, bool),
    /// A stick moved. `dead_zone` is what remains to be applied.
    Axis {
        axis: Axis,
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
        for (index, (_, button)) in BUTTONS.into_iter().enumerate() {
            match (before.buttons[index], self.buttons[index]) {
                (false, true) => game.pad_button_down(pad, button),
                (true, false) => game.pad_button_up(pad, button),
                _ => {}
            }
        }
        for (index, (_, stick, _)) in STICKS.into_iter().enumerate() {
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
                if let Some(index) = BUTTONS.iter().position(|entry| entry.0 == button) {
                    self.state.buttons[index] = is_down;
                }
            }
            PadEvent::Axis { axis, value, dead_zone } => {
                let Some(index) = STICKS.iter().position(|entry| entry.0 == axis) else { return };
                let raw = &mut self.raw_sticks[index / 2];
                raw[index % 2] = value * STICKS[index].2;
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
struct PlayerSlots(BTreeMap<usize, Device>);

impl PlayerSlots {
    /// Passes one event to the device's player. Unplugging a device releases all its controls and frees its slot.
    fn feed(&mut self, id: usize, change: PadEvent, game: &mut Game) {
        let free =
            (0..).find(|&player| self.0.values().all(|device| device.player != Some(player)));
        let device = self.0.entry(id).or_default();
        let before = device.state;
        device.apply(change);
        // Drift within the dead zone changes nothing, so it does not count as use.
        if device.state != before {
            device.player = device.player.or(free);
        }
        if let Some(player) = device.player {
            device.state.feed_changes(&before, player, game);
        }
        if matches!(change, PadEvent::Unplugged) {
            self.0.remove(&id);
        }
    }

    fn feed_held(&self, game: &mut Game) {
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
        assert_eq!(after(7, PadEvent::Button(Button::South, true)), [(true, 0.0), (false, 0.0)]);
        assert_eq!(
            after(3, PadEvent::Axis { axis: Axis::LeftStickY, value: 0.5, dead_zone: 0.0 }),
            [(true, 0.0), (false, -0.5)]
        );
        assert_eq!(after(7, PadEvent::Unplugged), [(false, 0.0), (false, -0.5)]);
        assert_eq!(
            after(9, PadEvent::Axis { axis: Axis::LeftStickY, value: -1.0, dead_zone: 0.0 }),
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
        assert_eq!(after(1, Axis::LeftStickX, 0.1), Vec2::ZERO);
        assert_eq!(after(1, Axis::LeftStickY, -0.2), Vec2::ZERO);
        assert_eq!(after(2, Axis::LeftStickX, 0.625), Vec2::new(0.5, 0.0));
        assert_eq!(after(2, Axis::LeftStickX, -1.0), Vec2::NEG_X);
        assert_eq!(after(2, Axis::LeftStickX, 0.2), Vec2::ZERO);
    }

    #[test]
    fn what_is_still_held_counts_again_when_the_focus_returns() {
        let (game, mut slots) = (&mut stick_game(), PlayerSlots::default());
        slots.feed(0, PadEvent::Axis { axis: Axis::LeftStickX, value: 1.0, dead_zone: 0.0 }, game);
        slots.feed(0, PadEvent::Button(Button::South, true), game);
        game.release_all();
        slots.feed_held(game);
        let input = game.world().input();
        assert_eq!((input.axis("x"), input.held("jump")), (1.0, true));
    }
}
