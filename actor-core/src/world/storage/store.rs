//! The store: the pools, and the rows in them.

use std::any::TypeId;

use super::attached::Attachments;
use super::column::Column;
use super::flags::RowFlags;
use super::layout::Layout;
use super::place::Row;
use super::pool::{Compaction, Pool};
use super::slots::Slots;
use super::values::StagedValues;
use crate::collections::sort::sort_by_key;
use crate::collections::tracked::Tracked;

use crate::collections::type_map::TypeMap;
use crate::error::Error;
use crate::id::ActorId;
use crate::math::transform::Transform;
use crate::object::traits::Actor;
use crate::object::type_info::ActorInfo;
use crate::object::wiring::checks::check_fields;

/// Every actor and component.
#[derive(Default)]
pub(crate) struct Store {
    pub(super) pools: Vec<Tracked<Pool>>,
    pub(super) slots: Slots,
    pub(super) attachments: Attachments,
    /// The index in `pools` of each actor type's main pool, and of the pool in which its deferred actors wait.
    pub(super) main_pools: TypeMap<u32>,
    pub(super) deferred_pools: TypeMap<u32>,
    /// The latest actor's number in spawn order. The first actor has 1.
    pub(super) last_order: u64,
    /// What a component gets as `&mut Transform` if its actor has none. It is reset at each use.
    pub(super) spare_transform: Transform,
}

