//! The inverted index of one tag: the actors that hold it or a tag under it.

use crate::collections::clone_fields::clone_fields;
use crate::collections::min_heap::MinHeap;
use crate::collections::sort::sort_by_key;
use crate::id::ActorId;

/// An actor with its spawn order, by which these sort.
pub(super) type Holder = (u64, ActorId);

/// How many more entries a heap may have, so that a small one is not compacted all the time.
const SLACK: usize = 16;

/// The holders in one pool, as a min-heap by spawn order with lazy deletion. An entry may be stale or repeated, so
/// whoever reads one checks it against the actor's own tags.
#[derive(Default)]
pub(super) struct PoolHolders {
    pool: u32,
    heap: MinHeap<Holder>,
    /// The additions less the removals.
    count: usize,
}

clone_fields!(PoolHolders { pool, heap, count });

impl PoolHolders {
    pub fn add(&mut self, holder: Holder) {
        self.count += 1;
        self.heap.push(holder);
    }

    /// Counts one removal, and returns whether most of the entries are now stale, which calls for `compact`.
    pub fn count_removal(&mut self) -> bool {
        self.count -= 1;
        if self.count == 0 {
            self.heap.clear();
        }
        self.heap.as_slice().len() > self.count * 4 + SLACK
    }

    /// Drops the stale and the repeated entries, in place.
    pub fn compact(&mut self, holds: impl Fn(ActorId) -> bool) {
        self.heap.rebuild(|entries| {
            entries.retain(|&(_, id)| holds(id));
            sort_by_key(entries, |&(order, _)| order);
            entries.dedup();
        });
    }

    /// The earliest holder but `except`. The entries that fail `holds` on the way are dropped for good.
    pub fn first(&mut self, except: ActorId, holds: impl Fn(ActorId) -> bool) -> Option<Holder> {
        let mut excepted = None;
        while let Some(&(_, id)) = self.heap.as_slice().first() {
            if id == except {
                excepted = self.heap.pop();
            } else if holds(id) {
                break;
            } else {
                self.heap.pop();
            }
        }
        let first = self.heap.as_slice().first().copied();
        if let Some(excepted) = excepted {
            self.heap.push(excepted);
        }
        first
    }
}

/// The holders are kept by pool, so that a search for one type of actor passes no other.
#[derive(Default)]
pub(super) struct Holders(Vec<PoolHolders>);

clone_fields!(Holders { 0 });

impl Holders {
    pub fn in_pool(&mut self, pool: u32) -> &mut PoolHolders {
        let index = self.0.iter().position(|holders| holders.pool == pool).unwrap_or_else(|| {
            self.0.reserve_exact(1);
            self.0.push(PoolHolders { pool, ..PoolHolders::default() });
            self.0.len() - 1
        });
        &mut self.0[index]
    }

    /// The entries of one pool or of all, in no order.
    pub fn entries(&self, pool: Option<u32>) -> impl Iterator<Item = Holder> {
        let chosen = self.0.iter().filter(move |it| pool.is_none_or(|pool| it.pool == pool));
        chosen.flat_map(|holders| holders.heap.as_slice()).copied()
    }

    /// As [`PoolHolders::first`], over one pool or all.
    pub fn first(
        &mut self,
        pool: Option<u32>,
        except: ActorId,
        holds: impl Fn(ActorId) -> bool,
    ) -> Option<Holder> {
        let chosen = self.0.iter_mut().filter(|it| pool.is_none_or(|pool| it.pool == pool));
        chosen.filter_map(|holders| holders.first(except, &holds)).min()
    }
}
