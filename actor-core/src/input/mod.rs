//! [`Input`]: the state of each player's named actions, axes and pointer. [`mapper`] feeds it from physical controls.

pub(crate) mod bindings;
pub(crate) mod buttons;
pub(crate) mod devices;
mod labels;
pub(crate) mod mapper;
pub(crate) mod player;
mod raw;
#[cfg(feature = "serde")]
pub(crate) mod saved;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use glam::Vec2;

use self::devices::Devices;

/// The players' actions, axes and pointers. A clone is cheap, and does not change afterwards.
///
/// Its own methods read and feed player 0. An action that nothing has fed is up, and such an axis
/// is 0.
///
/// ```
/// # use actor_core::prelude::*;
/// let mut game = Game::new(Level::new("test"))?;
/// game.input_mut().press("jump");
/// assert!(game.world().input().pressed("jump"));
///
/// game.step(1.0 / 60.0)?;
/// let input = game.world().input();
/// assert!(input.held("jump") && !input.pressed("jump"));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Input {
    /// The players, sorted by number. The list is copied on write, which makes a clone cheap.
    players: Arc<Vec<Player>>,
    /// The number of the player that the methods read and feed.
    player: usize,
    /// Whether `pressed` and `released` report the edges of the fixed step, and not those of the frame.
    in_fixed_step: bool,
    view: View,
    /// The action names that were queried but that no player has, each with whether it has been reported yet. This
    /// only serves warnings, and is `None` in a game without bindings.
    unknown: Option<Arc<Mutex<BTreeMap<String, bool>>>>,
}

/// How much the methods show. It is `Open` between frames.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum View {
    /// All but the actions that went down during a capture.
    #[default]
    Open,
    /// Nothing, since another object has captured the input.
    Captured,
    /// All of it.
    Owner,
}

#[derive(Clone, Debug, Default)]
struct Player {
    number: usize,
    /// The player's actions and axes, sorted by name.
    actions: Vec<Action>,
    pointer: Vec2,
    /// The commands since the last frame, and since the last fixed step.
    commands: Vec<Command>,
    fixed_commands: Vec<Command>,
    devices: Devices,
}

/// A value in a player's input: the name of its type in files, and the value as text. The field names are part of the file
/// formats.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Command {
    pub name: Arc<str>,
    pub value: Arc<str>,
}

/// The state of one name, which can serve as an action, an axis or both.
#[derive(Clone, Debug, Default)]
struct Action {
    name: Arc<str>,
    held: bool,
    axis: f32,
    /// The edges since the last frame.
    frame: Edges,
    /// The edges since the last fixed step. They are separate because a frame may have no fixed step, or several.
    fixed: Edges,
    /// Whether it has been down during a capture, and is hidden until it has come up.
    is_swallowed: bool,
    /// Whether it was down as this frame's capture began, so that the game sees it come up.
    is_cut_off: bool,
    /// This is no part of the simulation, so saves and checksums leave it out.
    origin: Origin,
}

/// Where the state of an action came from. State from a snapshot or a save tells what was held back then, which the
/// player may have let go of since.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Origin {
    #[default]
    Fed,
    Snapshot,
    #[cfg_attr(not(feature = "serde"), allow(dead_code))]
    Save,
}

/// The transitions of an action over some period. Both are set if it went down and up within that period.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Edges {
    pressed: bool,
    released: bool,
}

impl Input {
    /// Whether the action went down since the last frame or, in `fixed_tick`, the last fixed step.
    pub fn pressed(&self, action: &str) -> bool {
        self.edges(action).pressed
    }

    /// Whether the action is down.
    pub fn held(&self, action: &str) -> bool {
        self.action(action).is_some_and(|action| action.held)
    }

    /// Whether the action came up since the last frame or, in `fixed_tick`, the last fixed step.
    pub fn released(&self, action: &str) -> bool {
        let is_cut_off = || self.action_of(self.player, action).is_some_and(|it| it.is_cut_off);
        self.edges(action).released || self.is_captured() && !self.in_fixed_step && is_cut_off()
    }

    /// The value of an axis. Bound keys give -1, 0 or 1.
    pub fn axis(&self, axis: &str) -> f32 {
        self.action(axis).map_or(0.0, |action| action.axis)
    }

    /// Two axes as a vector, which is not normalised.
    pub fn axis2(&self, x: &str, y: &str) -> Vec2 {
        Vec2::new(self.axis(x), self.axis(y))
    }

    /// Where the pointer is, in world units.
    pub fn pointer(&self) -> Vec2 {
        self.current_player().map_or(Vec2::ZERO, |player| player.pointer)
    }

    /// Whether another object has [captured](crate::World::capture_input) this frame's input, so that none shows here.
    pub fn is_captured(&self) -> bool {
        self.view == View::Captured
    }

    #[cfg(feature = "serde")]
    pub(crate) fn current_commands(&self) -> &[Command] {
        match self.current_player() {
            Some(player) if self.in_fixed_step => &player.fixed_commands,
            Some(player) => &player.commands,
            None => &[],
        }
    }

    fn current_player(&self) -> Option<&Player> {
        self.players.iter().find(|player| player.number == self.player)
    }

