//! [`Error`], the one error type of the public API, and helpers for writing its messages.

use std::fmt;

use crate::id::ActorId;

/// The underlying error that an [`Error`] reports as its `source`.
pub(crate) type Cause = Box<dyn std::error::Error + Send + Sync>;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A hook returned `Err`. That error is this one's `source`.
    Hook,
    /// A `#[find]` field that must be filled had no match.
    NotFound,
    /// A component's `requires`, `after`, `excludes` or `unique` would be broken, a field was to be detached, or a message was
    /// published or listened for without being declared.
    Wiring,
    /// A call named an actor or component that is destroyed or gone.
    Stale,
    /// Parents or tick prerequisites would form a loop.
    Cycle,
    /// An argument cannot be used, such as a negative duration or a parent of zero scale.
    InvalidArgument,
    /// A deferred actor was not finished by the end of the frame.
    Unfinished,
    /// Spawns, messages or timers kept causing more of themselves, and were cut short.
    Runaway,
    /// Something in the world is of a type that cannot be copied.
    NotCopyable,
    /// Something in the world is of a type that cannot be saved or hashed, or the world is in the middle
    /// of a frame.
    NotSaveable,
    /// A file could not be read or written.
    Io,
    /// A save, level or replay has a mistake, is damaged, or is from a newer program.
    BadFile,
    /// Two runs that should be identical have diverged.
    Desync,
    /// Another player has left, or stopped answering.
    Disconnected,
    /// No window could be opened.
    NoDisplay,
    /// None of these. It is for a game's own errors, and the framework never gives it.
    Other,
    /// [`World::try_spawn`](crate::World::try_spawn) found a collider in the way. [`Error::actor`] is that collider's actor.
    Blocked,
}

/// One thing that went wrong, or all that did in a frame.
///
/// `Debug` prints the same text as `Display`, so an error returned from `main` reads well.
pub struct Error(Box<Repr>);

enum Repr {
    One(Details),
    /// Two or more errors, none of which is itself `Several`.
    Several(Vec<Error>),
}

struct Details {
    kind: ErrorKind,
    message: String,
    actor: Option<ActorId>,
    cause: Option<Cause>,
}

impl Error {
    /// An error of your own, for code that extends the framework.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Repr::One(Details {
            kind,
            message: message.into(),
            actor: None,
            cause: None,
        })))
    }

    /// Records the actor that the error concerns. It has no effect on a group of errors.
    pub(crate) fn with_actor(mut self, actor: ActorId) -> Self {
        if let Repr::One(details) = &mut *self.0 {
            details.actor = Some(actor);
        }
        self
    }

    /// Records the underlying error. It has no effect on a group of errors.
    pub(crate) fn caused_by(mut self, cause: impl Into<Cause>) -> Self {
        if let Repr::One(details) = &mut *self.0 {
            details.cause = Some(cause.into());
        }
        self
    }

    /// Makes an [`ErrorKind::Cycle`] error that lists the members of the cycle. The middle of a long cycle is replaced
    /// by a count.
    pub(crate) fn cycle<T: Copy>(
        headline: &str,
        separator: &str,
        members: &[T],
        describe: impl Fn(T) -> String,
    ) -> Self {
        const SHOWN_AT_EACH_END: usize = 8;
        let hidden = SHOWN_AT_EACH_END..members.len().saturating_sub(SHOWN_AT_EACH_END);
        let mut names = Vec::new();
        for (index, &member) in members.iter().enumerate() {
            if !hidden.contains(&index) {
                names.push(describe(member));
            } else if index == hidden.start {
                names.push(format!("{} more", hidden.len()));
            }
        }
        Self::new(ErrorKind::Cycle, format!("{headline}: {}", names.join(separator)))
    }

    /// Drains `errors` into one result: `Ok` if there are none, the error itself if there is one, and otherwise a
    /// group.
    pub(crate) fn combine(errors: &mut Vec<Self>) -> Result<(), Self> {
        match errors.len() {
            0 | 1 => errors.pop().map_or(Ok(()), Err),
            _ => Err(Self(Box::new(Repr::Several(std::mem::take(errors))))),
        }
    }

    /// What sort of error this is. Of several, the first decides.
    pub fn kind(&self) -> ErrorKind {
        self.first().kind
    }

    /// The actor that it concerns, if there is one. Of several, the first decides.
    pub fn actor(&self) -> Option<ActorId> {
        self.first().actor
    }

    /// Each error, in the order in which they happened. A single error gives just itself.
    pub fn all(&self) -> &[Error] {
        match &*self.0 {
            Repr::One(_) => std::slice::from_ref(self),
            Repr::Several(errors) => errors,
        }
    }

    /// The owning form of [`all`](Self::all).
    #[cfg(feature = "serde")]
    pub(crate) fn into_all(self) -> Vec<Self> {
        match *self.0 {
            Repr::Several(errors) => errors,
            one => vec![Self(Box::new(one))],
        }
    }

    fn first(&self) -> &Details {
        match &*self.0 {
            Repr::One(details) => details,
            Repr::Several(errors) => errors[0].first(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 10;
        match &*self.0 {
            Repr::One(Details { message, cause: None, .. }) => f.write_str(message),
            Repr::One(Details { message, cause: Some(cause), .. }) => {
                write!(f, "{message}: {cause}")
            }
            Repr::Several(errors) => {
                write!(f, "{} errors:", errors.len())?;
                for error in errors.iter().take(SHOWN) {
                    write!(f, "\n- {error}")?;
                }
                if errors.len() > SHOWN {
                    write!(f, "\n- and {} more", errors.len() - SHOWN)?;
                }
                Ok(())
            }
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.first().cause.as_deref()?)
    }
}

/// Strips the module paths from a name given by `std::any::type_name`, so `a::B<c::D>` becomes `B<D>`.
pub(crate) fn short_name(full: &str) -> String {
    let in_path = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
    full.split_inclusive(|c| !in_path(c))
        .map(|piece| piece.rsplit("::").next().unwrap_or(piece))
        .collect()
}
