//! Calling one hook, and collecting the errors that `Game::step` reports.

use crate::error::{Cause, Error, ErrorKind};
use crate::id::Part;
use crate::object::type_info::Hook;
use crate::world::World;
use crate::world::storage::place::{Place, Row};

impl World {
    /// Calls one hook of one object. If it returns an error, that is kept for the step to report under the hook's
    /// `name`.
    #[inline]
    pub(super) fn run_hook<V>(&mut self, place: Place, name: &str, hook: Hook<V>, value: V) {
        let Place { row, part } = place;
        self.call_stack.set_running(row.part(part));
        if let Err(cause) = hook(self, row, part, value) {
            self.report_hook_error(row, part, name, cause);
        }
    }

    /// Records a hook's error.
    ///
    /// The row and part are separate parameters for speed. A whole `Place` would be passed in memory, so `run_hook`
    /// would write it before every hook and read it back at once, which stalls the processor.
    #[cold]
    #[inline(never)]
    pub(super) fn report_hook_error(&mut self, row: Row, part: Part, hook: &str, cause: Cause) {
        self.errors.push(self.hook_error(row.part(part), hook, cause));
    }

    #[cold]
    pub(super) fn hook_error(&self, place: Place, hook: &str, cause: Cause) -> Error {
        let message = format!("`{hook}` of {} failed", self.store.describe(place));
        Error::new(ErrorKind::Hook, message).with_actor(self.store.id(place.row)).caused_by(cause)
    }

    /// Leaves an error for the step to report.
    #[cold]
    pub(super) fn report_invalid_argument(&mut self, message: String) {
        self.errors.push(Error::new(ErrorKind::InvalidArgument, message));
    }

    /// Takes the errors that have been recorded, combined into one.
    pub(crate) fn take_errors(&mut self) -> Result<(), Error> {
        Error::combine(&mut self.errors)
    }
}
