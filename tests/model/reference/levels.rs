//! Closing, opening and streaming levels.

use actor_core::{EndReason, WorldState};

use super::Model;
use super::starting::{STAGES, Stage};
use crate::interface::{Hook, Kind, LevelPlan, Name};

/// Identifies an actor's declaration in a level, so that reopening the level does not duplicate a survivor.
#[derive(Clone, Copy, PartialEq)]
pub struct Origin {
    title: &'static str,
    kind: Kind,
    index_within_kind: usize,
}

impl Model {
    /// Whether the actor outlives its level, because it or an ancestor is persistent. The game mode never does.
    fn survives(&self, actor: Name) -> bool {
        self[actor].kind != Kind::Referee
            && (self[actor].is_persistent || self[actor].parent.is_some_and(|it| self.survives(it)))
    }

    /// Ends the controllers, then the other actors, each latest spawned first, and then the game mode.
    pub(super) fn close_level(&mut self, reason: EndReason) {
        self.is_closing = true;
        let survivors = self.actors_where(|it| reason != EndReason::Quit && self.survives(it));
        let mut ending = self.actors_where(|actor| !survivors.contains(&actor));
        ending.reverse();
        ending.sort_by_key(|&it| (self[it].kind == Kind::Referee, self[it].kind != Kind::Pilot));

        self.unparent_survivors(&survivors, |parent| ending.contains(&parent));
        for &actor in &ending {
            self[actor].end_reason = Some(reason);
            // The hook of an actor that ended earlier may have made a survivor a child of this one.
            self.unparent_survivors(&survivors, |parent| parent == actor);
            self.leave(actor, reason);
        }
        self.flush();
        self.is_closing = false;
    }

    fn unparent_survivors(&mut self, survivors: &[Name], is_ending: impl Fn(Name) -> bool) {
        for &survivor in survivors {
            if self[survivor].parent.is_some_and(&is_ending) {
                self.reparent(survivor, None);
            }
        }
    }

    pub(super) fn open_level(&mut self, level: &LevelPlan) {
        self.state = WorldState::Running;
        self.requested_state = WorldState::Running;
        self.level_opened_at = self.now;
        self.fixed_step_accumulator = 0;
        self.drop_ended_links();
        let survivors = self.living_actors();
        let crossing = self.members_of_all(&survivors);
        for &survivor in &survivors {
            self[survivor].has_crossed_levels = true;
            self[survivor].sublevel = None;
        }

        let mut actors = self.join_listed(level);
        if let Some(mode) = &level.mode {
            self.join(mode);
        }
        self.mode = level.mode.as_ref().map(|mode| mode.name);
        actors.extend(self.mode);
        for stage in STAGES {
            for &actor in &actors {
                self.complete_stage(actor, stage);
            }
            if stage == Stage::Find {
                for object in self.members_of_all(&survivors) {
                    self.refill_finds(object);
                }
            }
        }

        self.refresh_actors(survivors);
        for name in crossing {
            if self.is_alive(name) {
                self.run_hook(name, Hook::LevelChanged);
            }
        }
    }

    /// Adds the level's actors, except those that survive from an earlier visit, and returns the added ones.
    fn join_listed(&mut self, level: &LevelPlan) -> Vec<Name> {
        let mut joined = Vec::new();
        for (index, blueprint) in level.actors.iter().enumerate() {
            let title = level.title;
            let kind = blueprint.kind;
            let earlier = level.actors[..index].iter().filter(|other| other.kind == kind);
            let origin = Some(Origin { title, kind, index_within_kind: earlier.count() });
            let is_surviving_instance =
                |&it: &Name| self[it].has_crossed_levels && self[it].origin == origin;
            if !self.spawn_order.iter().any(is_surviving_instance) {
                self.join(blueprint);
                self[blueprint.name].origin = origin;
                joined.push(blueprint.name);
            }
        }
        joined
    }

    pub(super) fn stream_in(&mut self, sublevel: usize, level: &LevelPlan) {
        let actors = self.join_listed(level);
        for &actor in &actors {
            self[actor].sublevel = Some(sublevel);
        }
        self.start(&actors);
        self.sublevels.push(sublevel);
    }

    pub(super) fn stream_out(&mut self, sublevel: usize) {
        if self.sublevels.contains(&sublevel) {
            for actor in self.actors_where(|actor| self[actor].sublevel == Some(sublevel)) {
                self.mark_dying(actor, EndReason::RemovedFromWorld);
            }
        }
    }
}
