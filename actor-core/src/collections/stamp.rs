//! Change stamps, and [`Stamped`]: a value that is copied only if the destination does not hold it already.
//!
//! A stamp names one state of one value. Stamps come from a single counter, so two copies that have the same stamp are
//! equal, whichever worlds and timelines they are in. The reverse does not hold, and nothing that a game can observe may
//! depend on a stamp.

use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Returns a stamp that has not been used before in this process. It is never zero.
pub(super) fn new_stamp() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Relaxed) + 1
}

/// A value with one stamp, which any mutable borrow clears. It suits what seldom changes. A table that changes a row at a
/// time should be [`Tracked`](super::tracked::Tracked).
#[derive(Debug, Default)]
pub(crate) struct Stamped<T> {
    value: T,
    /// Zero if the value has not been copied since it was last borrowed mutably.
    stamp: AtomicU64,
}

/// Returns a stamp, and first replaces it with a new one if it is zero.
fn seal(stamp: &AtomicU64) -> u64 {
    if stamp.load(Relaxed) == 0 {
        // If this fails, another thread that is copying the same value has stamped it.
        _ = stamp.compare_exchange(0, new_stamp(), Relaxed, Relaxed);
    }
    stamp.load(Relaxed)
}

impl<T> Stamped<T> {
    /// Whether the two are known to be equal.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        self.stamp.load(Relaxed) == seal(&other.stamp)
    }
}

impl<T> Deref for Stamped<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Stamped<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        *self.stamp.get_mut() = 0;
        &mut self.value
    }
}

impl<T: Clone> Clone for Stamped<T> {
    fn clone(&self) -> Self {
        Self { value: self.value.clone(), stamp: seal(&self.stamp).into() }
    }

    fn clone_from(&mut self, source: &Self) {
        if !self.is_copy_of(source) {
            self.value.clone_from(&source.value);
            self.stamp = seal(&source.stamp).into();
        }
    }
}
