//! What the game loop asks of the inspector.

use super::Tools;
use crate::host::window::keyboard::KeyEvent;
use crate::inspector::Inspector;
use crate::{DrawList, Error, FramePhase, Game, Key, Rect};

impl Tools {
    /// The inspector, if it is open.
    pub(super) fn inspector(&self) -> Option<&Inspector> {
        self.inspector.as_ref().map(|it| &it.1).filter(|it| it.is_open)
    }

    pub(super) fn inspector_mut(&mut self) -> Option<&mut Inspector> {
        self.inspector.as_mut().map(|it| &mut it.1).filter(|it| it.is_open)
    }

    pub fn inspector_key(&self) -> Option<Key> {
        self.inspector.as_ref().map(|it| it.0)
    }

    pub fn toggle_inspector(&mut self) {
        self.inspector.iter_mut().for_each(|it| it.1.toggle());
    }

    pub fn is_inspecting(&self) -> bool {
        self.inspector().is_some()
    }

    pub fn is_in_the_past(&self) -> bool {
        self.inspector().is_some_and(Inspector::is_in_the_past)
    }

    /// Whether a field of the inspector is being typed in, so that the game is not to get this.
    pub fn takes_key(&self, event: &KeyEvent) -> bool {
        let is_typing = match *event {
            KeyEvent::Down { key, .. } => Some(key) != self.inspector_key(),
            KeyEvent::Typed(_) => true,
            _ => false,
        };
        is_typing && self.inspector().is_some_and(|it| it.context.text_edit_focused())
    }

    pub fn takes_mouse(&self) -> bool {
        self.inspector().is_some_and(|it| !it.scene_view.has_mouse())
    }

    /// The part of the window, in pixels, that the panels leave for the game.
    pub fn game_area(&self) -> Option<Rect> {
        Some(self.inspector()?.scene_view.area).filter(|it| it.size().min_element() >= 1.0)
    }

    /// The open inspector's pause, as a count of the single steps that are due.
    pub fn paused_mut(&mut self) -> Option<&mut Option<usize>> {
        Some(&mut self.inspector_mut()?.paused)
    }

    /// A factor on real time.
    pub fn speed(&self) -> f64 {
        self.inspector().map_or(1.0, |it| it.speed)
    }

    /// Makes a step by `live`, unless the inspector has one of the past to show.
    pub fn step(&mut self, game: &mut Game, live: impl FnOnce(&mut Game)) {
        match &mut self.inspector {
            Some((_, inspector)) => inspector.step(game, live),
            None => live(game),
        }
    }

    /// Takes the seconds that each phase of a step took.
    pub fn add_phases(&mut self, phases: &[(FramePhase, f64)]) {
        if let Some(inspector) = self.inspector_mut() {
            inspector.add_phases(phases);
        }
    }

    /// Draws the world as the inspector shows it, if that is open.
    pub fn draw_world(&self, game: &mut Game, list: &mut DrawList) -> Option<Result<(), Error>> {
        Some(self.inspector()?.draw_world(game, list))
    }
}
