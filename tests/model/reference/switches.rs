//! The switches that enable, activate and stop objects, and the hooks that a change causes.

use actor_core::WorldState;

use super::starting::Stage;
use super::{Model, set_flag};
use crate::interface::{Kind, Name};

impl Model {
    /// Runs the hooks that are due after a switch has changed for whole actors, which are given in spawn order. Any
    /// delayed `begin_play` runs first, followed by `Enabled` or `Disabled`. The game mode goes last.
    ///
    /// An actor with a delayed `begin_play` is rewound to that stage for the duration, so a component that is attached
    /// meanwhile starts along with it.
    pub(super) fn refresh_actors(&mut self, mut actors: Vec<Name>) {
        actors.sort_by_key(|&actor| self[actor].kind == Kind::Referee);
        let resuming: Vec<(Name, Stage)> = (actors.iter())
            .map(|&actor| (actor, self[actor].completed_stage))
            .filter(|&(actor, stage)| stage >= Stage::Begin && self.first_to_begin(actor).is_some())
            .collect();
        for &(actor, _) in &resuming {
            self[actor].completed_stage = Stage::Initialize;
        }
        for &(actor, _) in &resuming {
            self.complete_stage(actor, Stage::Begin);
        }
        for actor in actors {
            self.for_each_member(actor, |model, member| model.run_stage(member, Stage::Enable));
            if let Some(&(_, reached)) = resuming.iter().find(|&&(other, _)| other == actor) {
                self[actor].completed_stage = reached;
            }
        }
    }

    /// Applies `edit`, and then refreshes every actor that it activated or deactivated.
    pub(super) fn edit_and_refresh(&mut self, edit: impl FnOnce(&mut Self)) {
        let were_active = self.actors_where(|actor| self.is_active(actor));
        edit(self);
        self.refresh_actors(
            self.actors_where(|it| self.is_active(it) != were_active.contains(&it)),
        );
    }

    pub(super) fn set_active(&mut self, actor: Name, on: bool) {
        self.edit_and_refresh(|model| {
            if set_flag(&mut model[actor].is_switched_off, !on) {
                model[actor].is_orphaned_inactive = false;
            }
        });
    }

    pub(super) fn set_enabled(&mut self, component: Name, on: bool) {
        if set_flag(&mut self[component].is_disabled, !on) {
            self.run_stage(component, Stage::Enable);
        }
    }

    pub(super) fn set_always_run(&mut self, name: Name, on: bool) {
        if set_flag(&mut self[name].always_runs, on) && self.state == WorldState::Stopped {
            self.refresh_actors(vec![self[name].actor]);
        }
    }

    pub(super) fn apply_requested_state(&mut self) {
        let was_stopped = self.state == WorldState::Stopped;
        self.state = self.requested_state;
        if was_stopped != (self.state == WorldState::Stopped) {
            self.refresh_actors(self.living_actors());
        }
    }
}
