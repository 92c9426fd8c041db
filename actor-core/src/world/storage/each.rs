//! Iterating over every component of one type, whatever actors they are on.

use std::any::{Any, TypeId};

use super::flags::RowFlags;
use super::place::{Place, Row};
use super::runs::Run;
use super::select::Selection;
use super::store::Store;
use crate::id::{ACTOR, ActorId, Part};

/// Yields the components of living actors in spawn order and then attachment order, each with its actor's id.
pub(crate) struct Each<'s> {
    store: &'s Store,
    type_id: TypeId,
    /// The rows of the current run that are still to be visited.
    run: Run,
    /// The part number of the run's only field of the type, if it has exactly one.
    only_field: Option<Part>,
    /// A row that has one of these flags cannot be served from `only_field`.
    special: RowFlags,
    /// Where to go on searching an actor that may have several.
    resume_at: Option<Place>,
    selection: Selection<'s>,
}

impl<'s> Each<'s> {
    #[inline]
    pub fn new(store: &'s Store, type_id: TypeId) -> Self {
        let selection = store
            .select(|layout| layout.types.contains(&type_id), |object| object.type_id == type_id);
        let special = if selection.has_attached() {
            RowFlags::ABSENT | RowFlags::ATTACHED
        } else {
            RowFlags::ABSENT
        };
        let run = Run { pool: 0, start: 0, end: 0 };
        Self { store, type_id, run, only_field: None, special, resume_at: None, selection }
    }

    /// The general case of `next`.
    #[inline(never)]
    fn search(&mut self) -> Option<(ActorId, &'s dyn Any)> {
        let store = self.store;
        loop {
            if let Some(place) =
                self.resume_at.take().and_then(|from| store.next_of_type(from, self.type_id))
            {
                self.resume_at = Some(place.row.part(place.part + 1));
                return Some((store.id(place.row), store.any_object(place)?));
            }
            if self.run.start == self.run.end {
                self.run = self.selection.next()?;
                let types = &store.pool_at(self.run.pool).layout.types;
                let mut fields = (0..).zip(types).filter(|&(_, &type_id)| type_id == self.type_id);
                self.only_field =
                    fields.next().filter(|_| fields.next().is_none()).map(|(part, _)| part);
            }
            if let Some(found) = self.next_field() {
                return Some(found);
            }
            let row = Row { pool: self.run.pool, index: self.run.start };
            self.run.start += 1;
            self.resume_at =
                (!store.flags(row).intersects(RowFlags::ABSENT)).then_some(row.part(ACTOR));
        }
    }

    /// The common case: the next row has one component of the type, in a field.
    #[inline(always)]
    fn next_field(&mut self) -> Option<(ActorId, &'s dyn Any)> {
        let (pool, index) = (self.store.pool_at(self.run.pool), self.run.start);
        let part =
            self.only_field.filter(|_| !pool.flags[index as usize].intersects(self.special))?;
        self.run.start += 1;
        Some((pool.ids[index as usize], pool.column.part(index, part)?))
    }
}

impl<'s> Iterator for Each<'s> {
    type Item = (ActorId, &'s dyn Any);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if self.run.start < self.run.end
            && self.resume_at.is_none()
            && let Some(found) = self.next_field()
        {
            return Some(found);
        }
        self.search()
    }
}
