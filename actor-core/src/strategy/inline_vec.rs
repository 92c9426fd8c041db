//! `InlineVec`: a `SmallVec` that implements `FloatFree`.

use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::FloatFree;

/// A list that stores up to `N` items inline, and moves to the heap beyond that. Keeping a unit's lists inside the unit
/// lets a step read an army sequentially, without several cache misses for each unit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct InlineVec<T, const N: usize>(SmallVec<[T; N]>);

impl<T: FloatFree, const N: usize> FloatFree for InlineVec<T, N> {}

impl<T, const N: usize> Default for InlineVec<T, N> {
    fn default() -> Self {
        Self(SmallVec::new())
    }
}

impl<T, const N: usize> FromIterator<T> for InlineVec<T, N> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self(items.into_iter().collect())
    }
}

impl<T, const N: usize> Deref for InlineVec<T, N> {
    type Target = SmallVec<[T; N]>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T, const N: usize> DerefMut for InlineVec<T, N> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