impl Store {
    #[inline]
    pub fn pool_of<A: 'static>(&self) -> Option<u32> {
        self.pool_of_type(TypeId::of::<A>())
    }

    #[inline]
    pub fn pool_of_type(&self, actor: TypeId) -> Option<u32> {
        self.main_pools.get(&actor).copied()
    }

    /// Returns the main pool for `A`. The first call creates it, and fails if `A` breaks a wiring rule.
    #[inline]
    pub fn pool_for<A: Actor>(&mut self) -> Result<u32, Error> {
        match self.pool_of::<A>() {
            Some(pool) => Ok(pool),
            None => self.add_pool(A::__ACTOR, Column::main::<A>(), None),
        }
    }

    /// Pushes an actor onto the column of its main pool, and returns that pool. The caller must then complete the row,
    /// as `add_row` does.
    #[inline]
    pub fn push<A: Actor>(&mut self, actor: A) -> Result<u32, Error> {
        let pool = self.pool_for::<A>()?;
        self.push_onto(pool, actor);
        Ok(pool)
    }

    /// As `push`, where the pool is known.
    #[inline]
    pub fn push_onto<A: Actor>(&mut self, pool: u32, actor: A) {
        self.pool_mut(self.next_row(pool)).column.push(actor);
    }

    /// As `push`, for the pool in which deferred actors wait. They are kept apart so that the main pool stays in spawn
    /// order. This is a separate function so that the deferred column is compiled only for the types that use it.
    pub fn push_deferred<A: Actor>(&mut self, actor: A) -> Result<u32, Error> {
        let main = Some(self.pool_for::<A>()?);
        let pool = match self.deferred_pools.get(&TypeId::of::<A>()) {
            Some(&pool) => pool,
            None => self.add_pool(A::__ACTOR, Column::deferred::<A>(), main)?,
        };
        self.pool_mut(self.next_row(pool)).column.push_deferred(actor);
        Ok(pool)
    }

    fn add_pool(
        &mut self,
        info: &'static ActorInfo,
        column: Column,
        main: Option<u32>,
    ) -> Result<u32, Error> {
        check_fields(info)?;
        let pool = self.pools.len() as u32;
        self.pools.push(Tracked::new(Pool::new(Layout::new(info).into(), column, main)));
        let directory =
            if main.is_some() { &mut self.deferred_pools } else { &mut self.main_pools };
        directory.insert(info.object.type_id, pool);
        Ok(pool)
    }

    /// Appends the slots of the actors whose rows or attached components may differ in `other`.
    pub fn find_changes(&mut self, other: &Self, slots: &mut Vec<u32>) {
        // This covers each actor that has no row in `other`, or has another one.
        self.slots.find_changes(&other.slots, slots);
        for (own, other) in self.pools.iter_mut().zip(&other.pools) {
            for run in own.compare(other).1 {
                for index in run.clone() {
                    if !other.flags[index].contains(RowFlags::VACANT) {
                        slots.push(other.ids[index].slot);
                    }
                }
            }
        }
        self.attachments.find_changes(&other.attachments, slots);
    }

    /// Clones the actors and components that `copy_from` would take from `source`.
    pub fn stage(&mut self, source: &Self, staged: &mut StagedValues) -> Result<(), Error> {
        for (number, pool) in source.pools.iter().enumerate() {
            let runs = self.pools.get_mut(number).map(|own| own.compare(pool).1);
            pool.column.as_source().stage(runs, &mut staged.actors, number)?;
        }
        self.attachments.stage(&source.attachments, staged)
    }

    /// Makes this store a copy of `source`, and skips the rows that the two share. If the others have been `staged`, this
    /// runs none of the game's code, and leaves the values that it replaces there.
    ///
    /// A pool that has only gaps, of a type that cannot be cloned, is copied as an empty pool. That amounts to a
    /// compaction, so `emptied` is called with the pool's number, its tick lists and its `kept_before` table.
    pub fn copy_from(
        &mut self,
        source: &Self,
        mut staged: Option<&mut StagedValues>,
        mut emptied: impl FnMut(u32, &[usize], &[u32]),
    ) -> Result<(), Error> {
        let Self {
            pools,
            slots,
            attachments,
            main_pools,
            deferred_pools,
            last_order,
            spare_transform: _,
        } = source;
        if let Some(staged) = &mut staged {
            for pool in self.pools.iter_mut().skip(pools.len()) {
                staged.surplus.push(pool.edit_all().column.take_cells());
            }
        }
        self.pools.truncate(pools.len());
        for (number, pool) in pools.iter().enumerate() {
            if self.pools.len() == number {
                self.pools.push(Tracked::new(pool.empty()));
            }
            let staged = staged.as_mut().map(|staged| &mut staged.actors[number]);
            if !self.pools[number].copy_from(pool, staged)? {
                emptied(number as u32, &pool.layout.tick_lists, &vec![0; pool.ids.len() + 1]);
            }
        }
        self.attachments.copy_from(attachments, staged)?;
        self.slots.clone_from(slots);
        self.main_pools.clone_from(main_pools);
        self.deferred_pools.clone_from(deferred_pools);
        self.last_order = *last_order;
        Ok(())
    }

    /// Completes the row of the actor that was just pushed onto a pool's column.
    #[inline(always)]
    pub fn add_row(&mut self, number: u32, flags: RowFlags) -> (ActorId, Row) {
        let pool = &mut self.pools[number as usize];
        let row = Row { pool: number, index: pool.len() };
        let id = self.slots.insert(row);
        self.last_order += 1;
        pool.edit(row.index).push(id, flags, self.last_order);
        (id, row)
    }

    #[inline]
    pub(super) fn next_row(&self, pool: u32) -> Row {
        Row { pool, index: self.pools[pool as usize].len() }
    }

    #[cfg(feature = "serde")]
    pub(super) fn fill_row(&mut self, row: Row, id: ActorId, flags: RowFlags) {
        self.last_order += 1;
        self.pools[row.pool as usize].edit(row.index).push(id, flags, self.last_order);
    }

    /// Moves a deferred actor to its main pool, and so to the last place in spawn order.
    pub fn move_to_main(&mut self, from: Row) -> Row {
        let (id, flags) = (self.id(from), self.flags(from));
        let main = self.pool(from).main.expect("a deferred actor is in a pool of its own");
        let [old, new] = (self.pools.get_disjoint_mut([from.pool as usize, main as usize]))
            .expect("the two pools differ");
        let row = Row { pool: main, index: new.len() };
        let (old, new) = (old.edit(from.index), new.edit(row.index));
        self.last_order += 1;
        old.column.move_row(from.index, &mut new.column);
        new.push(id, flags, self.last_order);
        let states = new.states_of(row.index);
        new.states[states].copy_from_slice(&old.states[old.states_of(from.index)]);
        if let Some(intervals) = &old.intervals {
            let range = new.intervals_of(row.index);
            new.intervals_mut()[range].copy_from_slice(&intervals[old.intervals_of(from.index)]);
        }
        new.tracks_changes |= old.tracks_changes;
        new.has_attached_colliders |= old.has_attached_colliders;
        new.may_ignore_pause |= old.may_ignore_pause;
        old.flags[from.index as usize] = RowFlags::VACANT;
        old.empty_rows += 1;
        self.slots.relocate(id, row);
        self.attachments.move_actor(id, from, row);
        row
    }

    /// Frees an actor's id, and drops it and its components.
    #[inline(always)]
    pub fn remove(&mut self, id: ActorId, row: Row) {
        self.slots.remove(id);
        let had_attachments = self.attachments.release_actor(id, row);
        let pool = self.pool_mut(row);
        pool.flags[row.index as usize] = RowFlags::VACANT;
        pool.empty_rows += 1;
        pool.column.drop_row(row.index);
        if had_attachments {
            self.attachments.drop_released();
        }
    }

    /// Compacts a pool, as [`Pool::compact`]. Its rows move, so no hook may be running.
    pub fn compact(&mut self, pool: u32, compaction: &mut Compaction) {
        self.pools[pool as usize].compact(pool, &mut self.slots, compaction);
        self.attachments.renumber(pool, &compaction.kept_before);
    }

    /// Notes that a collider has been attached to this actor, so that the broad phase follows its pool from now on.
    pub fn track_changes(&mut self, row: Row) {
        let pool = self.pool_mut(row);
        pool.tracks_changes = true;
        pool.has_attached_colliders = true;
    }

    /// Records that a new actor has been through every start stage, for a type in which no hook can observe them.
    pub fn skip_start_stages(&mut self, row: Row) {
        let pool = self.pool_mut(row);
        let states = pool.states_of(row.index);
        pool.states[states].copy_from_slice(&pool.layout.started_states);
        let flags = &mut pool.flags[row.index as usize];
        flags.insert(RowFlags::EVERY_STAGE);
        flags.set(RowFlags::NEEDS_TICK_CHECKS, !pool.layout.starts_without_tick_checks);
    }

    #[inline]
    pub fn pools(&self) -> &[Tracked<Pool>] {
        &self.pools
    }

    #[inline]
    pub fn pool_at(&self, number: u32) -> &Pool {
        &self.pools[number as usize]
    }

    /// The most actors that there have been at once.
    #[inline]
    pub fn slot_count(&self) -> usize {
        self.slots.capacity()
    }

    /// The latest actor's number in spawn order.
    #[inline]
    pub fn last_order(&self) -> u64 {
        self.last_order
    }

    #[inline]
    pub fn pool(&self, row: Row) -> &Pool {
        &self.pools[row.pool as usize]
    }

    /// Borrows a pool in order to write that one row.
    #[inline(always)]
    pub(super) fn pool_mut(&mut self, row: Row) -> &mut Pool {
        self.pools[row.pool as usize].edit(row.index)
    }

    #[inline]
    pub fn layout(&self, row: Row) -> &Layout {
        &self.pool(row).layout
    }

    #[inline]
    pub fn row(&self, id: ActorId) -> Option<Row> {
        self.slots.get(id)
    }

    /// The actor that has a slot at present, if any does.
    #[inline]
    pub fn in_slot(&self, slot: u32) -> Option<(ActorId, Row)> {
        self.slots.occupant(slot)
    }

    /// Returns where the actor that was in `row` is now. Finishing a deferred actor moves it to another pool, but its old
    /// row keeps its id, which leads to the new row.
    #[inline(always)]
    pub fn current_row(&self, row: Row) -> Row {
        if self.pool(row).main.is_none() { row } else { self.follow_id(row) }
    }

    #[cold]
    #[inline(never)]
    fn follow_id(&self, row: Row) -> Row {
        self.row(self.id(row)).expect("an actor stays in storage until the flush")
    }

    /// The row of an actor that has none of the flags in `unless`.
    #[inline]
    pub fn row_unless(&self, id: ActorId, unless: RowFlags) -> Option<Row> {
        self.row(id).filter(|&row| !self.flags(row).intersects(unless))
    }

    #[inline]
    pub fn id(&self, row: Row) -> ActorId {
        self.pool(row).ids[row.index as usize]
    }

    #[inline]
    pub fn order(&self, row: Row) -> u64 {
        self.pool(row).orders[row.index as usize]
    }

    #[inline]
    pub fn flags(&self, row: Row) -> RowFlags {
        self.pool(row).flags[row.index as usize]
    }

    /// Sets or clears flags, and returns whether that changed anything. The flags of an empty row never change.
    #[inline]
    pub fn set_flags(&mut self, row: Row, flags: RowFlags, on: bool) -> bool {
        let current = &mut self.pool_mut(row).flags[row.index as usize];
        let before = *current;
        if !before.contains(RowFlags::VACANT) {
            current.set(flags, on);
        }
        *current != before
    }

    /// Flags an actor as destroyed. `flags` includes `DYING`.
    #[inline]
    pub fn mark_dying(&mut self, row: Row, flags: RowFlags) {
        let pool = self.pool_mut(row);
        pool.flags[row.index as usize].insert(flags);
        if row.index == pool.first_living {
            pool.skip_destroyed_rows();
        }
    }

    /// Recomputes an actor's `INACTIVE` flag from its own switch and its parent's flag, and returns whether it changed.
    pub fn inherit_activity(&mut self, row: Row, parent: Option<ActorId>) -> bool {
        let parent_row = parent.and_then(|parent| self.row(parent));
        let inactive = self.flags(row).intersects(RowFlags::INACTIVE_SELF)
            || parent_row.is_some_and(|parent| self.flags(parent).intersects(RowFlags::INACTIVE));
        self.set_flags(row, RowFlags::INACTIVE, inactive)
    }

    /// The rows of the chosen pools that have none of the flags in `unless`, pool by pool.
    pub fn rows_unless(
        &self,
        unless: RowFlags,
        chosen: impl Fn(&Layout) -> bool,
    ) -> impl Iterator<Item = Row> {
        (0..)
            .zip(&self.pools)
            .filter(move |(_, pool)| chosen(&pool.layout))
            .flat_map(|(number, pool)| pool.all_rows(number).rows().zip(&pool.flags))
            .filter(move |(_, flags)| !flags.intersects(unless))
            .map(|(row, _)| row)
    }

    /// Sorts rows into spawn order and removes duplicates.
    pub fn in_spawn_order(&self, rows: impl IntoIterator<Item = Row>) -> Vec<Row> {
        let mut rows: Vec<Row> = rows.into_iter().collect();
        sort_by_key(&mut rows, |&row| self.order(row));
        rows.dedup();
        rows
    }

    pub fn ids(&self, rows: impl IntoIterator<Item = Row>) -> Vec<ActorId> {
        rows.into_iter().map(|row| self.id(row)).collect()
    }
}
