//! Calls through an interface.

use super::Model;
use crate::interface::{Hook, Name};
use crate::script;
use crate::situations::Situation;

impl Model {
    /// Calls the target, or else an actor's first component that implements the interface, whatever the switches say.
    /// Returns the object that was called.
    pub(super) fn poke(&mut self, target: Name, ping: usize) -> Option<Name> {
        let object = self.addressees(target).into_iter().find(|&it| self[it].kind.is_pokable())?;
        Situation::InterfaceCallGoesToComponent.note_if(object != target);
        Situation::InterfaceCallIgnoresSwitch.note_if(!self.is_switched_on(object));
        _ = script::run_hook(self, object, Hook::Poked(ping));
        Some(object)
    }
}
