//! Adding actors and components to the world, and running their starting stages.

use actor_core::{ErrorKind, TickGroup};

use super::{Model, Object, set_flag};
use crate::interface::{Blueprint, Hook, Kind, Name, TagEdit};

/// The starting stages, in order. `Join` runs no hook.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Stage {
    #[default]
    Join,
    Create,
    Find,
    Initialize,
    Begin,
    Enable,
}

pub const STAGES: [Stage; 5] =
    [Stage::Create, Stage::Find, Stage::Initialize, Stage::Begin, Stage::Enable];

impl Model {
    /// Adds an actor and its components to the world without running any hook.
    pub(super) fn join(&mut self, blueprint: &Blueprint) {
        let &Blueprint { name, kind, x, parent, tag, ref with } = blueprint;
        self.add_member(name, name, kind);
        self[name].x = x;
        self[name].is_persistent = matches!(kind, Kind::Traveller | Kind::Seeker);
        for &tag in kind.tags().iter().chain(&tag) {
            self.edit_tag(name, tag, TagEdit::Add);
        }
        self.spawn_order.push(name);
        for (field, &kind) in (name + 1..).zip(kind.field_components()) {
            self.add_member(name, field, kind);
            self[field].is_field = true;
            self[field].is_disabled = kind == Kind::Straggler;
        }
        for &(component, kind) in with {
            if let Err(error) = self.add_component(name, component, kind) {
                self.errors.push(error);
            }
        }
        match parent {
            Some(parent) if self.exists(parent) => {
                self[name].parent = Some(parent);
                if !self.is_undestroyed(parent) {
                    self.destroy(name);
                }
            }
            Some(_) => self.errors.push(ErrorKind::Stale),
            None => {}
        }
    }

    fn add_member(&mut self, actor: Name, name: Name, kind: Kind) {
        self.objects.resize(self.objects.len().max(name + 1), Object::default());
        let group = (kind == Kind::Straggler).then_some(TickGroup::PostPhysics);
        let interval = kind.tick_interval();
        let found = vec![Vec::new(); kind.finds().len()];
        self[name] =
            Object { kind, actor, exists: true, group, interval, found, ..Object::default() };
        self[actor].members.push(name);
    }

    /// Adds a component if the wiring rules allow it. A `Leech` is unique and needs exactly one `Probe`.
    fn add_component(&mut self, actor: Name, name: Name, kind: Kind) -> Result<(), ErrorKind> {
        let all = |kind| -> Vec<Name> {
            self.members(actor).into_iter().filter(|&it| self[it].kind == kind).collect()
        };
        // Several probes are ambiguous, because only a field can choose among them with `#[wire]`.
        let requires = match (kind, &all(Kind::Probe)[..], &all(Kind::Leech)[..]) {
            (Kind::Leech, &[probe], []) => Some(probe),
            (Kind::Leech, _, _) => return Err(ErrorKind::Wiring),
            _ => None,
        };
        self.add_member(actor, name, kind);
        self[name].requires = requires;
        Ok(())
    }

    /// Adds a component, and takes it through the stages that its actor has completed.
    pub(super) fn attach(&mut self, actor: Name, name: Name, kind: Kind) -> Result<(), ErrorKind> {
        if !self.is_undestroyed(actor) {
            return Err(ErrorKind::Stale);
        }
        self.add_component(actor, name, kind)?;
        for stage in STAGES {
            if self[actor].completed_stage >= stage {
                self.run_stage(name, stage);
            }
        }
        Ok(())
    }

    pub(super) fn finish_spawning(&mut self, actor: Name) {
        if self.is_undestroyed(actor) && set_flag(&mut self[actor].is_deferred, false) {
            self.spawn_order.retain(|&other| other != actor);
            self.spawn_order.push(actor);
            self.start(&[actor]);
        }
    }

    /// Takes all the actors through each stage before any of them goes through the next.
    pub(super) fn start(&mut self, actors: &[Name]) {
        for stage in STAGES {
            for &actor in actors {
                self.complete_stage(actor, stage);
            }
        }
    }

    pub(super) fn complete_stage(&mut self, actor: Name, stage: Stage) {
        if stage == Stage::Begin {
            // Search from the start each time, because one member's `begin_play` may lift the stop that held an earlier
            // member back.
            while let Some(member) = self.first_to_begin(actor) {
                self.run_stage(member, stage);
            }
        } else {
            self.for_each_member(actor, |model, member| model.run_stage(member, stage));
        }
        self[actor].completed_stage = stage;
    }

    fn may_begin(&self, name: Name) -> bool {
        let Object { was_initialized, has_begun, .. } = self[name];
        self.is_alive(name)
            && was_initialized
            && !has_begun
            && self.is_active(name)
            && !self.is_stopped(name)
    }

    pub(super) fn first_to_begin(&self, actor: Name) -> Option<Name> {
        self.members(actor).into_iter().find(|&member| self.may_begin(member))
    }

    /// Runs the hook of one stage on one object, if it is due. `Stage::Enable` can be repeated: it sends `Enabled` or
    /// `Disabled` whenever the object's state differs from the last one sent.
    pub(super) fn run_stage(&mut self, name: Name, stage: Stage) {
        if !self.is_alive(name) {
            return;
        }
        match stage {
            Stage::Create if set_flag(&mut self[name].was_created, true) => {
                self.run_hook(name, Hook::Created);
            }
            Stage::Find => self.fill_finds(name),
            Stage::Initialize if set_flag(&mut self[name].was_initialized, true) => {
                self.run_hook(name, Hook::Initialized);
            }
            Stage::Begin if self.may_begin(name) => {
                self[name].has_begun = true;
                self.run_hook(name, Hook::BeginPlay);
            }
            Stage::Enable => {
                let is_enabled = self[name].has_begun && self.is_switched_on(name);
                if set_flag(&mut self[name].was_sent_enabled, is_enabled) {
                    self.run_hook(name, if is_enabled { Hook::Enabled } else { Hook::Disabled });
                }
            }
            _ => {}
        }
    }
}
