//! Destroying, detaching and leaving.

use actor_core::{EndReason, ErrorKind};

use super::{Model, change};
use crate::vocabulary::{Hook, Name};

impl Model {
    pub(super) fn destroy(&mut self, actor: Name) {
        self.doom(actor, EndReason::Destroyed);
    }

    pub(super) fn doom(&mut self, actor: Name, reason: EndReason) {
        if self.is_undestroyed(actor) {
            self[actor].doom = Some(reason);
            self.children(actor).into_iter().for_each(|child| self.doom(child, reason));
        }
    }

    pub(super) fn detach(&mut self, component: Name) -> Result<(), ErrorKind> {
        if !self.exists(component) || !self[component].kind.is_component() {
            return Err(ErrorKind::Stale);
        }
        let siblings = self.members(self[component].actor);
        let is_required = siblings.iter().any(|&it| self[it].requires == Some(component));
        if self[component].is_field || is_required {
            return Err(ErrorKind::Wiring);
        }
        self.remove(component);
        self.end(component, EndReason::Destroyed);
        Ok(())
    }

    fn remove(&mut self, name: Name) {
        self[name].exists = false;
        self.timers.retain(|timer| timer.target != name);
        self.prerequisites.retain(|&(follower, leader)| follower != name && leader != name);
    }

    fn end(&mut self, name: Name, reason: EndReason) {
        if self.actor_of(name).is_deferred {
            return;
        }
        if change(&mut self[name].was_told_enabled, false) {
            self.run_hook(name, Hook::Disabled);
        }
        if self[name].has_begun && change(&mut self[name].has_ended, true) {
            self.run_hook(name, Hook::EndPlay(reason));
        }
        if change(&mut self[name].was_told_destroyed, true) {
            self.run_hook(name, Hook::Destroyed);
        }
    }

    pub(super) fn flush(&mut self) {
        loop {
            let doomed = self.actors_where(|actor| self[actor].doom.is_some());
            let unfinished = self.actors_where(|actor| self[actor].is_deferred);
            if !doomed.is_empty() {
                for actor in doomed.into_iter().rev() {
                    self.leave(actor, self[actor].doom.expect("it was chosen as doomed"));
                }
            } else if !unfinished.is_empty() {
                for actor in unfinished {
                    if self.is_undestroyed(actor) {
                        self.faults.push(ErrorKind::Unfinished);
                        self.destroy(actor);
                    }
                }
            } else {
                return;
            }
        }
    }

    pub(super) fn leave(&mut self, actor: Name, reason: EndReason) {
        let controller = self.controller_of(actor);
        if let Some(controller) = controller {
            self.possessions.retain(|&(_, pawn)| pawn != actor);
            // The one message that being destroyed does not hold back.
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
            self[child].is_left_asleep = !self.is_active(child);
            self.relink(child, None);
        }
        self.members(actor).into_iter().for_each(|member| self.remove(member));
        self.spawn_order.retain(|&other| other != actor);

        let mut watchers = self.members_of_all(&self.spawn_order);
        watchers.retain(|&watcher| self.watches.contains(&(actor, watcher)));
        watchers.into_iter().for_each(|watcher| self.send(watcher, Hook::Ended(actor, reason)));
        if let (Some(controller), Some(mode), false) = (controller, self.mode, self.is_closing) {
            self.send(mode, Hook::PawnDied { pawn: actor, controller });
        }
    }
}
