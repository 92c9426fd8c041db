//! Keeps the fields that have `#[find(refresh)]` up to date, at the end of each frame.

use super::refresher::{Field, Refresher};
use crate::collections::sort::sort_by_key;
use crate::id::{ActorId, Target};
use crate::object::find_field::Arity;
use crate::object::type_info::ObjectInfo;
use crate::world::World;
use crate::world::storage::flags::RowFlags;
use crate::world::storage::place::{Place, Row};

impl World {
    /// Notes that an actor has a new object with such a field.
    pub(super) fn start_refreshing(&mut self, row: Row) {
        let id = self.store.id(row);
        self.spatial.track_writes(row, &self.store);
        self.refresher.owners.remove(id);
        self.refresher.due.push(id);
    }

    /// Notes that an actor has joined the world, and so may be a match.
    #[inline]
    pub(in crate::world) fn note_arrival(&mut self, row: Row) {
        if self.refresher.is_in_use() {
            self.note_match(row);
        }
    }

    /// Notes that an actor is being removed. It must still have its tags.
    #[inline]
    pub(in crate::world) fn note_departure(&mut self, id: ActorId, row: Row) {
        if self.refresher.is_in_use() {
            self.note_match(row);
            self.refresher.forget(id);
        }
    }

    #[inline(never)]
    fn note_match(&mut self, row: Row) {
        let (id, info) = (self.store.id(row), self.store.layout(row).info);
        self.refresher.note_actor(info, &|tag| self.tags.has(id, info.tags, tag));
    }

    /// Looks at every field that may be out of date. This runs no hook.
    #[inline]
    pub(in crate::world) fn refresh_finds(&mut self) {
        let refresher = &self.refresher;
        if refresher.is_in_use() || !refresher.is_complete || !refresher.due.is_empty() {
            self.refresh_due_owners();
        }
    }

    fn refresh_due_owners(&mut self) {
        if !std::mem::replace(&mut self.refresher.is_complete, true) {
            let refreshes =
                |object: &ObjectInfo| object.connections.finds.iter().any(|it| it.refresh);
            let owners = self.store.select(|layout| layout.refreshes, refreshes);
            for row in Vec::from_iter(owners.rows_unless(RowFlags::ABSENT)) {
                self.start_refreshing(row);
            }
        }
        let mut touched = std::mem::take(&mut self.refresher.touched);
        self.spatial.take_written(&mut touched, &self.store, &self.hierarchy);
        for query in 0..self.refresher.queries.len() {
            self.update_query(query);
        }
        // Most owners that were borrowed have not written the field, and are dropped here at little cost.
        for &id in &touched {
            if self.has_written_a_field(id) {
                self.refresher.due.push(id);
            }
        }
        self.refresher.touched = touched;

        // The order decides that of the subscriptions.
        let mut due = std::mem::take(&mut self.refresher.due);
        sort_by_key(&mut due, |&id| self.store.row(id).map_or(0, |row| self.store.order(row)));
        due.dedup();
        for id in due.drain(..) {
            if let Some(row) = self.store.row_unless(id, RowFlags::ABSENT) {
                self.refresh_owner(id, row);
            }
        }
        self.refresher.due = due;
    }

    /// Makes the dependents of a query due, if its matches have changed in a way that matters to them.
    fn update_query(&mut self, number: usize) {
        let query = &mut self.refresher.queries[number];
        if !std::mem::take(&mut query.is_stale) {
            return;
        }
        let (find, mut matches) = (query.find, std::mem::take(&mut self.refresher.scratch));
        self.find_matches(find, ActorId::default(), &mut matches);
        let Refresher { queries, due, .. } = &mut self.refresher;
        let query = &mut queries[number];
        // A query for one match keeps none, so this asks whether it has any.
        if matches != query.matches {
            query.version += 1;
            due.append(&mut query.dependents.ids);
            if find.kind.arity == Arity::All {
                std::mem::swap(&mut query.matches, &mut matches);
            }
        }
        self.refresher.scratch = matches;
    }

