//! [`SpareLists`]: a free list for the heap memory of `SmallVec`s.

use smallvec::{Array, SmallVec};

/// The buffers of short lists that had outgrown their inline space when they were discarded. The next list to outgrow
/// its own takes one over, so that lists which come and go stop allocating.
pub(crate) struct SpareLists<A: Array>(Vec<SmallVec<A>>);

impl<A: Array> Default for SpareLists<A> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

/// A copy needs none of the original's spare memory.
impl<A: Array> Clone for SpareLists<A> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<A: Array> SpareLists<A> {
    pub fn push_to(&mut self, list: &mut SmallVec<A>, item: A::Item) {
        if list.len() == list.capacity()
            && !list.spilled()
            && let Some(mut spare) = self.0.pop()
        {
            spare.append(list);
            *list = spare;
        }
        list.push(item);
    }

    pub fn recycle(&mut self, mut list: SmallVec<A>) {
        if list.spilled() {
            list.clear();
            self.0.push(list);
        }
    }
}
