use std::any::TypeId;

use crate::id::{ActorId, Handle};
use crate::object::hook_param::request::PartRequest;
use crate::object::traits::{Actor, Component};
use crate::object::wiring::rules::Phase;
use crate::world::World;
use crate::world::storage::column::{cells, cells_mut};
use crate::world::storage::flags::RowFlags;
use crate::world::storage::layout::Layout;
use crate::world::storage::slots::Row;

/// Enumerations. Each is in spawn order, and leaves out deferred and destroyed actors.
impl World {
    /// The first actor of type `A`.
    pub fn find<A: Actor>(&self) -> Option<Handle<A>> {
        self.iter::<A>().next().map(|(handle, _)| handle)
    }

    /// Every actor of type `A`. The list borrows nothing, so the world can change while you go
    /// through it.
    pub fn find_all<A: Actor>(&self) -> Vec<Handle<A>> {
        self.iter::<A>().map(|(handle, _)| handle).collect()
    }

    /// Every actor but the controllers and the game mode.
    pub fn actors(&self) -> Vec<ActorId> {
        let is_plain = |layout: &Layout| matches!(layout.info.phase, Phase::Group(_));
        self.store.ids(self.store.in_spawn_order(self.store.rows(RowFlags::ABSENT, is_plain)))
    }

    /// Every actor of type `A`, with its handle.
    pub fn iter<A: Actor>(&self) -> impl Iterator<Item = (Handle<A>, &A)> {
        let pool = self.store.pool_of::<A>().map(|pool| &self.store.pools[pool as usize]);
        let (ids, flags) = pool.map(|pool| (&pool.ids[..], &pool.flags[..])).unwrap_or_default();
        present(ids, flags, cells(pool.map(|pool| &*pool.column)))
    }

    /// As [`iter`](Self::iter), to change.
    pub fn iter_mut<A: Actor>(&mut self) -> impl Iterator<Item = (Handle<A>, &mut A)> {
        let pool = self.store.pool_of::<A>();
        pool.into_iter().for_each(|pool| self.mark_pool_dirty(pool));
        let (ids, flags, column) = match pool.map(|pool| &mut self.store.pools[pool as usize]) {
            Some(pool) => (&pool.ids[..], &pool.flags[..], Some(&mut *pool.column)),
            None => Default::default(),
        };
        present(ids, flags, cells_mut(column))
    }

    /// Every component of type `C`, enabled or not, with the id of its actor.
    pub fn each<C: Component>(&self) -> impl Iterator<Item = (ActorId, &C)> {
        let store = &self.store;
        (store.rows_or_attached(RowFlags::ABSENT, has::<C>).into_iter())
            .flat_map(|row| store.objects_of_type(row, TypeId::of::<C>()))
            .filter_map(|place| Some((store.id(place.row), store.object(place)?)))
    }

    /// As [`each`](Self::each), to change.
    pub fn each_mut<C: Component>(&mut self) -> impl Iterator<Item = (ActorId, &mut C)> {
        let mut carriers = Vec::new();
        for (id, attachments) in self.store.attachments.iter() {
            let row = self.store.row_unless(id, RowFlags::ABSENT);
            let carries = attachments.list.iter().any(|attached| attached.value.is::<C>());
            carriers.push(row.filter(|_| carries).map(|row| (row, self.store.order(row))));
        }
        carriers.iter().flatten().for_each(|&(row, _): &(Row, u64)| self.mark_dirty(row));
        for pool in 0..self.store.pools.len() {
            if has::<C>(&self.store.pools[pool].layout) {
                self.mark_pool_dirty(pool as u32);
            }
        }

        let mut found: Vec<(u64, ActorId, &mut C)> = Vec::new();
        let mut requests = Vec::new();
        for pool in self.store.pools.iter_mut().filter(|pool| has::<C>(&pool.layout)) {
            let parts = &pool.layout.parts;
            let count = parts.iter().filter(|p| p.object.type_id == TypeId::of::<C>()).count();
            let rows =
                (0..).zip(&pool.flags).filter(|(_, flags)| !flags.intersects(RowFlags::ABSENT));
            pool.column.borrow_rows(&mut rows.map(|(index, _)| index), &mut |index, actor| {
                requests.resize_with(count, PartRequest::of::<C>);
                actor.borrow_parts(&mut requests);
                let (order, id) = (pool.orders[index as usize], pool.ids[index as usize]);
                found.extend(requests.drain(..).filter_map(|mut w| Some((order, id, w.take()?))));
            });
        }
        for ((id, attachments), carrier) in self.store.attachments.iter_mut().zip(carriers) {
            let Some((_, order)) = carrier else { continue };
            let list = attachments.list.iter_mut().filter(|attached| !attached.is_detached());
            found.extend(list.filter_map(|a| Some((order, id, a.value.downcast_mut()?))));
        }
        found.sort_by_key(|(order, ..)| *order);
        found.into_iter().map(|(_, id, component)| (id, component))
    }
}

fn has<C: 'static>(layout: &Layout) -> bool {
    layout.parts.iter().any(|part| part.object.type_id == TypeId::of::<C>())
}

fn present<A, R>(
    ids: &[ActorId],
    flags: &[RowFlags],
    actors: impl Iterator<Item = Option<R>>,
) -> impl Iterator<Item = (Handle<A>, R)> {
    (ids.iter().zip(flags).zip(actors))
        .filter(|((_, flags), _)| !flags.intersects(RowFlags::ABSENT))
        .filter_map(|((&id, _), actor)| Some((Handle::new(id), actor?)))
}
