//! Joining the world, starting, and the switches that hold a start back or let it go on.

use actor_core::{ErrorKind, TickGroup, WorldState};

use super::{Model, Object, change};
use crate::vocabulary::{Blueprint, Hook, Kind, Name};

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Stage {
    #[default]
    Join,
    Create,
    Initialize,
    Begin,
    Enable,
}

const STAGES: [Stage; 4] = [Stage::Create, Stage::Initialize, Stage::Begin, Stage::Enable];

impl Model {
    pub(super) fn join(&mut self, blueprint: &Blueprint) {
        let &Blueprint { name, kind, x, parent, ref with } = blueprint;
        self.add_member(name, name, kind);
        self[name].x = x;
        self[name].is_persistent = kind == Kind::Traveller;
        self.spawn_order.push(name);
        for (field, &kind) in (name + 1..).zip(kind.declared()) {
            self.add_member(name, field, kind);
            self[field].is_field = true;
            self[field].is_disabled = kind == Kind::Straggler;
        }
        for &(component, kind) in with {
            if let Err(fault) = self.add_component(name, component, kind) {
                self.faults.push(fault);
            }
        }
        match parent {
            Some(parent) if self.exists(parent) => {
                self[name].parent = Some(parent);
                if !self.is_undestroyed(parent) {
                    self.destroy(name);
                }
            }
            Some(_) => self.faults.push(ErrorKind::Stale),
            None => {}
        }
    }

    fn add_member(&mut self, actor: Name, name: Name, kind: Kind) {
        self.objects.resize(self.objects.len().max(name + 1), Object::default());
        let group = (kind == Kind::Straggler).then_some(TickGroup::PostPhysics);
        self[name] = Object { kind, actor, exists: true, group, ..Object::default() };
        self[actor].members.push(name);
    }

    fn add_component(&mut self, actor: Name, name: Name, kind: Kind) -> Result<(), ErrorKind> {
        let all = |kind| -> Vec<Name> {
            self.members(actor).into_iter().filter(|&it| self[it].kind == kind).collect()
        };
        // Among several probes, only a field could say which one it means.
        let requires = match (kind, &all(Kind::Probe)[..], &all(Kind::Leech)[..]) {
            (Kind::Leech, &[probe], []) => Some(probe),
            (Kind::Leech, _, _) => return Err(ErrorKind::Wiring),
            _ => None,
        };
        self.add_member(actor, name, kind);
        self[name].requires = requires;
        Ok(())
    }

    pub(super) fn attach(&mut self, actor: Name, name: Name, kind: Kind) -> Result<(), ErrorKind> {
        if !self.is_undestroyed(actor) {
            return Err(ErrorKind::Stale);
        }
        self.add_component(actor, name, kind)?;
        for stage in STAGES {
            if self[actor].completed >= stage {
                self.pass(name, stage);
            }
        }
        Ok(())
    }

    pub(super) fn finish_spawning(&mut self, actor: Name) {
        if self.is_undestroyed(actor) && change(&mut self[actor].is_deferred, false) {
            self.spawn_order.retain(|&other| other != actor);
            self.spawn_order.push(actor);
            self.start(&[actor]);
        }
    }

    pub(super) fn start(&mut self, actors: &[Name]) {
        for stage in STAGES {
            actors.iter().for_each(|&actor| self.complete(actor, stage));
        }
    }

    fn complete(&mut self, actor: Name, stage: Stage) {
        if stage == Stage::Begin {
            // One member's `begin_play` may free another that was passed over as stopped.
            while let Some(member) = self.first_to_begin(actor) {
                self.pass(member, stage);
            }
        } else {
            self.for_each_member(actor, |model, member| model.pass(member, stage));
        }
        self[actor].completed = stage;
    }

    fn may_begin(&self, name: Name) -> bool {
        let Object { was_initialized, has_begun, .. } = self[name];
        self.is_alive(name)
            && was_initialized
            && !has_begun
            && self.is_active(name)
            && !self.is_stopped(name)
    }

    fn first_to_begin(&self, actor: Name) -> Option<Name> {
        self.members(actor).into_iter().find(|&member| self.may_begin(member))
    }

