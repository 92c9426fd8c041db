//! `destroy_later` and `detach_later`.

use super::Model;

impl Model {
    /// Makes the calls that have been put off, and those that their hooks put off in turn.
    pub(super) fn end_postponed(&mut self) {
        while !self.to_destroy.is_empty() || !self.to_detach.is_empty() {
            for actor in std::mem::take(&mut self.to_destroy) {
                self.destroy(actor);
            }
            let mut components = std::mem::take(&mut self.to_detach);
            // A component waits for the siblings that require it.
            components.sort_by_key(|&it| self.is_required(it));
            for component in components {
                if self.exists(component)
                    && let Err(error) = self.detach(component)
                {
                    self.errors.push(error);
                }
            }
        }
    }
}