    #[inline]
    fn has_written_a_field(&mut self, id: ActorId) -> bool {
        let Refresher { owners, queries, scratch: ids, .. } = &mut self.refresher;
        let Some(fields) = owners.get(id) else { return false };
        fields.iter().any(|field| {
            let place = self.store.place(Target { actor: id, part: field.part });
            let Some(object) = place.and_then(|place| self.store.any_object(place)) else {
                return false;
            };
            field.site.read(object, ids);
            match field.site.info.kind.arity {
                Arity::All => !are_others(ids, &queries[field.query].matches, id),
                Arity::One => ids.first().copied() != field.held,
                Arity::Optional => {
                    ids.first().copied() != field.held.filter(|&it| it != ActorId::default())
                }
            }
        })
    }

    fn refresh_owner(&mut self, id: ActorId, row: Row) {
        let mut fields =
            self.refresher.owners.remove(id).unwrap_or_else(|| self.fields_to_refresh(row));
        for same_object in fields.chunk_by_mut(|a, b| a.part == b.part) {
            let Some(place) = self.store.place(Target { actor: id, part: same_object[0].part })
            else {
                continue;
            };
            let mut has_new_sources = false;
            for field in same_object {
                has_new_sources |=
                    self.refresh_field(place, field) && !field.site.info.listens.is_empty();
            }
            if has_new_sources {
                self.follow_fields(place);
            }
        }
        self.refresher.owners.get_or_insert_with(id, || fields);
    }

    fn fields_to_refresh(&mut self, row: Row) -> Vec<Field> {
        let mut fields = Vec::new();
        for place in self.store.objects(row) {
            for site in self.store.find_sites(place) {
                if site.info.refresh {
                    let query = self.refresher.query_for(site.info);
                    fields.push(Field { part: place.part, site, query, listed_at: 0, held: None });
                }
            }
        }
        // A new query has no matches yet, and no dependents.
        for field in &fields {
            self.update_query(field.query);
        }
        fields
    }

    /// Applies the rule to one field, and returns whether it holds other actors than at the last look.
    fn refresh_field(&mut self, place: Place, field: &mut Field) -> bool {
        let Some(object) = self.store.any_object(place) else { return false };
        let (me, find) = (self.store.id(place.row), field.site.info);
        let mut ids = std::mem::take(&mut self.refresher.scratch);
        field.site.read(object, &mut ids);
        let matches = &self.refresher.queries[field.query].matches;
        let mut is_written = false;
        if find.kind.arity == Arity::All {
            is_written = !are_others(&ids, matches, me);
            ids.clone_from(matches);
            ids.retain(|&id| id != me);
        } else if ids.first().is_none_or(|&id| self.store.row(id).is_none()) {
            let was_empty =
                ids.is_empty() || (find.kind.arity == Arity::One && ids[0] == ActorId::default());
            self.find_matches(find, me, &mut ids);
            is_written = !(was_empty && ids.is_empty());
        }
        if is_written {
            self.write_find(place, &field.site, &ids);
        }

        let Refresher { queries, holders, scratch, .. } = &mut self.refresher;
        let (query, exists) = (&mut queries[field.query], |id| self.store.row(id).is_some());
        let held = ids.first().copied().filter(|_| find.kind.arity != Arity::All);
        let mut has_changed = is_written || field.held != Some(held.unwrap_or_default());
        match held {
            Some(held) if has_changed => holders.get_or_default(held).push(me, &exists),
            None if field.listed_at != query.version => {
                query.dependents.push(me, &exists);
                (field.listed_at, has_changed) = (query.version, true);
            }
            _ => {}
        }
        (field.held, *scratch) = (Some(held.unwrap_or_default()), ids);
        has_changed
    }
}

/// Whether `ids` are the `matches` other than `me`.
fn are_others(ids: &[ActorId], matches: &[ActorId], me: ActorId) -> bool {
    ids == matches && !ids.contains(&me)
        || ids.len() + 1 == matches.len() && ids.iter().eq(matches.iter().filter(|&&id| id != me))
}
