//! Calling one hook, and collecting the errors that `Game::step` reports.

use crate::error::{Cause, Error, ErrorKind};
use crate::id::Part;
use crate::object::hook_param::kinds::MissingResource;
use crate::object::type_info::{Hook, Outcome};
use crate::world::World;
use crate::world::storage::place::{Place, Row};

impl World {
    /// Calls one hook of one object, and carries out its outbox. If it returns an error, that is kept for the step to
    /// report under the hook's `name`.
    #[inline(always)]
    pub(super) fn run_hook<V>(&mut self, place: Place, name: &str, hook: Hook<V>, value: V) {
        let Place { row, part } = place;
        self.call_stack.set_running(row.part(part));
        let outcome = hook(self, row, part, value);
        if outcome.is_err() | !self.outboxes.current.is_empty() {
            self.finish_hook(row, part, name, outcome);
        }
    }

    /// Carries out the outbox of a hook that has returned, and then records its error if it has one.
    ///
    /// The row and part are separate parameters for speed. A whole `Place` would be passed in memory, so `run_hook`
    /// would write it before every hook and read it back at once, which stalls the processor.
    #[inline(never)]
    pub(super) fn finish_hook(&mut self, row: Row, part: Part, hook: &str, outcome: Outcome) {
        self.deliver_outbox();
        if let Err(cause) = outcome {
            self.errors.push(self.hook_error(row.part(part), hook, cause));
        }
    }

    #[cold]
    pub(super) fn hook_error(&self, place: Place, hook: &str, cause: Cause) -> Error {
        let (object, actor) = (self.store.describe(place), self.store.id(place.row));
        if cause.is::<MissingResource>() {
            let message =
                format!("`{hook}` of {object} was skipped: {cause}, or take it as an `Option`");
            return Error::new(ErrorKind::NotFound, message).with_actor(actor);
        }
        Error::new(ErrorKind::Hook, format!("`{hook}` of {object} failed"))
            .with_actor(actor)
            .caused_by(cause)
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

/// Only the inspector's profiler takes note of these.
#[cfg(not(feature = "inspector"))]
impl World {
    #[inline(always)]
    pub(super) fn note_ticking(&self, _: Option<Place>) {}

    #[inline(always)]
    pub(super) fn note_message(
        &self,
        _: Place,
        _: &crate::object::type_info::Handler,
        _: &dyn std::any::Any,
    ) {
    }
}
