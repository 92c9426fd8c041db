//! Closing, opening and streaming levels.

use actor_core::{EndReason, WorldState};

use super::Model;
use crate::vocabulary::{Hook, Kind, LevelPlan, Name};

/// A place in a level's list of actors.
#[derive(Clone, Copy, PartialEq)]
pub struct Origin {
    title: &'static str,
    kind: Kind,
    earlier_of_its_kind: usize,
}

impl Model {
    fn survives(&self, actor: Name) -> bool {
        self[actor].kind != Kind::Referee
            && (self[actor].is_persistent || self[actor].parent.is_some_and(|it| self.survives(it)))
    }

    pub(super) fn close_level(&mut self, reason: EndReason) {
        self.is_closing = true;
        let survivors = self.actors_where(|it| reason != EndReason::Quit && self.survives(it));
        let mut ending = self.actors_where(|actor| !survivors.contains(&actor));
        ending.reverse();
        ending.sort_by_key(|&it| (self[it].kind == Kind::Referee, self[it].kind != Kind::Pilot));

        self.free_survivors(&survivors, |parent| ending.contains(&parent));
        for &actor in &ending {
            self[actor].doom = Some(reason);
            // A hook may have put a survivor under it since.
            self.free_survivors(&survivors, |parent| parent == actor);
            self.leave(actor, reason);
        }
        self.flush();
        self.is_closing = false;
    }

    fn free_survivors(&mut self, survivors: &[Name], is_ending: impl Fn(Name) -> bool) {
        for &survivor in survivors {
            if self[survivor].parent.is_some_and(&is_ending) {
                self.reparent(survivor, None);
            }
        }
    }

    pub(super) fn open_level(&mut self, level: &LevelPlan) {
        (self.state, self.asked_state) = (WorldState::Running, WorldState::Running);
        (self.level_opened_at, self.owed_to_fixed_steps) = (self.now, 0);
        let survivors = self.living_actors();
        let crossing = self.members_of_all(&survivors);
        for &survivor in &survivors {
            self[survivor].has_crossed_levels = true;
            self[survivor].sublevel = None;
        }

        let mut actors = self.join_listed(level);
        level.mode.iter().for_each(|mode| self.join(mode));
        self.mode = level.mode.as_ref().map(|mode| mode.name);
        actors.extend(self.mode);
        self.start(&actors);

        self.settle(survivors);
        for name in crossing {
            if self.is_alive(name) {
                self.run_hook(name, Hook::LevelChanged);
            }
        }
    }

    fn join_listed(&mut self, level: &LevelPlan) -> Vec<Name> {
        let mut joined = Vec::new();
        for (index, blueprint) in level.actors.iter().enumerate() {
            let (title, kind) = (level.title, blueprint.kind);
            let earlier = level.actors[..index].iter().filter(|other| other.kind == kind);
            let origin = Some(Origin { title, kind, earlier_of_its_kind: earlier.count() });
            let is_twin = |&it: &Name| self[it].has_crossed_levels && self[it].origin == origin;
            if !self.spawn_order.iter().any(is_twin) {
                self.join(blueprint);
                self[blueprint.name].origin = origin;
                joined.push(blueprint.name);
            }
        }
        joined
    }

    pub(super) fn stream_in(&mut self, sublevel: usize, level: &LevelPlan) {
        let actors = self.join_listed(level);
        actors.iter().for_each(|&actor| self[actor].sublevel = Some(sublevel));
        self.start(&actors);
        self.sublevels.push(sublevel);
    }

    pub(super) fn stream_out(&mut self, sublevel: usize) {
        if self.sublevels.contains(&sublevel) {
            for actor in self.actors_where(|actor| self[actor].sublevel == Some(sublevel)) {
                self.doom(actor, EndReason::RemovedFromWorld);
            }
        }
    }
}
