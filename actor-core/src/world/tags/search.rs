//! Finding the actors that match a tag. One whose tags were never changed is found through its type, and any other
//! through the index. Each search takes a pool to keep to, or `None` for all.

use super::holders::Holder;
use super::table::Tags;
use crate::collections::sort::sort_by_key;
use crate::id::ActorId;
use crate::object::wiring::peers::tag_matches;
use crate::world::storage::flags::RowFlags;
use crate::world::storage::store::Store;

impl Tags {
    /// The living actors that match `query`, in spawn order.
    pub fn all_matching(&self, store: &Store, query: &str, pool: Option<u32>) -> Vec<ActorId> {
        let mut found = Vec::new();
        for pool in pools_with_tag(store, query, pool) {
            found.extend(self.unchanged(store, pool));
        }
        if let Some(tag) = self.trie.find(query) {
            let entries = self.trie.holders(tag).entries(pool);
            found.extend(entries.filter(|&(_, id)| is_living(store, id) && self.holds(id, tag)));
        }
        sort_by_key(&mut found, |&(order, _)| order);
        found.dedup();
        found.into_iter().map(|(_, id)| id).collect()
    }

    /// The tags of the types that have been spawned, and then those that actors have been given.
    pub fn known<'a>(&'a self, store: &'a Store) -> impl Iterator<Item = &'a str> {
        let of_types = store.pools().iter().flat_map(|pool| pool.layout.info.tags.iter().copied());
        of_types.chain(self.trie.paths())
    }

    /// The first of [`all_matching`](Self::all_matching) that is not `except`. Whatever it has to skip, the next search
    /// does not meet again.
    pub fn first_matching(
        &mut self,
        store: &Store,
        query: &str,
        pool: Option<u32>,
        except: ActorId,
    ) -> Option<ActorId> {
        let mut first = self.trie.find(query).and_then(|tag| {
            let mut holders = std::mem::take(self.trie.holders_mut(tag));
            let first =
                holders.first(pool, except, |id| is_living(store, id) && self.holds(id, tag));
            *self.trie.holders_mut(tag) = holders;
            first
        });
        for number in pools_with_tag(store, query, pool) {
            let start = self.unchanged(store, number).next();
            if self.unchanged_from.len() <= number {
                self.unchanged_from.resize(number + 1, 0);
            }
            self.unchanged_from[number] = start.map_or(store.last_order() + 1, |(order, _)| order);
            let candidate = self.unchanged(store, number).find(|&(_, id)| id != except);
            first = first.into_iter().chain(candidate).min();
        }
        first.map(|(_, id)| id)
    }

    /// The living actors of a pool that still have exactly the tags of their type, in spawn order.
    fn unchanged(&self, store: &Store, number: usize) -> impl Iterator<Item = Holder> {
        let pool = &store.pools()[number];
        let from = self.unchanged_from.get(number).copied().unwrap_or_default();
        (pool.orders.partition_point(|&order| order < from)..pool.orders.len())
            .filter(|&index| !pool.flags[index].intersects(RowFlags::ABSENT))
            .map(|index| (pool.orders[index], pool.ids[index]))
            .filter(|&(_, id)| !self.is_changed(id))
    }
}

fn is_living(store: &Store, id: ActorId) -> bool {
    store.row_unless(id, RowFlags::ABSENT).is_some()
}

/// The numbers of the pools whose type has a tag that matches `query`.
fn pools_with_tag(store: &Store, query: &str, only: Option<u32>) -> impl Iterator<Item = usize> {
    (0..store.pools().len()).filter(move |&number| {
        only.is_none_or(|only| only as usize == number)
            && store.pools()[number].layout.info.tags.iter().any(|own| tag_matches(own, query))
    })
}
