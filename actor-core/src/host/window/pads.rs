//! Gamepads, on gilrs.

use gilrs::{Axis, Button, EventType, Gilrs};

use crate::{Game, PadButton, Stick};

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

/// With the sign that makes down positive.
const STICKS: [(Axis, Stick, f32); 4] = [
    (Axis::LeftStickX, Stick::LeftX, 1.0),
    (Axis::LeftStickY, Stick::LeftY, -1.0),
    (Axis::RightStickX, Stick::RightX, 1.0),
    (Axis::RightStickY, Stick::RightY, -1.0),
];

pub(super) struct Pads {
    gilrs: Gilrs,
    seats: Seats,
}

impl Pads {
    pub fn open() -> Option<Self> {
        let gilrs = Gilrs::new()
            .inspect_err(|cause| log::warn!("gamepads cannot be read: {cause}"))
            .ok()?;
        if gilrs.gamepads().next().is_none() {
            log::warn!("no gamepad is connected; one can be plugged in at any time");
        }
        Some(Self { gilrs, seats: Seats::default() })
    }

    pub fn feed(&mut self, game: &mut Game) {
        while let Some(event) = self.gilrs.next_event() {
            let change = match event.event {
                EventType::ButtonPressed(button, _) => Change::Button(button, true),
                EventType::ButtonReleased(button, _) => Change::Button(button, false),
                EventType::AxisChanged(axis, value, _) => Change::Axis(axis, value),
                EventType::Disconnected => Change::Unplugged,
                _ => continue,
            };
            self.seats.feed(event.id.into(), change, game);
        }
    }
}

#[derive(Clone, Copy)]
enum Change {
    Button(Button, bool),
    Axis(Axis, f32),
    Unplugged,
}

/// Each player's device. A device takes the first free seat when it is first used.
#[derive(Default)]
struct Seats(Vec<Option<usize>>);

impl Seats {
    fn feed(&mut self, device: usize, change: Change, game: &mut Game) {
        let seat_of = |wanted| self.0.iter().position(|&seated| seated == wanted);
        let pad = seat_of(Some(device)).or_else(|| seat_of(None)).unwrap_or(self.0.len());
        self.0.resize(self.0.len().max(pad + 1), None);
        self.0[pad] = (!matches!(change, Change::Unplugged)).then_some(device);
        for (theirs, ours) in BUTTONS {
            match change {
                Change::Button(button, true) if button == theirs => game.pad_button_down(pad, ours),
                Change::Button(button, false) if button == theirs => game.pad_button_up(pad, ours),
                Change::Unplugged => game.pad_button_up(pad, ours),
                _ => {}
            }
        }
        for (theirs, ours, sign) in STICKS {
            match change {
                Change::Axis(axis, value) if axis == theirs => {
                    game.pad_stick(pad, ours, value * sign)
                }
                Change::Unplugged => game.pad_stick(pad, ours, 0.0),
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
    fn pads_take_seats_in_order_of_use_and_let_go_when_unplugged() {
        let bind =
            |bindings: Bindings| bindings.action("jump", PadButton::South).stick("y", Stick::LeftY);
        let bindings = bind(bind(Bindings::new()).player(1));
        let game = &mut Game::builder().bindings(bindings).build(Level::new("duel")).unwrap();
        let mut seats = Seats::default();
        let mut after = |device, change| {
            seats.feed(device, change, game);
            [0, 1]
                .map(|n| game.world().input().player(n))
                .map(|input| (input.held("jump"), input.axis("y")))
        };
        assert_eq!(after(7, Change::Button(Button::South, true)), [(true, 0.0), (false, 0.0)]);
        assert_eq!(after(3, Change::Axis(Axis::LeftStickY, 0.5)), [(true, 0.0), (false, -0.5)]);
        assert_eq!(after(7, Change::Unplugged), [(false, 0.0), (false, -0.5)]);
        assert_eq!(after(9, Change::Axis(Axis::LeftStickY, -1.0)), [(false, 1.0), (false, -0.5)]);
    }
}
