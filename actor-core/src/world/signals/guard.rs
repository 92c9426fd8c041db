//! Keeps hooks that call hooks from overflowing the stack, and reports the hooks that fail.

use crate::values::error::{Cause, Error, ErrorKind, short_name};
use crate::world::World;
use crate::world::model::info::Hook;
use crate::world::storage::store::Place;

/// How deep calls that run hooks may nest. This many fit a 2 MiB stack in a debug build.
const MAX_DEPTH: usize = 256;

/// A call that may run hooks.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Call {
    pub verb: &'static str,
    /// The type that is spawned, sent or switched.
    pub subject: &'static str,
    pub receiver: Option<&'static str>,
}

impl Call {
    pub fn new(verb: &'static str, subject: &'static str) -> Self {
        Self { verb, subject, receiver: None }
    }

    fn describe(&self) -> String {
        let to = self.receiver.map(|name| format!(" to `{name}`")).unwrap_or_default();
        format!("{} `{}`{to}", self.verb, short_name(self.subject))
    }
}

#[derive(Default)]
pub(crate) struct Guard {
    calls: Vec<Call>,
    /// Refusing everything until the outermost call returns is what ends a runaway that fans out.
    is_tripped: bool,
}

impl Guard {
    /// Forgets the calls that a panic cut short, and tells whether there were any.
    pub fn reset(&mut self) -> bool {
        self.is_tripped = false;
        self.calls.drain(..).len() > 0
    }

    #[cold]
    fn runaway(&self) -> Error {
        let mut repeated: Vec<String> = Vec::new();
        for call in self.calls[MAX_DEPTH / 2..].iter().map(Call::describe) {
            if !repeated.contains(&call) {
                repeated.push(call);
            }
        }
        let calls = repeated.join(", ");
        let message =
            format!("hooks nested more than {MAX_DEPTH} deep and were cut short: {calls}");
        Error::new(ErrorKind::Runaway, message)
    }
}

impl World {
    /// Runs `body`, unless calls are nested too deeply.
    #[inline]
    pub(in crate::world) fn nested<R>(
        &mut self,
        call: Call,
        body: impl FnOnce(&mut Self) -> R,
    ) -> Option<R> {
        let depth = self.guard.calls.len();
        if depth >= MAX_DEPTH || self.guard.is_tripped {
            if !std::mem::replace(&mut self.guard.is_tripped, true) {
                self.faults.push(self.guard.runaway());
            }
            return None;
        }
        self.guard.calls.push(call);
        let result = body(self);
        self.guard.calls.truncate(depth);
        self.guard.is_tripped &= depth > 0;
        Some(result)
    }

    /// As `nested`, for a call that returns its errors.
    pub(in crate::world) fn try_nested<R>(
        &mut self,
        call: Call,
        body: impl FnOnce(&mut Self) -> Result<R, Error>,
    ) -> Result<R, Error> {
        self.nested(call, body).unwrap_or_else(|| {
            let message = format!("cannot {}: hooks are nested too deeply", call.describe());
            Err(Error::new(ErrorKind::Runaway, message))
        })
    }

    #[inline]
    pub(in crate::world) fn run_hook<V>(&mut self, at: Place, name: &str, hook: Hook<V>, value: V) {
        if let Err(cause) = hook(self, at, value) {
            self.faults.push(self.hook_error(at, name, cause));
        }
    }

    #[cold]
    pub(in crate::world) fn hook_error(&self, place: Place, hook: &str, cause: Cause) -> Error {
        let message = format!("`{hook}` of {} failed", self.store.describe(place));
        Error::new(ErrorKind::Hook, message).about(self.store.id(place.row)).caused_by(cause)
    }

    /// Leaves an error for the step to report.
    #[cold]
    pub(in crate::world) fn refuse(&mut self, message: String) {
        self.faults.push(Error::new(ErrorKind::InvalidArgument, message));
    }

    pub(crate) fn take_faults(&mut self) -> Result<(), Error> {
        Error::gather(&mut self.faults)
    }
}
