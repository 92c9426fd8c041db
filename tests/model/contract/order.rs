//! Tick order: the usual places, and how prerequisites bend them.

use actor_core::{ErrorKind, TickGroup};

use super::Model;
use crate::vocabulary::{Kind, Name};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    Controllers,
    Group(TickGroup),
    GameMode,
}

/// The members of one actor that share a phase.
pub struct Turn {
    pub phase: Phase,
    actor: Name,
    members: Vec<Name>,
}

/// The order as it stood at one moment. What comes or changes later is not in it.
pub struct Plan {
    pub turns: Vec<Turn>,
    /// In spawn order, then attachment order.
    objects: Vec<Name>,
    /// (follower, leader)
    prerequisites: Vec<(Name, Name)>,
    /// (component, actor), where the two share a turn.
    companions: Vec<(Name, Name)>,
}

/// Whether a chain of `edges`, perhaps an empty one, leads from one name to the other.
fn reaches(edges: &[(Name, Name)], from: Name, to: Name) -> bool {
    let mut reached = vec![from];
    while let Some(edge) = edges.iter().find(|e| reached.contains(&e.0) && !reached.contains(&e.1))
    {
        reached.push(edge.1);
    }
    reached.contains(&to)
}

impl Model {
    pub(super) fn phase(&self, name: Name) -> Phase {
        let actor = self.actor_of(name);
        match (self[name].group.or(actor.group), actor.kind) {
            (Some(group), _) => Phase::Group(group),
            (None, Kind::Pilot) => Phase::Controllers,
            (None, Kind::Referee) => Phase::GameMode,
            (None, _) => Phase::Group(TickGroup::PrePhysics),
        }
    }

    pub(super) fn set_tick_group(&mut self, name: Name, group: TickGroup) {
        match self[name].kind {
            Kind::Pilot | Kind::Referee => self.faults.push(ErrorKind::InvalidArgument),
            _ => self[name].group = Some(group),
        }
    }

    pub(super) fn tick_after(&mut self, follower: Name, leader: Name) -> Result<(), ErrorKind> {
        if !self.is_undestroyed(follower) || !self.is_undestroyed(leader) {
            return Err(ErrorKind::Stale);
        }
        if reaches(&self.prerequisites, leader, follower) {
            return Err(ErrorKind::Cycle);
        }
        self.prerequisites.push((follower, leader));
        Ok(())
    }

    fn is_in_batch(&self, actor: Name) -> bool {
        let is_linked = |name| self.prerequisites.iter().any(|&(a, b)| a == name || b == name);
        let stands_out = |name: Name| is_linked(name) || self[name].kind.ticks_with_world();
        self[actor].kind == Kind::Bee && !self.members(actor).into_iter().any(stands_out)
    }

    pub(super) fn plan(&self) -> Plan {
        let objects = self.members_of_all(&self.living_actors());
        let (mut turns, mut companions) = (Vec::<Turn>::new(), Vec::new());
        for &name in &objects {
            let (phase, actor) = (self.phase(name), self[name].actor);
            match turns.iter_mut().find(|turn| turn.actor == actor && turn.phase == phase) {
                Some(turn) => turn.members.push(name),
                None => turns.push(Turn { phase, actor, members: vec![name] }),
            }
            if name != actor && phase == self.phase(actor) {
                companions.push((name, actor));
            }
        }
        turns.sort_by_key(|turn| (turn.phase, !self.is_in_batch(turn.actor)));
        Plan { turns, objects, prerequisites: self.prerequisites.clone(), companions }
    }
}

/// One walk through a plan: a frame's ticks, a fixed step, or a broadcast.
pub struct Pass<'plan> {
    plan: &'plan Plan,
    has_work: fn(&Model, Name) -> bool,
    /// Those whose usual place has come, and who have not gone yet.
    held: Vec<Name>,
    done: Vec<Name>,
}

impl<'plan> Pass<'plan> {
    pub fn new(plan: &'plan Plan, has_work: fn(&Model, Name) -> bool) -> Self {
        Self { plan, has_work, held: Vec::new(), done: Vec::new() }
    }

    /// Runs a turn, then the actors that were waiting for it, the earliest spawned first. A leader
    /// that dies or falls idle still has its turn, and lets its followers go then.
    pub fn take(&mut self, model: &mut Model, turn: &Turn, run: &mut dyn FnMut(&mut Model, Name)) {
        self.held.extend(&turn.members);
        let mut called = vec![turn.actor];
        while let Some(&actor) = self.plan.objects.iter().find(|name| called.contains(name)) {
            while let Some(name) = self.first_free(model, actor) {
                self.held.retain(|&other| other != name);
                self.done.push(name);
                for &(follower, leader) in &self.plan.prerequisites {
                    if leader == name && self.held.contains(&follower) {
                        called.push(model[follower].actor);
                    }
                }
                run(model, name);
            }
            called.retain(|&other| other != actor);
        }
    }

    fn first_free(&self, model: &Model, actor: Name) -> Option<Name> {
        let mut members = model[actor].members.iter().copied();
        members.find(|&name| self.held.contains(&name) && !self.must_wait(model, name))
    }

    fn is_idle(&self, model: &Model, name: Name) -> bool {
        let has_work = |name| self.plan.objects.contains(&name) && (self.has_work)(model, name);
        !has_work(name) && !self.plan.companions.iter().any(|&(c, a)| a == name && has_work(c))
    }

    fn must_wait(&self, model: &Model, name: Name) -> bool {
        let Plan { prerequisites, companions, .. } = self.plan;
        let actor = model[name].actor;
        let awaits_leader = prerequisites.iter().any(|&(follower, leader)| {
            follower == name && !self.done.contains(&leader) && !self.is_idle(model, leader)
        });
        let awaits_actor = self.held.contains(&actor)
            && companions.contains(&(name, actor))
            && !reaches(&[&prerequisites[..], companions].concat(), actor, name);
        (awaits_leader || awaits_actor) && !self.is_idle(model, name)
    }
}
