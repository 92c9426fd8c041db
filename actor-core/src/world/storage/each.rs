//! Iterating over every component of one type, whatever actors they are on.

use std::any::{Any, TypeId};

use super::flags::RowFlags;
use super::place::{Place, Row};
use super::runs::Run;
use super::select::Selection;
use super::store::Store;
use crate::id::{ACTOR, ActorId, Part};

/// How many components are fetched at a time. A whole batch of one pool's fields takes one virtual call.
const BATCH: usize = 64;

/// Yields the components of living actors in spawn order and then attachment order, each with its actor's id.
pub(crate) struct Each<'s> {
    /// The current batch. An entry is `None` where a row was skipped.
    components: [Option<&'s dyn Any>; BATCH],
    ids: [ActorId; BATCH],
    next: usize,
    len: usize,
    source: Source<'s>,
}

struct Source<'s> {
    store: &'s Store,
    type_id: TypeId,
    /// The rows of the current run that are still to be visited.
    run: Run,
    /// Where to go on searching an actor that may have several.
    resume_at: Option<Place>,
    selection: Selection<'s>,
}

impl<'s> Each<'s> {
    pub fn new(store: &'s Store, type_id: TypeId) -> Self {
        let selection = store
            .select(|layout| layout.types.contains(&type_id), |object| object.type_id == type_id);
        let source = Source {
            store,
            type_id,
            run: Run { pool: 0, start: 0, end: 0 },
            resume_at: None,
            selection,
        };
        Self {
            components: [None; BATCH],
            ids: [ActorId::default(); BATCH],
            next: 0,
            len: 0,
            source,
        }
    }

    /// Fetches the next batch, and returns its length, which is zero at the end.
    #[inline(never)]
    fn refill(&mut self) -> usize {
        let Self { components, ids, source, .. } = self;
        let mut len = 0;
        while len < BATCH {
            if let Some(from) = source.resume_at.take() {
                len += source.search_actor(from, &mut components[len..], &mut ids[len..]);
            } else if source.run.start < source.run.end
                || source.selection.next().map(|run| source.run = run).is_some()
            {
                len += source.take_rows(&mut components[len..], &mut ids[len..]);
            } else {
                break;
            }
        }
        self.len = len;
        len
    }
}

impl<'s> Source<'s> {
    /// Fetches from the first rows of `run`, and returns how many entries it has filled. If a row may have several
    /// components, it is left to `search_actor`.
    #[inline]
    fn take_rows(&mut self, components: &mut [Option<&'s dyn Any>], ids: &mut [ActorId]) -> usize {
        let (pool, start) = (self.store.pool_at(self.run.pool), self.run.start as usize);
        let flags = &pool.flags[start..(self.run.end as usize).min(start + components.len())];
        let count = match self.selection.has_attached() {
            true => RowFlags::count_leading_without(flags, RowFlags::ATTACHED),
            false => flags.len(),
        };
        let mut fields =
            (0..).zip(&pool.layout.types).filter(|&(_, &type_id)| type_id == self.type_id);
        let only_field: Option<Part> =
            fields.next().filter(|_| fields.next().is_none()).map(|(part, _)| part);
        let Some(part) = only_field.filter(|_| count > 0) else {
            let row = Row { pool: self.run.pool, index: self.run.start };
            self.resume_at = (!flags[0].intersects(RowFlags::ABSENT)).then_some(row.part(ACTOR));
            self.run.start += 1;
            return 0;
        };
        let (flags, components) = (&flags[..count], &mut components[..count]);
        pool.column.parts(self.run.start, part, components);
        for (id, own) in ids.iter_mut().zip(&pool.ids[start..start + count]) {
            *id = *own;
        }
        if flags
            .iter()
            .fold(RowFlags::empty(), |all, &flags| all | flags)
            .intersects(RowFlags::ABSENT)
        {
            for (component, flags) in components.iter_mut().zip(flags) {
                *component = component.filter(|_| !flags.intersects(RowFlags::ABSENT));
            }
        }
        self.run.start += count as u32;
        count
    }

    /// Fetches one actor's components from `from` on, as far as there is room, and returns how many that was.
    #[inline]
    fn search_actor(
        &mut self,
        from: Place,
        components: &mut [Option<&'s dyn Any>],
        ids: &mut [ActorId],
    ) -> usize {
        let (store, row) = (self.store, from.row);
        let (pool, id) = (store.pool(row), store.id(row));
        let mut count = 0;
        let mut add = |part, component| {
            let has_room = count < components.len();
            if has_room {
                (components[count], ids[count]) = (component, id);
                count += 1;
            } else {
                self.resume_at = Some(row.part(part));
            }
            has_room
        };
        let mut fields = (0..)
            .zip(&pool.layout.types)
            .skip(from.part as usize)
            .filter(|&(_, &type_id)| type_id == self.type_id);
        if fields.all(|(part, _)| add(part, pool.column.part(row.index, part)))
            && self.selection.has_attached()
        {
            let list = store.attachments.of(id);
            let first = if from.part == ACTOR {
                0
            } else {
                list.partition_point(|attached| attached.part < from.part)
            };
            let mut matches = list[first..].iter().filter(|attached| {
                attached.info.object.type_id == self.type_id && !attached.is_detached()
            });
            matches.all(|attached| add(attached.part, store.attachments.any_value(attached.cell)));
        }
        count
    }
}

impl<'s> Iterator for Each<'s> {
    type Item = (ActorId, &'s dyn Any);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if self.next == self.len {
                self.next = 0;
                if self.refill() == 0 {
                    return None;
                }
            }
            let index = self.next % BATCH;
            self.next += 1;
            if let Some(component) = self.components[index] {
                return Some((self.ids[index], component));
            }
        }
    }
}
