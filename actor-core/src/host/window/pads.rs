//! Gamepad input: reads devices through gilrs, and assigns each to a player.

use gilrs::{Axis, Button, EventType, Gilrs};

use crate::{Game, PadButton, Stick};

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
                EventType::AxisChanged(axis, value, _) => PadEvent::Axis(axis, value),
                EventType::Disconnected => PadEvent::Unplugged,
                _ => continue,
            };
            self.slots.feed(event.id.into(), change, game);
        }
    }
}

/// The gilrs events that affect the game, in a form that tests can construct.
#[derive(Clone, Copy)]
enum PadEvent {
    /// A button went down (true) or up (false).
    Button(Button, bool),
    Axis(Axis, f32),
    Unplugged,
}

/// The device id of each player, by player number. A device takes the first free slot when it is first used.
#[derive(Default)]
struct PlayerSlots(Vec<Option<usize>>);

impl PlayerSlots {
    /// Passes one event to the device's player. Unplugging a device releases all its controls and frees its slot.
    fn feed(&mut self, device: usize, change: PadEvent, game: &mut Game) {
        let slot_of = |wanted| self.0.iter().position(|&occupant| occupant == wanted);
        let pad = slot_of(Some(device)).or_else(|| slot_of(None)).unwrap_or(self.0.len());
        self.0.resize(self.0.len().max(pad + 1), None);
        self.0[pad] = if matches!(change, PadEvent::Unplugged) { None } else { Some(device) };
        for (theirs, ours) in BUTTONS {
            match change {
                PadEvent::Button(button, true) if button == theirs => {
                    game.pad_button_down(pad, ours)
                }
                PadEvent::Button(button, false) if button == theirs => {
                    game.pad_button_up(pad, ours)
                }
                PadEvent::Unplugged => game.pad_button_up(pad, ours),
                _ => {}
            }
        }
        for (theirs, ours, sign) in STICKS {
            match change {
                PadEvent::Axis(axis, value) if axis == theirs => {
                    game.pad_stick(pad, ours, value * sign)
                }
                PadEvent::Unplugged => game.pad_stick(pad, ours, 0.0),
                _ => {}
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
        assert_eq!(after(3, PadEvent::Axis(Axis::LeftStickY, 0.5)), [(true, 0.0), (false, -0.5)]);
        assert_eq!(after(7, PadEvent::Unplugged), [(false, 0.0), (false, -0.5)]);
        assert_eq!(after(9, PadEvent::Axis(Axis::LeftStickY, -1.0)), [(false, 1.0), (false, -0.5)]);
    }
}
