//! The stack of calls that run hooks. It limits their depth, so that hooks which call each other without end give an
//! error and not a stack overflow.

use crate::error::{Error, ErrorKind, short_name};
use crate::id::ACTOR;
use crate::world::World;
use crate::world::storage::store::{Place, Store};

/// How deep calls that run hooks may nest. This many fit a 2 MiB stack in a debug build.
const MAX_DEPTH: usize = 256;

/// A call that may run hooks.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Call {
    pub verb: &'static str,
    /// The type that is spawned, sent or switched.
    pub subject: &'static str,
}

impl Call {
    pub fn new(verb: &'static str, subject: &'static str) -> Self {
        Self { verb, subject }
    }

    fn describe(&self) -> String {
        format!("{} `{}`", self.verb, short_name(self.subject))
    }
}

#[derive(Clone, Default)]
pub(crate) struct CallStack {
    /// Each with the object whose hook made it.
    calls: Vec<(Call, Option<Place>)>,
    /// The object whose hook was last entered at this depth.
    running: Option<Place>,
    /// Refusing everything until the outermost call returns is what ends a runaway that fans out.
    has_overflowed: bool,
}

impl CallStack {
    #[cfg(feature = "serde")]
    pub fn is_idle(&self) -> bool {
        self.calls.is_empty()
    }

    /// Notes the object whose hook is about to run, so that a runaway can name its callers.
    #[inline(always)]
    pub fn set_running(&mut self, object: Place) {
        self.running = Some(object);
    }

    /// Forgets the calls that a panic cut short, and tells whether there were any.
    pub fn reset(&mut self) -> bool {
        self.has_overflowed = false;
        self.calls.drain(..).len() > 0
    }

    #[cold]
    fn overflow_error(&self, store: &Store) -> Error {
        let mut repeated: Vec<String> = Vec::new();
        for (call, caller) in &self.calls[MAX_DEPTH / 2..] {
            let caller = caller.map(|place| {
                let (own, actor) = (store.info(place).object.name, store.layout(place.row).name());
                if place.part == ACTOR {
                    format!(" in `{own}`")
                } else {
                    format!(" in `{own}` of `{actor}`")
                }
            });
            let call = call.describe() + &caller.unwrap_or_default();
            if !repeated.contains(&call) {
                repeated.push(call);
            }
        }
        let calls = repeated.join(", ");
        let message = format!(
            "hooks nested more than {MAX_DEPTH} deep and were cut short: {calls}; if the chain is meant, let a timer carry it on with `after(0.0, ..)`"
        );
        Error::new(ErrorKind::Runaway, message)
    }
}

impl World {
    /// Runs `body`, unless calls are nested too deeply.
    #[inline]
    pub(super) fn nested<R>(&mut self, call: Call, body: impl FnOnce(&mut Self) -> R) -> Option<R> {
        let depth = self.call_stack.calls.len();
        if depth >= MAX_DEPTH || self.call_stack.has_overflowed {
            if !std::mem::replace(&mut self.call_stack.has_overflowed, true) {
                self.errors.push(self.call_stack.overflow_error(&self.store));
            }
            return None;
        }
        let caller = self.call_stack.running.take();
        self.call_stack.calls.push((call, caller));
        let result = body(self);
        self.call_stack.running = caller;
        self.call_stack.calls.truncate(depth);
        self.call_stack.has_overflowed &= depth > 0;
        Some(result)
    }

    /// As `nested`, for a call that returns its errors.
    pub(super) fn try_nested<R>(
        &mut self,
        call: Call,
        body: impl FnOnce(&mut Self) -> Result<R, Error>,
    ) -> Result<R, Error> {
        self.nested(call, body).unwrap_or_else(|| {
            let message = format!("cannot {}: hooks are nested too deeply", call.describe());
            Err(Error::new(ErrorKind::Runaway, message))
        })
    }
}
