//! Iterating over all the actors or components of a type.

use std::any::TypeId;

use crate::id::{ActorId, Handle, Part};
use crate::object::traits::{Actor, Component};
use crate::object::type_info::ObjectInfo;
use crate::world::World;
use crate::world::storage::column::cells;
use crate::world::storage::each::Each;
use crate::world::storage::flags::RowFlags;
use crate::world::storage::layout::Layout;
use crate::world::storage::place::Row;
use crate::world::tick::phase::TickPhase;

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
        let is_plain = |layout: &Layout| matches!(layout.info.phase, TickPhase::Group(_));
        self.store.ids(self.store.select(is_plain, |_| false).rows_unless(RowFlags::ABSENT))
    }

    /// Every actor of type `A`, with its handle.
    pub fn iter<A: Actor>(&self) -> impl Iterator<Item = (Handle<A>, &A)> {
        let pool = self.store.pool_of::<A>().map(|pool| self.store.pool_at(pool));
        let first = pool.map_or(0, |pool| pool.first_living as usize);
        let (ids, flags) =
            pool.map(|pool| (&pool.ids[first..], &pool.flags[first..])).unwrap_or_default();
        living(ids, flags, cells(pool.map(|pool| &pool.column), first))
    }

    /// As [`iter`](Self::iter), to change.
    pub fn iter_mut<A: Actor>(&mut self) -> impl Iterator<Item = (Handle<A>, &mut A)> {
        let (ids, flags, actors) = self.store_mut().pool();
        living(ids, flags, actors)
    }

    /// Every component of type `C`, enabled or not, with the id of its actor.
    pub fn each<C: Component>(&self) -> impl Iterator<Item = (ActorId, &C)> {
        Each::new(&self.store, TypeId::of::<C>())
            .filter_map(|(id, component)| Some((id, component.downcast_ref()?)))
    }

    /// As [`each`](Self::each), to change.
    pub fn each_mut<C: Component>(&mut self) -> impl Iterator<Item = (ActorId, &mut C)> {
        self.store_mut().components().into_iter().map(|(_, _, id, component)| (id, component))
    }

    /// Every actor that has both an `A` and a `B`, enabled or not, with the first of each. If the two are one type, it
    /// gives the first two.
    ///
    /// ```
    /// # use actor_core::prelude::*;
    /// # #[derive(Actor, Default)] struct Rock { transform: Transform }
    /// # let mut game = Game::new(Level::new("scree"))?;
    /// # let world = game.world_mut();
    /// let solid = world.spawn(Rock::default().with(Shape::circle(4.0)).with(Collider::circle(4.0)));
    /// world.spawn(Rock::default().with(Shape::circle(4.0)));
    /// let found = world.each_pair::<Shape, Collider>().map(|(id, _shape, _collider)| id);
    /// assert_eq!(found.collect::<Vec<_>>(), [solid]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn each_pair<A: Component, B: Component>(&self) -> impl Iterator<Item = (ActorId, &A, &B)> {
        let store = &self.store;
        self.rows_with_pair([TypeId::of::<A>(), TypeId::of::<B>()]).filter_map(|(row, [a, b])| {
            Some((store.id(row), store.object(row.part(a))?, store.object(row.part(b))?))
        })
    }

    /// As [`each_pair`](Self::each_pair), to change.
    pub fn each_pair_mut<A: Component, B: Component>(
        &mut self,
    ) -> impl Iterator<Item = (ActorId, &mut A, &mut B)> {
        let rows = Vec::from_iter(self.rows_with_pair([TypeId::of::<A>(), TypeId::of::<B>()]));
        let ids = self.store.ids(rows.iter().map(|&(row, _)| row));
        let pairs = ids.into_iter().zip(self.store_mut().component_pairs(&rows));
        pairs.filter_map(|(id, [a, b])| Some((id, a?.downcast_mut()?, b?.downcast_mut()?)))
    }

    #[inline]
    fn rows_with_pair(&self, types: [TypeId; 2]) -> impl Iterator<Item = (Row, [Part; 2])> {
        let store = &self.store;
        let has_both = |layout: &Layout| types.iter().all(|it| layout.types.contains(it));
        let is_one = |object: &ObjectInfo| types.contains(&object.type_id);
        store.select(has_both, is_one).rows_unless(RowFlags::ABSENT).filter_map(move |row| {
            let first = store.objects_of_type(row, types[0]).next()?;
            let second = store.objects_of_type(row, types[1]).find(|&it| it != first)?;
            Some((row, [first.part, second.part]))
        })
    }
}

/// Zips the arrays of a pool, and skips the actors that are deferred, destroyed or removed.
fn living<A, R>(
    ids: &[ActorId],
    flags: &[RowFlags],
    actors: impl Iterator<Item = Option<R>>,
) -> impl Iterator<Item = (Handle<A>, R)> {
    (ids.iter().zip(flags).zip(actors))
        .filter(|((_, flags), _)| !flags.intersects(RowFlags::ABSENT))
        .filter_map(|((&id, _), actor)| Some((Handle::new(id), actor?)))
}
