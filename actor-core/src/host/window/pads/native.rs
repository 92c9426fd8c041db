//! The desktop's gamepads, through gilrs.

use gilrs::{Axis, Button, EventType, Gilrs};

use super::players::{DEAD_ZONE, PadEvent};
use crate::{PadButton, Stick};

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

pub(super) struct Source(Gilrs);

impl Source {
    pub fn open() -> Option<Self> {
        let gilrs = Gilrs::new()
            .inspect_err(|cause| log::warn!("gamepads cannot be read: {cause}"))
            .ok()?;
        if gilrs.gamepads().next().is_none() {
            log::warn!("no gamepad is connected; one can be plugged in at any time");
        }
        Some(Self(gilrs))
    }

    /// Reports each change since the last call, with the id of its device.
    pub fn poll(&mut self, mut report: impl FnMut(usize, PadEvent)) {
        let button = |button, is_down| {
            Some(PadEvent::Button(BUTTONS.iter().find(|it| it.0 == button)?.1, is_down))
        };
        while let Some(event) = self.0.next_event() {
            let change = match event.event {
                EventType::ButtonPressed(which, _) => button(which, true),
                EventType::ButtonReleased(which, _) => button(which, false),
                EventType::AxisChanged(axis, value, code) => {
                    // gilrs has applied the driver's dead zone, which on Linux is often next to none.
                    let applied = self.0.gamepad(event.id).deadzone(code).unwrap_or(0.0);
                    let applied = applied.clamp(0.0, DEAD_ZONE);
                    let dead_zone = (DEAD_ZONE - applied) / (1.0 - applied);
                    let found = STICKS.iter().find(|it| it.0 == axis);
                    found.map(|&(_, axis, sign)| PadEvent::Axis {
                        axis,
                        value: value * sign,
                        dead_zone,
                    })
                }
                EventType::Disconnected => Some(PadEvent::Unplugged),
                _ => None,
            };
            if let Some(change) = change {
                report(event.id.into(), change);
            }
        }
    }
}
