//! [`MinHeap`]: a binary heap in a [`TrackedVec`], so that a copy of it skips the entries that have not moved.

use super::clone_fields::clone_fields;
use super::tracked::TrackedVec;

#[derive(Default)]
pub(crate) struct MinHeap<T>(TrackedVec<T>);

clone_fields!(MinHeap<T> { 0 });

impl<T: Copy + Ord> MinHeap<T> {
    /// The entries, of which the first is the least.
    pub fn as_slice(&self) -> &[T] {
        &self.0
    }

    pub fn push(&mut self, entry: T) {
        let mut hole = self.0.len();
        self.0.push(entry);
        while hole > 0 && entry < self.0[(hole - 1) / 2] {
            self.0[hole] = self.0[(hole - 1) / 2];
            hole = (hole - 1) / 2;
            self.0[hole] = entry;
        }
    }

    pub fn pop(&mut self) -> Option<T> {
        let last = self.0.pop()?;
        let Some(&least) = self.0.first() else { return Some(last) };
        let mut hole = 0;
        loop {
            let mut child = 2 * hole + 1;
            if child + 1 < self.0.len() && self.0[child + 1] < self.0[child] {
                child += 1;
            }
            if child >= self.0.len() || last <= self.0[child] {
                self.0[hole] = last;
                return Some(least);
            }
            self.0[hole] = self.0[child];
            hole = child;
        }
    }

    /// Lets `edit` change the entries in any way. It must leave them in ascending order.
    pub fn rebuild(&mut self, edit: impl FnOnce(&mut Vec<T>)) {
        edit(self.0.edit_all());
    }

    pub fn clear(&mut self) {
        self.0.edit_header().clear();
    }
}
