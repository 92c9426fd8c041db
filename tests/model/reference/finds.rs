//! `#[find]` fields, their `refresh`, and the subscriptions that `#[listen]` makes for them.

use actor_core::ErrorKind;

use super::{Model, Object};
use crate::find_fields::Find;
use crate::interface::{Name, Subscription};
use crate::situations::Situation;

impl Model {
    /// What a field of `object` would be filled with now.
    fn search(&self, object: Name, find: Find) -> Vec<Name> {
        let mut matches = self.actors_where(|it| {
            self.is_alive(it)
                && it != self[object].actor
                && find.kind.is_none_or(|kind| self[it].kind == kind)
                && find.tag.is_none_or(|tag| self.has_tag(it, tag))
        });
        if !find.is_list {
            matches.truncate(1);
        }
        matches
    }

    /// Whether a field is empty, or names an actor which has been removed.
    fn is_empty_or_stale(&self, object: Name, field: usize) -> bool {
        let found = &self[object].found[field];
        found.is_empty() || !found.iter().all(|&it| self.exists(it))
    }

    fn fill(&mut self, object: Name, field: usize, must_match: bool) {
        let find = self[object].kind.finds()[field];
        self[object].found[field] = self.search(object, find);
        if must_match && find.is_required && self[object].found[field].is_empty() {
            self.errors.push(ErrorKind::NotFound);
        }
    }

    fn listen_to_field(&mut self, object: Name, field: usize) {
        for subscription in self.listened_for(object, field) {
            self.listen(subscription);
        }
    }

    /// Fills the fields of an object that is starting, except those that were set beforehand, and subscribes it.
    pub(super) fn fill_finds(&mut self, object: Name) {
        for (field, find) in self[object].kind.finds().iter().enumerate() {
            if self[object].found[field].is_empty() {
                self.fill(object, field, true);
            }
            if !find.refreshes {
                self.listen_to_field(object, field);
            }
        }
        self.follow_fields(object);
    }

    /// Fills the empty and stale fields of an object that has crossed into a new level, and subscribes it to those.
    pub(super) fn refill_finds(&mut self, object: Name) {
        for (field, find) in self[object].kind.finds().iter().enumerate() {
            if self.is_empty_or_stale(object, field) {
                self.fill(object, field, !find.refreshes);
                if !find.refreshes {
                    self.listen_to_field(object, field);
                }
            }
        }
        self.follow_fields(object);
    }

    /// Brings every field with `refresh` up to date, at the end of a frame.
    pub(super) fn refresh_finds(&mut self) {
        for object in self.members_of_all(&self.living_actors()) {
            for (field, find) in self[object].kind.finds().iter().enumerate() {
                if find.refreshes {
                    let before = self[object].found[field].clone();
                    if find.is_list || self.is_empty_or_stale(object, field) {
                        self.fill(object, field, false);
                    }
                    self.note_refresh(object, field, &before);
                }
            }
            self.follow_fields(object);
        }
    }

    fn note_refresh(&self, object: Name, field: usize, before: &[Name]) {
        let Object { kind, is_field, ref found, .. } = self[object];
        let (find, after) = (kind.finds()[field], &found[field]);
        if before == after {
            let lacks_tag = |&it: &Name| find.tag.is_some_and(|tag| !self.has_tag(it, tag));
            return Situation::RefreshKeepsActorThatLostTag.note_if(after.iter().any(lacks_tag));
        }
        match (find.is_list, before.len(), after.len()) {
            (true, before, after) if after > before => Situation::RefreshGrowsList.note(),
            (true, before, after) => Situation::RefreshShrinksList.note_if(after < before),
            (false, 0, _) => Situation::RefreshFillsEmptyField.note(),
            (false, _, 0) => Situation::RefreshEmptiesStaleField.note(),
            (false, _, _) => Situation::RefreshReplacesStaleField.note(),
        }
        Situation::RefreshByTag.note_if(find.tag.is_some());
        Situation::RefreshByType.note_if(find.tag.is_none());
        Situation::RefreshOnActor.note_if(!kind.is_component());
        Situation::RefreshOnFieldComponent.note_if(is_field);
        Situation::RefreshOnAttachedComponent.note_if(kind.is_component() && !is_field);
    }

    pub(super) fn set_find(&mut self, object: Name, field: usize, actor: Option<Name>) {
        let actor = actor.filter(|&it| self.exists(it));
        if let Some(found) = self[object].found.get_mut(field) {
            *found = Vec::from_iter(actor);
        }
    }

    /// The subscriptions that a field's `#[listen]` asks for, given what the field holds now.
    fn listened_for(&self, listener: Name, field: usize) -> Vec<Subscription> {
        let mut wanted = Vec::new();
        for &topic in self[listener].kind.finds()[field].topics {
            for &source in self[listener].found[field].iter().filter(|&&it| self.exists(it)) {
                wanted.push(Subscription { topic, source, listener });
            }
        }
        wanted
    }

    /// Subscribes an object to the actors that have entered its fields with `refresh`, and ends the subscriptions to
    /// those that have left them.
    fn follow_fields(&mut self, object: Name) {
        let mut wanted = Vec::new();
        for (field, find) in self[object].kind.finds().iter().enumerate() {
            if find.refreshes {
                wanted.extend(self.listened_for(object, field));
            }
        }
        let before = std::mem::replace(&mut self[object].followed, wanted.clone());
        for &subscription in before.iter().filter(|it| !wanted.contains(it)) {
            self.stop_following(subscription);
        }
        for &subscription in wanted.iter().filter(|it| !before.contains(it)) {
            self.follow(subscription);
        }
    }
}
