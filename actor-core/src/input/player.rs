//! One player's share of the input, to read and to feed.

use std::ops::Deref;
use std::sync::Arc;

use glam::Vec2;

#[cfg(feature = "serde")]
use super::Command;
use super::{Action, Input, Origin, Player};

/// Choosing a player, and feeding.
impl Input {
    /// One player's input, to read.
    pub fn player(&self, number: usize) -> PlayerInput {
        PlayerInput(Self { player: number, ..self.clone() })
    }

    /// One player's input, to feed.
    pub fn player_mut(&mut self, number: usize) -> PlayerInputMut<'_> {
        let players = Arc::make_mut(&mut self.players);
        let index = match players.binary_search_by_key(&number, |player| player.number) {
            Ok(index) => index,
            Err(index) => {
                players.insert(index, Player { number, ..Player::default() });
                index
            }
        };
        PlayerInputMut(&mut players[index])
    }

    /// Puts an action down. If it is down already, nothing happens.
    pub fn press(&mut self, action: &str) {
        self.player_mut(self.player).press(action);
    }

    /// Lets an action up. If it is up already, nothing happens.
    pub fn release(&mut self, action: &str) {
        self.player_mut(self.player).release(action);
    }

    /// Sets an axis, which keeps its value until set again. A value that is not finite sets 0.
    pub fn set_axis(&mut self, axis: &str, value: f32) {
        self.player_mut(self.player).set_axis(axis, value);
    }

    /// Moves the pointer to a point in world units.
    pub fn set_pointer(&mut self, position: Vec2) {
        self.player_mut(self.player).set_pointer(position);
    }

    #[cfg(feature = "serde")]
    pub(crate) fn own_player_mut(&mut self) -> PlayerInputMut<'_> {
        self.player_mut(self.player)
    }
}

/// One player's view of the [`Input`], with all its reading methods.
#[derive(Clone, Debug)]
pub struct PlayerInput(pub(super) Input);

impl Deref for PlayerInput {
    type Target = Input;

    fn deref(&self) -> &Input {
        &self.0
    }
}

/// Feeds one player's share of the [`Input`].
#[derive(Debug)]
pub struct PlayerInputMut<'a>(pub(super) &'a mut Player);

impl PlayerInputMut<'_> {
    /// As [`Input::press`].
    pub fn press(&mut self, action: &str) {
        let action = self.feed(action);
        action.frame.pressed |= !action.held;
        action.is_swallowed &= action.held;
        action.held = true;
    }

    /// As [`Input::release`].
    pub fn release(&mut self, action: &str) {
        let action = self.feed(action);
        action.frame.released |= action.held;
        action.held = false;
    }

    /// As [`Input::set_axis`].
    pub fn set_axis(&mut self, axis: &str, value: f32) {
        self.feed(axis).axis = if value.is_finite() { value } else { 0.0 };
    }

    /// As [`Input::set_pointer`].
    pub fn set_pointer(&mut self, position: Vec2) {
        self.0.pointer = position;
    }

    #[cfg(feature = "serde")]
    pub(crate) fn extend_commands(&mut self, commands: &[Command]) {
        self.0.commands.extend_from_slice(commands);
    }

    /// Makes `name` known, without changing its state.
    pub(crate) fn declare(&mut self, name: &str) {
        self.action(name);
    }

    /// Returns the action called `name`, for the caller to give it a new state.
    fn feed(&mut self, name: &str) -> &mut Action {
        let action = self.action(name);
        action.origin = Origin::Fed;
        action
    }

    /// Returns the action called `name`, adding it if it is new.
    pub(super) fn action(&mut self, name: &str) -> &mut Action {
        let actions = &mut self.0.actions;
        let index = match actions.binary_search_by(|action| (*action.name).cmp(name)) {
            Ok(index) => index,
            Err(index) => {
                actions.insert(index, Action { name: name.into(), ..Action::default() });
                index
            }
        };
        &mut actions[index]
    }
}
