//! The two ways in which an actor is stored in a row. A removed actor's row stays until the pool is compacted.

use crate::object::traits::Actor;

/// Whether `A` is stored in an `Option`, so that it can be dropped as soon as it is removed.
///
/// Dropping a type without a destructor has no visible effect, so such a type is stored [`Bare`]. Its ticks then read
/// exactly the memory that a hand-written loop would.
pub(crate) const fn uses_option_cell<A>() -> bool {
    std::mem::needs_drop::<A>()
}

/// A cell that is never empty. Only the row's flags tell whether its actor has been removed.
pub(crate) struct Bare<A>(pub A);

/// The element of a column: either `Option<A>` or [`Bare<A>`].
pub(crate) trait RowValue: Send + Sync + 'static {
    type Actor: Actor;
    fn get(&self) -> Option<&Self::Actor>;
    fn get_mut(&mut self) -> Option<&mut Self::Actor>;
    fn cloned(&self, clone: fn(&Self::Actor) -> Self::Actor) -> Self;
    /// Removes the actor, if this kind of cell can be empty.
    fn take(&mut self) -> Option<Self::Actor>;
}

impl<A: Actor> RowValue for Option<A> {
    type Actor = A;

    #[inline(always)]
    fn get(&self) -> Option<&A> {
        self.as_ref()
    }

    #[inline(always)]
    fn get_mut(&mut self) -> Option<&mut A> {
        self.as_mut()
    }

    #[inline(always)]
    fn cloned(&self, clone: fn(&A) -> A) -> Self {
        self.as_ref().map(clone)
    }

    fn take(&mut self) -> Option<A> {
        Option::take(self)
    }
}

impl<A: Actor> RowValue for Bare<A> {
    type Actor = A;

    #[inline(always)]
    fn get(&self) -> Option<&A> {
        Some(&self.0)
    }

    #[inline(always)]
    fn get_mut(&mut self) -> Option<&mut A> {
        Some(&mut self.0)
    }

    #[inline(always)]
    fn cloned(&self, clone: fn(&A) -> A) -> Self {
        Self(clone(&self.0))
    }

    fn take(&mut self) -> Option<A> {
        None
    }
}
