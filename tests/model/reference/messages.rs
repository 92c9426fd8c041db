//! Sending and broadcasting messages.

use super::Model;
use super::schedule::Pass;
use crate::interface::{Hook, Name};

impl Model {
    pub(super) fn send(&mut self, target: Name, message: Hook) {
        if self.exists(target) {
            let is_component = self[target].kind.is_component();
            self.deliver(if is_component { vec![target] } else { self.members(target) }, message);
        }
    }

    /// Delivers in tick order. The list of receivers is fixed before the first handler runs.
    pub(super) fn broadcast(&mut self, message: Hook) {
        let schedule = self.build_schedule();
        let mut pass = Pass::new(&schedule, Self::gets_messages);
        let mut receivers = Vec::new();
        for entry in &schedule.entries {
            pass.run_entry(self, entry, &mut |_, name| receivers.push(name));
        }
        self.deliver(receivers, message);
    }

    fn deliver(&mut self, receivers: Vec<Name>, message: Hook) {
        for receiver in receivers {
            if self.gets_messages(receiver) {
                self.run_hook(receiver, message);
            }
        }
    }
}
