//! Feeding a game's input from physical controls.

use glam::Vec2;

use super::Game;
use crate::input::Input;
use crate::input::bindings::Bindings;
use crate::input::buttons::{Button, PadButton, Stick};
use crate::input::devices::InputEvent;
use crate::input::mapper::Mapper;

/// Feeding input.
impl Game {
    /// The input, to feed by action name.
    pub fn input_mut(&mut self) -> &mut Input {
        self.world.recover_from_panic();
        self.world.input_mut()
    }

    /// The bindings in force: the world's resource if it has one, and otherwise the builder's.
    pub fn bindings(&self) -> &Bindings {
        self.world.try_resource().unwrap_or(self.mapper.bindings())
    }

    /// Feeds the input through the [`Bindings`]. A repeat of a button that is down is no new edge.
    pub fn button_down(&mut self, button: impl Into<Button>) {
        self.press(button.into(), 0);
    }

    /// The opposite of [`button_down`](Self::button_down).
    pub fn button_up(&mut self, button: impl Into<Button>) {
        let (mapper, input) = self.mapper_and_input();
        mapper.release(button.into(), 0, input);
    }

    /// Feeds a button of the gamepad with this number, which goes to that player's bindings.
    pub fn pad_button_down(&mut self, pad: usize, button: PadButton) {
        self.press(button.into(), pad);
    }

    /// The opposite of [`pad_button_down`](Self::pad_button_down).
    pub fn pad_button_up(&mut self, pad: usize, button: PadButton) {
        let (mapper, input) = self.mapper_and_input();
        mapper.release(button.into(), pad, input);
    }

    /// Feeds a stick of the gamepad with this number, from -1 to 1.
    pub fn pad_stick(&mut self, pad: usize, stick: Stick, value: f32) {
        let (mapper, input) = self.mapper_and_input();
        mapper.move_stick(stick, pad, value, input);
    }

    /// Feeds a turn of the mouse's wheel, in notches. Right and down are positive.
    pub fn scroll(&mut self, notches: Vec2) {
        let is_bound = !self.world.is_pointer_captured();
        let (mapper, input) = self.mapper_and_input();
        mapper.scroll(notches, is_bound, input);
    }

    fn press(&mut self, button: Button, pad: usize) {
        let is_bound = !(matches!(button, Button::Mouse(_)) && self.world.is_pointer_captured());
        let (mapper, input) = self.mapper_and_input();
        mapper.press(button, pad, is_bound, input);
    }

    /// Keeps some of what has been fed since the last step from the world, for a menu or a console that is outside it.
    /// Each [event](Input::events) for which `is_consumed` returns true is removed, and a button or a stick that it reports
    /// feeds no binding.
    ///
    /// ```
    /// # use actor_core::{InputEvent, prelude::*};
    /// let bindings = Bindings::new().action("jump", Key::Space);
    /// let mut game = Game::builder().bindings(bindings).build(Level::new("maze"))?;
    /// game.button_down(Key::Space);
    /// game.consume_input(|event| event == InputEvent::Down(Key::Space.into()));
    /// assert!(!game.world().input().pressed("jump"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn consume_input(&mut self, mut is_consumed: impl FnMut(InputEvent) -> bool) {
        let (mapper, input) = self.mapper_and_input();
        for (player, event) in input.remove_events(&mut is_consumed) {
            mapper.consume(event, player, input);
        }
    }

    /// Releases what the buttons and sticks that are held have fed to the bindings. Each feeds them again once it is
    /// pressed anew, or moves. Unlike [`release_all`](Self::release_all), it makes no event, and leaves what was fed by name.
    pub fn consume_held_input(&mut self) {
        let (mapper, input) = self.mapper_and_input();
        mapper.consume_held(input);
    }

    /// Releases every action and centres every axis. A window calls it on losing focus.
    pub fn release_all(&mut self) {
        let (mapper, input) = self.mapper_and_input();
        mapper.release_all(input);
    }

    /// Brings input that came from a snapshot or a save up to date with the buttons and sticks as they were last fed.
    /// What the player has let go of since is released, and what the player still holds is held, with no new press.
    /// After a load, names that have no binding are released too. At any other time it does nothing.
    ///
    /// The window calls it after each step, and so should a host of your own. [`restore`](Self::restore) does not,
    /// so that a restored game goes on exactly as it did before.
    ///
    /// ```
    /// # use actor_core::prelude::*;
    /// let bindings = Bindings::new().axis("move", Key::A, Key::D);
    /// let mut game = Game::builder().bindings(bindings).build(Level::new("maze"))?;
    /// game.button_down(Key::D);
    /// let checkpoint = game.snapshot()?;
    /// game.button_up(Key::D);
    ///
    /// game.restore(&checkpoint);
    /// assert_eq!(game.world().input().axis("move"), 1.0);
    /// game.resync_input();
    /// assert_eq!(game.world().input().axis("move"), 0.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn resync_input(&mut self) {
        let (mapper, input) = self.mapper_and_input();
        mapper.resync(input);
    }

    /// The mapper, with any change to the resource in force.
    pub(super) fn mapper_and_input(&mut self) -> (&mut Mapper, &mut Input) {
        self.world.recover_from_panic();
        let (input, bindings) = self.world.input_and_bindings();
        if let Some(bindings) = bindings {
            self.mapper.adopt(bindings, input);
        }
        (&mut self.mapper, input)
    }
}
