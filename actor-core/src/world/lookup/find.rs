//! Fills the `#[find]` fields of an object with handles to other actors.

use crate::error::{Error, ErrorKind};
use crate::id::{ACTOR, ActorId};
use crate::object::find_field::{Arity, FindInfo, FindSite};
use crate::suggest::nearest_tag;
use crate::world::World;
use crate::world::storage::flags::RowFlags;
use crate::world::storage::place::{Place, Row};

/// Which fields are to be filled.
#[derive(Clone, Copy)]
pub(crate) enum FindMode<'a> {
    /// Only the fields that name no actor yet. This is used as an object starts.
    Unset,
    /// Also the fields that name an actor which has been removed. This is used after a level change.
    UnsetOrStale,
    /// Only the unset fields that a save did not hold.
    #[cfg_attr(not(feature = "serde"), allow(dead_code))]
    Unsaved(&'a dyn Fn(&World, Place, &FindSite) -> FieldInSave),
}

/// What a save says about one field of an object.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(feature = "serde"), allow(dead_code))]
pub(crate) enum FieldInSave {
    Present,
    /// The type has gained the field since.
    Added,
    /// The type does not write a field of this name: it skips it, or renames it.
    Unknown,
}

impl World {
    /// Fills the fields of an actor and of its components.
    pub(in crate::world) fn fill_all_finds(&mut self, row: Row, mode: FindMode<'_>) {
        if self.store.layout(row).has_finds || self.store.flags(row).intersects(RowFlags::ATTACHED)
        {
            let mut next = Some(row.part(ACTOR));
            while let Some(place) = next {
                self.fill_finds(place, mode);
                next = self.store.next_object(place);
            }
        }
    }

    /// Fills the fields of one object, and subscribes it to what they hold if they have `#[listen]`.
    pub(in crate::world) fn fill_finds(&mut self, place: Place, mode: FindMode<'_>) {
        if !self.store.layout(place.row).has_finds && self.store.is_declared(place) {
            return;
        }
        let mut ids = std::mem::take(&mut self.refresher.scratch);
        let mut refreshes = false;
        for site in self.store.find_sites(place) {
            let Some(object) = self.store.any_object(place) else { break };
            site.read(object, &mut ids);
            let filling = self.needs_filling(place, &site, &ids, mode);
            if let Some(must_match) = filling {
                self.find_matches(site.info, self.store.id(place.row), &mut ids);
                self.write_find(place, &site, &ids);
                if must_match && ids.is_empty() && site.info.kind.arity == Arity::One {
                    self.report_missing_peer(place, &site);
                }
            }
            refreshes |= site.info.refresh;
            if !site.info.refresh && (filling.is_some() || matches!(mode, FindMode::Unset)) {
                self.listen_to(place, site.info, &ids);
            }
        }
        self.refresher.scratch = ids;
        if refreshes {
            self.start_refreshing(place.row);
            // A loaded object has its subscriptions from the save.
            if !matches!(mode, FindMode::Unsaved(_)) {
                self.follow_fields(place);
            }
        }
    }

    pub(super) fn write_find(&mut self, place: Place, site: &FindSite, ids: &[ActorId]) {
        if let Some(object) = self.store_mut().any_object(place) {
            site.write(object, ids);
        }
    }

    /// Replaces `ids` with what a field of the actor `me` finds: the first match, or all of them. An actor never finds
    /// itself.
    pub(super) fn find_matches(&mut self, find: &FindInfo, me: ActorId, ids: &mut Vec<ActorId>) {
        ids.clear();
        let pool = match find.kind.actor.map(|actor| self.store.pool_of_type(actor.id)) {
            Some(None) => return,
            pool => pool.flatten(),
        };
        match (find.tag, pool) {
            (Some(tag), _) if find.kind.arity == Arity::All => {
                ids.append(&mut self.tags.all_matching(&self.store, tag, pool));
                ids.retain(|&id| id != me);
            }
            (Some(tag), _) => ids.extend(self.tags.first_matching(&self.store, tag, pool, me)),
            (None, Some(pool)) => {
                let pool = self.store.pool_at(pool);
                for index in pool.first_living as usize..pool.ids.len() {
                    if !pool.flags[index].intersects(RowFlags::ABSENT) && pool.ids[index] != me {
                        ids.push(pool.ids[index]);
                        if find.kind.arity != Arity::All {
                            break;
                        }
                    }
                }
            }
            (None, None) => {}
        }
    }

    /// Returns `None` if a field that holds `ids` is to be left alone, and otherwise whether it is an error for a
    /// required field to stay unset.
    fn needs_filling(
        &self,
        place: Place,
        site: &FindSite,
        ids: &[ActorId],
        mode: FindMode<'_>,
    ) -> Option<bool> {
        let is_unset = ids.iter().all(|&id| id == ActorId::default());
        let is_stale = |&id: &ActorId| id != ActorId::default() && self.store.row(id).is_none();
        match mode {
            FindMode::Unset => is_unset.then_some(true),
            // A field with `refresh` need have a match only at the start.
            FindMode::UnsetOrStale => {
                (is_unset || ids.iter().any(is_stale)).then_some(!site.info.refresh)
            }
            FindMode::Unsaved(_) if !is_unset => None,
            FindMode::Unsaved(in_save) => match in_save(self, place, site) {
                FieldInSave::Present => None,
                FieldInSave::Added => Some(true),
                // An empty `Option` or `Vec` may be what the game chose, but a dead handle is of no use to it.
                FieldInSave::Unknown => (!ids.is_empty()).then_some(false),
            },
        }
    }

    /// Whether an actor has the type and the tag that a field asks for.
    fn is_match(&self, find: &FindInfo, row: Row) -> bool {
        find.kind.actor.is_none_or(|actor| actor.id == self.store.layout(row).info.object.type_id)
            && find.tag.is_none_or(|tag| self.has_tag(self.store.id(row), tag))
    }

    #[cold]
    fn report_missing_peer(&mut self, place: Place, site: &FindSite) {
        let target = (site.info.kind.actor_info)()
            .map_or("actor".to_owned(), |it| format!("`{}`", it.object.name));
        let tagged = site.info.tag.map(|tag| format!(" tagged \"{tag}\"")).unwrap_or_default();
        let advice = if place.part != ACTOR && self.is_match(site.info, place.row) {
            let own = match site.info.kind.actor {
                Some(actor) => format!("this.actor::<{}>()", actor.name),
                None => "this.id()".to_owned(),
            };
            format!(" but its own actor, which a component never finds: for that one, call `{own}`")
        } else {
            let near = site.info.tag.map(|tag| nearest_tag(tag, self.tags.known(&self.store)));
            near.unwrap_or_default() + ": add one to the level, or make the field an `Option`"
        };
        let message = format!(
            "`#[find]` field `{}` of {} found no {target}{tagged}{advice}",
            site.path(),
            self.store.describe(place)
        );
        self.errors
            .push(Error::new(ErrorKind::NotFound, message).with_actor(self.store.id(place.row)));
        self.handle_missing_peer(place.row);
    }
}