    fn pass(&mut self, name: Name, stage: Stage) {
        if !self.is_alive(name) {
            return;
        }
        match stage {
            Stage::Create if change(&mut self[name].was_created, true) => {
                self.run_hook(name, Hook::Created);
            }
            Stage::Initialize if change(&mut self[name].was_initialized, true) => {
                self.run_hook(name, Hook::Initialized);
            }
            Stage::Begin if self.may_begin(name) => {
                self[name].has_begun = true;
                self.run_hook(name, Hook::BeginPlay);
            }
            Stage::Enable => {
                let is_enabled = self[name].has_begun && self.is_switched_on(name);
                if change(&mut self[name].was_told_enabled, is_enabled) {
                    self.run_hook(name, if is_enabled { Hook::Enabled } else { Hook::Disabled });
                }
            }
            _ => {}
        }
    }

    /// After a switch over whole actors, given in spawn order. Those whose `begin_play` was held
    /// back take up starting from that stage, so a component attached meanwhile joins in.
    pub(super) fn settle(&mut self, mut actors: Vec<Name>) {
        actors.sort_by_key(|&actor| self[actor].kind == Kind::Referee);
        let resuming: Vec<(Name, Stage)> = (actors.iter())
            .map(|&actor| (actor, self[actor].completed))
            .filter(|&(actor, stage)| stage >= Stage::Begin && self.first_to_begin(actor).is_some())
            .collect();
        resuming.iter().for_each(|&(actor, _)| self[actor].completed = Stage::Initialize);
        resuming.iter().for_each(|&(actor, _)| self.complete(actor, Stage::Begin));
        for actor in actors {
            self.for_each_member(actor, |model, member| model.pass(member, Stage::Enable));
            if let Some(&(_, reached)) = resuming.iter().find(|&&(other, _)| other == actor) {
                self[actor].completed = reached;
            }
        }
    }

    /// Makes a change, and settles whoever it activated or deactivated.
    fn changing_activity(&mut self, edit: impl FnOnce(&mut Self)) {
        let were_active = self.actors_where(|actor| self.is_active(actor));
        edit(self);
        self.settle(self.actors_where(|it| self.is_active(it) != were_active.contains(&it)));
    }

    pub(super) fn set_active(&mut self, actor: Name, on: bool) {
        self.changing_activity(|model| {
            if change(&mut model[actor].is_switched_off, !on) {
                model[actor].is_left_asleep = false;
            }
        });
    }

    pub(super) fn set_enabled(&mut self, component: Name, on: bool) {
        if change(&mut self[component].is_disabled, !on) {
            self.pass(component, Stage::Enable);
        }
    }

    pub(super) fn set_always_run(&mut self, name: Name, on: bool) {
        if change(&mut self[name].always_runs, on) && self.state == WorldState::Stopped {
            self.settle(vec![self[name].actor]);
        }
    }

    pub(super) fn enter_asked_state(&mut self) {
        let was_stopped = self.state == WorldState::Stopped;
        self.state = self.asked_state;
        if was_stopped != (self.state == WorldState::Stopped) {
            self.settle(self.living_actors());
        }
    }

    pub(super) fn set_parent(&mut self, child: Name, parent: Name) -> Result<(), ErrorKind> {
        if !self.is_undestroyed(child) || !self.is_undestroyed(parent) {
            return Err(ErrorKind::Stale);
        }
        if std::iter::successors(Some(parent), |&it| self[it].parent).any(|it| it == child) {
            return Err(ErrorKind::Cycle);
        }
        self.reparent(child, Some(parent));
        Ok(())
    }

    pub(super) fn reparent(&mut self, child: Name, new: Option<Name>) {
        let old = self[child].parent;
        if old != new {
            self.changing_activity(|model| {
                model.relink(child, new);
                model[child].is_left_asleep = false;
            });
            self.send(child, Hook::ParentChanged { old, new });
        }
    }

    pub(super) fn relink(&mut self, child: Name, parent: Option<Name>) {
        self[child].x = self.world_x(child) - parent.map_or(0, |parent| self.world_x(parent));
        self[child].parent = parent;
    }
}