    /// Looks up one of the current player's actions. A name that no player has is recorded for a warning.
    fn action(&self, name: &str) -> Option<&Action> {
        let found = self
            .current_player()
            .and_then(|player| player.actions.iter().find(|a| *a.name == *name));
        if found.is_none()
            && let Some(unknown) = &self.unknown
            && self.names().all(|known| known != name)
        {
            let mut unknown = unknown.lock().unwrap_or_else(PoisonError::into_inner);
            if !unknown.contains_key(name) {
                unknown.insert(name.to_owned(), false);
            }
        }
        found.filter(|action| match self.view {
            View::Open => !action.is_swallowed,
            View::Captured => false,
            View::Owner => true,
        })
    }

    pub(crate) fn with_view(&self, view: View) -> Self {
        Self { view, ..self.clone() }
    }

    /// Hides the input until the end of the frame.
    pub(crate) fn begin_capture(&mut self) {
        self.view = View::Captured;
        self.update_actions(|action| {
            let was_held = action.frame.released || action.held && !action.frame.pressed;
            action.is_cut_off =
                was_held && !action.is_swallowed && (action.held || !action.frame.pressed);
            action.is_swallowed |= action.held || action.frame.pressed;
        });
    }

    /// Yields the names of every player's actions and axes, with repeats.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.players.iter().flat_map(|player| &player.actions).map(|action| &*action.name)
    }

    /// Starts recording the unknown names that are read.
    pub(crate) fn watch_for_unknown_names(&mut self) {
        self.unknown.get_or_insert_default();
    }

    /// Calls `report` with each unknown name that has been read and not yet reported.
    pub(crate) fn report_unknown_names(&self, mut report: impl FnMut(&str)) {
        let Some(unknown) = &self.unknown else { return };
        for (name, is_reported) in &mut *unknown.lock().unwrap_or_else(PoisonError::into_inner) {
            if !*is_reported {
                *is_reported = true;
                report(name);
            }
        }
    }

    fn edges(&self, name: &str) -> Edges {
        let edges = |action: &Action| if self.in_fixed_step { action.fixed } else { action.frame };
        self.action(name).map(edges).unwrap_or_default()
    }

    /// Applies `change` to every action of every player.
    fn update_actions(&mut self, mut change: impl FnMut(&mut Action)) {
        for player in self.players_mut() {
            for action in &mut player.actions {
                change(action);
            }
        }
    }

    fn players_mut(&mut self) -> std::slice::IterMut<'_, Player> {
        Arc::make_mut(&mut self.players).iter_mut()
    }

    /// Keeps this frame's edges and commands for the next fixed step, however many frames away that is.
    pub(crate) fn save_edges_for_fixed_step(&mut self) {
        self.update_actions(|action| {
            if !action.is_swallowed {
                action.fixed.pressed |= action.frame.pressed;
                action.fixed.released |= action.frame.released;
            }
        });
        self.players_mut()
            .for_each(|player| player.fixed_commands.extend_from_slice(&player.commands));
    }

    /// Makes `pressed` and `released` report the edges since the last fixed step.
    pub(crate) fn begin_fixed_step(&mut self) {
        self.in_fixed_step = true;
    }

    /// Ends the fixed step, if one is open, and clears its edges so that only one step sees each.
    pub(crate) fn end_fixed_step(&mut self) {
        if self.in_fixed_step {
            self.in_fixed_step = false;
            self.update_actions(|action| action.fixed = Edges::default());
            self.players_mut().for_each(|player| player.fixed_commands.clear());
        }
    }

    /// Clears the frame's edges, commands and events.
    pub(crate) fn end_frame(&mut self) {
        self.view = View::Open;
        for player in self.players_mut() {
            for action in &mut player.actions {
                action.frame = Edges::default();
                action.is_swallowed &= action.held;
                action.is_cut_off = false;
            }
            player.commands.clear();
            player.devices.end_frame();
        }
    }

    /// Releases every held action and centres every axis.
    pub(crate) fn release_all(&mut self) {
        self.update_actions(|action| action.resync(false, 0.0));
    }

    /// Records where the state of every action came from.
    pub(crate) fn set_origin(&mut self, origin: Origin) {
        self.update_actions(|action| action.origin = origin);
    }

    /// Returns one player's action, without recording an unknown name.
    fn action_of(&self, player: usize, name: &str) -> Option<&Action> {
        let player = self.players.iter().find(|candidate| candidate.number == player)?;
        player.actions.iter().find(|action| *action.name == *name)
    }

    /// Releases whatever a save brought and nothing has fed since.
    fn release_loaded(&mut self) {
        let mut actions = self.players.iter().flat_map(|player| &player.actions);
        if actions.any(|action| action.origin == Origin::Save) {
            self.update_actions(|action| {
                if action.origin == Origin::Save {
                    action.resync(false, 0.0);
                }
            });
        }
    }
}

impl Action {
    /// Corrects the state. Going down is no edge here, because the press has been seen already: a second one would
    /// make the key that rewinds a game rewind it again.
    fn resync(&mut self, held: bool, axis: f32) {
        self.frame.released |= self.held && !held;
        self.held = held;
        self.axis = axis;
        self.origin = Origin::Fed;
    }
}
