//! Destroying actors, detaching components, and removing dying actors at the end of a frame.

use actor_core::{EndReason, ErrorKind};

use super::{Model, set_flag};
use crate::interface::{Hook, Name};

impl Model {
    pub(super) fn destroy(&mut self, actor: Name) {
        self.mark_dying(actor, EndReason::Destroyed);
    }

    /// Marks an actor and its descendants as dying. They stay in the world until the next flush.
    pub(super) fn mark_dying(&mut self, actor: Name, reason: EndReason) {
        if self.is_undestroyed(actor) {
            self[actor].end_reason = Some(reason);
            for child in self.children(actor) {
                self.mark_dying(child, reason);
            }
        }
    }

    pub(super) fn detach(&mut self, component: Name) -> Result<(), ErrorKind> {
        if !self.exists(component) || !self[component].kind.is_component() {
            return Err(ErrorKind::Stale);
        }
        if self[component].is_field || self.dependent_of(component).is_some() {
            return Err(ErrorKind::Wiring);
        }
        self.remove(component);
        self[component].is_being_detached = true;
        self.end(component, EndReason::Destroyed);
        self[component].is_being_detached = false;
        Ok(())
    }

    /// The sibling that requires a component.
    pub(super) fn dependent_of(&self, component: Name) -> Option<Name> {
        let siblings = self.members(self[component].actor);
        siblings.into_iter().find(|&it| self[it].requires == Some(component))
    }

    fn remove(&mut self, name: Name) {
        self[name].exists = false;
        self.timers.retain(|timer| timer.target != name);
        self.prerequisites.retain(|&(follower, leader)| follower != name && leader != name);
    }

    /// Runs whichever of `Disabled`, `end_play` and `Destroyed` are due. A deferred actor runs no hooks.
    fn end(&mut self, name: Name, reason: EndReason) {
        if self.actor_of(name).is_deferred {
            return;
        }
        if set_flag(&mut self[name].was_sent_enabled, false) {
            self.run_hook(name, Hook::Disabled);
        }
        if self[name].has_begun && set_flag(&mut self[name].has_ended, true) {
            self.run_hook(name, Hook::EndPlay(reason));
        }
        if set_flag(&mut self[name].was_sent_destroyed, true) {
            self.run_hook(name, Hook::Destroyed);
        }
    }

    /// Removes dying actors in rounds, latest spawned first, until their hooks destroy no more. Actors that are still
    /// deferred are then reported and destroyed.
    pub(super) fn flush(&mut self) {
        loop {
            self.end_postponed();
            let dying = self.actors_where(|actor| self[actor].end_reason.is_some());
            let unfinished = self.actors_where(|actor| self[actor].is_deferred);
            if !dying.is_empty() {
                for actor in dying.into_iter().rev() {
                    self.leave(actor, self[actor].end_reason.expect("it was chosen as doomed"));
                }
            } else if !unfinished.is_empty() {
                for actor in unfinished {
                    if self.is_undestroyed(actor) {
                        self.errors.push(ErrorKind::Unfinished);
                        self.destroy(actor);
                    }
                }
            } else {
                return;
            }
        }
    }

    /// Removes one dying actor, following the numbered steps under "Ending" in `docs/lifecycle.md`.
    pub(super) fn leave(&mut self, actor: Name, reason: EndReason) {
        let controller = self.controller_of(actor);
        if let Some(controller) = controller {
            self.possessions.retain(|&(_, pawn)| pawn != actor);
            // This bypasses `send`, because `Unpossessed` reaches a pawn even though it is dying.
            for member in self.members(actor) {
                if self.exists(member) && !self[actor].is_deferred && self.is_switched_on(member) {
                    self.run_hook(member, Hook::Unpossessed(controller));
                }
            }
        }
        self.unpossess(actor);
        for component in self.members(actor).into_iter().skip(1) {
            self.end(component, reason);
        }
        self.end(actor, reason);

        for child in self.children(actor) {
            self[child].is_orphaned_inactive = !self.is_active(child);
            self.relink(child, None);
        }
        for member in self.members(actor) {
            self.remove(member);
        }
        self.spawn_order.retain(|&other| other != actor);

        let mut watchers = self.members_of_all(&self.spawn_order);
        watchers.retain(|&watcher| self.watches.contains(&(actor, watcher)));
        for watcher in watchers {
            self.send(watcher, Hook::Ended(actor, reason));
        }
        if let Some(controller) = controller
            && let Some(mode) = self.mode
            && !self.is_closing
        {
            self.send(mode, Hook::PawnDied { pawn: actor, controller });
        }
    }
}
