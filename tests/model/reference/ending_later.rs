//! `destroy_later` and `detach_later`.

use super::Model;
use crate::situations::Situation;

impl Model {
    /// Makes the calls that have been put off, in order, and then those that their hooks put off in turn. A component
    /// goes to the back of the queue while a sibling that requires it is waiting there.
    pub(super) fn end_postponed(&mut self) {
        while let Some(name) = self.postponed.pop_front() {
            if !self.exists(name) {
                Situation::PostponedObjectHasGone.note();
                continue;
            }
            let waits = !self[name].is_field
                && self.dependent_of(name).is_some_and(|it| self.postponed.contains(&it));
            if !self[name].kind.is_component() {
                Situation::PostponedDestroy.note_if(self.is_alive(name));
                self.destroy(name);
            } else if waits {
                Situation::PostponedDetachWaitsForDependent.note();
                self.postponed.push_back(name);
            } else if let Err(error) = self.detach(name) {
                Situation::PostponedDetachIsRefused.note();
                self.errors.push(error);
            } else {
                Situation::PostponedDetach.note();
            }
        }
    }
}
