//! The stack of calls that run hooks. It limits their depth, so that hooks which call each other without end give an
//! error and not a stack overflow.

use crate::error::{Error, ErrorKind, short_name};
use crate::id::ACTOR;
use crate::world::World;
use crate::world::storage::place::Place;
use crate::world::storage::store::Store;

/// How deep calls that run hooks may nest. This many fit a 2 MiB stack in a debug build.
const MAX_DEPTH: usize = 256;

/// A call into the world that may run hooks, described for error messages.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Call {
    /// What the call does, such as "spawn" or "send".
    verb: &'static str,
    /// The name of the type that is spawned, sent or switched.
    subject: &'static str,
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
    /// The calls in progress, outermost first, each with the object whose hook made it.
    calls: Vec<(Call, Option<Place>)>,
    /// The object whose hook was last entered at the current depth. It is the caller of the next nested call.
    running: Option<Place>,
    /// Whether the depth limit has been hit. Every call is then refused until the outermost one returns. Refusing only
    /// the deepest calls would not be enough: hooks that each make two calls would still make 2^256 in all.
    has_overflowed: bool,
}

impl CallStack {
    #[cfg(feature = "serde")]
    pub fn is_idle(&self) -> bool {
        self.calls.is_empty()
    }

    /// Records the object whose hook is about to run, so that the overflow error can name the callers.
    #[inline(always)]
    pub fn set_running(&mut self, object: Place) {
        self.running = Some(object);
    }

    #[cfg(feature = "rollback")]
    pub fn running(&self) -> Option<Place> {
        self.running
    }

    pub fn depth(&self) -> usize {
        self.calls.len()
    }

    /// Whether a further call would be allowed.
    #[inline]
    pub fn has_room(&self) -> bool {
        self.calls.len() < MAX_DEPTH && !self.has_overflowed
    }

    /// Records that the next calls are made for no one object.
    pub fn clear_running(&mut self) {
        self.running = None;
    }

    /// Forgets the calls that a panic cut short, and tells whether there were any.
    pub fn reset(&mut self) -> bool {
        self.has_overflowed = false;
        let had_calls = !self.calls.is_empty();
        self.calls.clear();
        had_calls
    }

    /// Builds the error for exceeding the limit. It lists the distinct calls in the deeper half of the stack, which
    /// leaves out the calls that only led up to the recursion.
    #[cold]
    fn overflow_error(&self, store: &Store) -> Error {
        let mut repeated: Vec<String> = Vec::new();
        for (call, caller) in &self.calls[MAX_DEPTH / 2..] {
            let mut description = call.describe();
            if let Some(place) = *caller {
                description += &format!(" in `{}`", store.info(place).object.name);
                if place.part != ACTOR {
                    description += &format!(" of `{}`", store.layout(place.row).name());
                }
            }
            if !repeated.contains(&description) {
                repeated.push(description);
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
    /// Runs `body` with `call` pushed on the stack. If calls are nested too deeply, it returns `None` without running
    /// `body`, and the step reports the overflow once.
    #[inline]
    pub(super) fn nested<R>(&mut self, call: Call, body: impl FnOnce(&mut Self) -> R) -> Option<R> {
        let depth = self.call_stack.calls.len();
        if !self.ensure_room() {
            return None;
        }
        let caller = self.call_stack.running.take();
        self.call_stack.calls.push((call, caller));
        let result = body(self);
        self.call_stack.running = caller;
        self.call_stack.calls.truncate(depth);
        if depth == 0 {
            self.call_stack.has_overflowed = false;
        }
        Some(result)
    }

    /// Whether a further call is allowed. If not, the step reports the overflow once.
    #[inline]
    pub(super) fn ensure_room(&mut self) -> bool {
        let has_room = self.call_stack.has_room();
        if !has_room && !self.call_stack.has_overflowed {
            self.call_stack.has_overflowed = true;
            self.errors.push(self.call_stack.overflow_error(&self.store));
        }
        has_room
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
