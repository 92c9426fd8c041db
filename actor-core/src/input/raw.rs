//! Reading and feeding the input that comes before bindings.

use glam::Vec2;

use super::Input;
use super::devices::{Devices, InputEvent, Touch};
use super::player::PlayerInputMut;

/// Input before bindings. The keyboard, the mouse, touches and the window are player 0's, and a gamepad is its own
/// player's. A rollback session carries none of it.
impl Input {
    /// What has happened since the last frame, in order. It is empty in `fixed_tick`.
    ///
    /// ```
    /// # use actor_core::{InputEvent, prelude::*};
    /// let mut game = Game::new(Level::new("options"))?;
    /// game.button_down(Key::LeftShift);
    /// game.input_mut().type_text("Zoë");
    ///
    /// let input = game.world().input();
    /// assert_eq!(input.events()[0], InputEvent::Down(Key::LeftShift.into()));
    /// assert_eq!(input.label(Key::LeftShift), "Left Shift");
    /// assert_eq!(input.typed(), "Zoë");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn events(&self) -> &[InputEvent] {
        self.visible_devices().filter(|_| !self.in_fixed_step).map_or(&[], |it| &it.events)
    }

    /// The characters among the [`events`](Self::events).
    pub fn typed(&self) -> String {
        let mut text = String::new();
        for event in self.events() {
            if let InputEvent::Text(character) = event {
                text.push(*character);
            }
        }
        text
    }

    /// How many notches the wheel has turned by among the [`events`](Self::events). Right and down are positive.
    pub fn wheel(&self) -> Vec2 {
        let mut sum = Vec2::ZERO;
        for event in self.events() {
            if let InputEvent::Wheel(notches) = event {
                sum += *notches;
            }
        }
        sum
    }

    /// The fingers on the screen, oldest first. Together they also move the pointer and hold `MouseButton::Left`.
    pub fn touches(&self) -> &[Touch] {
        self.visible_devices().map_or(&[], |it| &it.touches)
    }

    /// Where the pointer is on the design field, whatever the camera does.
    pub fn screen_pointer(&self) -> Vec2 {
        self.current_player().map_or(Vec2::ZERO, |player| player.devices.pointer)
    }

    /// Whether the window has lost the focus since the last frame. It makes a step at once, so there is time to pause.
    /// A [capture](crate::World::capture_input) does not hide this.
    pub fn focus_lost(&self) -> bool {
        self.shared_devices().is_some_and(|it| it.events.contains(&InputEvent::Focus(false)))
    }

    /// Whether the player has asked to close the window since the last frame. It makes one more step, so there is time to
    /// save. A [capture](crate::World::capture_input) does not hide this.
    pub fn close_requested(&self) -> bool {
        self.shared_devices().is_some_and(|it| it.events.contains(&InputEvent::CloseRequested))
    }

    /// Adds to the [`events`](Self::events), and feeds no binding. A control character is left out, and so is a number
    /// that is not finite.
    pub fn push_event(&mut self, event: InputEvent) {
        self.player_mut(self.player).push_event(event);
    }

    /// Adds an event for each character.
    pub fn type_text(&mut self, text: &str) {
        for character in text.chars() {
            self.push_event(InputEvent::Text(character));
        }
    }

    /// Moves the pointer to a point of the design field. [`set_pointer`](Self::set_pointer) is separate.
    pub fn set_screen_pointer(&mut self, position: Vec2) {
        if position.is_finite() {
            self.player_mut(self.player).0.devices.pointer = position;
        }
    }

    /// Puts a finger down at a point of the design field, moves it there, or with `None` lifts it.
    pub fn set_touch(&mut self, id: u64, position: Option<Vec2>) {
        let touches = &mut self.player_mut(self.player).0.devices.touches;
        let touch = touches.iter_mut().find(|touch| touch.id == id && !touch.released);
        match (touch, position) {
            (_, Some(position)) if !position.is_finite() => {}
            (Some(touch), Some(position)) => touch.position = position,
            (Some(touch), None) => touch.released = true,
            (None, Some(position)) => {
                touches.push(Touch { id, position, pressed: true, released: false })
            }
            (None, None) => {}
        }
    }

    /// Removes some of each player's events, and returns them with the players' numbers.
    pub(crate) fn remove_events(
        &mut self,
        removes: &mut dyn FnMut(InputEvent) -> bool,
    ) -> Vec<(usize, InputEvent)> {
        let mut removed = Vec::new();
        for player in self.players_mut() {
            player.devices.events.retain(|&event| {
                let is_removed = removes(event);
                if is_removed {
                    removed.push((player.number, event));
                }
                !is_removed
            });
        }
        removed
    }

    fn visible_devices(&self) -> Option<&Devices> {
        self.current_player().filter(|_| !self.is_captured()).map(|it| &it.devices)
    }

    pub(super) fn shared_devices(&self) -> Option<&Devices> {
        self.players.first().filter(|player| player.number == 0).map(|it| &it.devices)
    }

    /// Takes over the devices of the input that a load replaces.
    #[cfg(feature = "serde")]
    pub(crate) fn keep_devices(&mut self, old: &Self) {
        for player in old.players.iter().filter(|it| it.devices != Devices::default()) {
            self.player_mut(player.number).0.devices = player.devices.clone();
        }
    }
}

impl PlayerInputMut<'_> {
    /// As [`Input::push_event`].
    pub fn push_event(&mut self, event: InputEvent) {
        let is_valid = match event {
            InputEvent::Text(character) => !character.is_control(),
            InputEvent::Stick(_, value) => value.is_finite(),
            InputEvent::Wheel(notches) => notches.is_finite(),
            _ => true,
        };
        if is_valid {
            self.0.devices.events.push(event);
        }
    }
}
