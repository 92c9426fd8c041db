//! The lists that hold the results of queries. Their memory comes from a pool for each thread and returns to it, so a
//! query allocates nothing once the pool is warm.

use std::cell::RefCell;
use std::thread::LocalKey;

use super::proxies::ColliderKey;
use crate::geometry::narrow_phase::Impact;

pub(super) type CastHit = (ColliderKey, Impact);

/// The most lists that a pool keeps. More are in use at once only if a game holds on to iterators.
const MAX_SPARE: usize = 8;

type Pool<T> = RefCell<Vec<Vec<T>>>;

pub(super) trait Pooled: Copy + 'static {
    fn pool() -> &'static LocalKey<Pool<Self>>;
}

impl Pooled for CastHit {
    fn pool() -> &'static LocalKey<Pool<Self>> {
        thread_local!(static POOL: Pool<CastHit> = const { RefCell::new(Vec::new()) });
        &POOL
    }
}

impl Pooled for ColliderKey {
    fn pool() -> &'static LocalKey<Pool<Self>> {
        thread_local!(static POOL: Pool<ColliderKey> = const { RefCell::new(Vec::new()) });
        &POOL
    }
}

/// A list of results, and an iterator over it.
pub(super) struct Results<T: Pooled> {
    pub list: Vec<T>,
    next: usize,
}

impl<T: Pooled> Default for Results<T> {
    fn default() -> Self {
        Self { list: Vec::new(), next: 0 }
    }
}

impl<T: Pooled> Results<T> {
    pub fn push(&mut self, result: T) {
        // The pool is gone while its thread exits.
        if self.list.capacity() == 0
            && let Ok(Some(spare)) = T::pool().try_with(|pool| pool.borrow_mut().pop())
        {
            self.list = spare;
        }
        self.list.push(result);
    }
}

impl<T: Pooled> Iterator for Results<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        let result = *self.list.get(self.next)?;
        self.next += 1;
        Some(result)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.list.len() - self.next;
        (left, Some(left))
    }
}

impl<T: Pooled> Drop for Results<T> {
    fn drop(&mut self) {
        if self.list.capacity() > 0 {
            self.list.clear();
            _ = T::pool().try_with(|pool| {
                let mut pool = pool.borrow_mut();
                if pool.len() < MAX_SPARE {
                    pool.push(std::mem::take(&mut self.list));
                }
            });
        }
    }
}
