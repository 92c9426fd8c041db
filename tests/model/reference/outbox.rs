//! The outbox: calls that a `&mut self` hook leaves to be made once it has returned.

use actor_core::ErrorKind;

use super::Model;
use crate::interface::{Hook, Host, Name};
use crate::script;

impl Model {
    /// Runs a hook that takes an outbox. Its own error comes after those of its calls, unless a batch holds them back.
    pub(super) fn run_outbox_hook(&mut self, name: Name, hook: Hook) {
        let (operations, result) = script::run_outbox_hook(name, hook);
        match &mut self.held_operations {
            Some(held) => held.extend(operations),
            None => operations.iter().for_each(|operation| _ = self.apply(operation)),
        }
        if result.is_err() {
            self.errors.push(ErrorKind::Hook);
        }
    }

    /// Runs the ticks of a `parallel` batch, and then makes the calls that they have left.
    pub(super) fn hold_outboxes(&mut self, ticks: impl FnOnce(&mut Self)) {
        self.held_operations = Some(Vec::new());
        ticks(self);
        for operation in self.held_operations.take().unwrap_or_default() {
            self.apply(&operation);
        }
    }
}
