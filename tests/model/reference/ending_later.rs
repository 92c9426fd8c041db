//! `destroy_later` and `detach_later`.

use super::Model;

impl Model {
    /// Makes the calls that have been put off, in order, and then those that their hooks put off in turn.
    pub(super) fn end_postponed(&mut self) {
        while let Some(name) = self.postponed.pop_front() {
            if !self.exists(name) {
                continue;
            }
            let waits = !self[name].is_field
                && self.dependent_of(name).is_some_and(|it| self.postponed.contains(&it));
            if !self[name].kind.is_component() {
                self.destroy(name);
            } else if waits {
                self.postponed.push_back(name);
            } else if let Err(error) = self.detach(name) {
                self.errors.push(error);
            }
        }
    }
}
