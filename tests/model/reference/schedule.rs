//! Tick order: phases first, then spawn order, with `tick_after` prerequisites delaying their followers.

use actor_core::{ErrorKind, TickGroup};

use super::Model;
use crate::interface::{Kind, Name};

/// The tick phases of a frame, in the order in which they run.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    Controllers,
    Group(TickGroup),
    GameMode,
}

/// The members of one actor that share a phase.
pub struct ScheduleEntry {
    pub phase: Phase,
    pub batch: Option<usize>,
    actor: Name,
    members: Vec<Name>,
}

/// The tick order at one moment. Objects and links that are added or changed later do not affect it.
pub struct Schedule {
    pub entries: Vec<ScheduleEntry>,
    /// Every scheduled object, in spawn order and then attachment order.
    objects: Vec<Name>,
    /// The `tick_after` links, as (follower, leader) pairs.
    prerequisites: Vec<(Name, Name)>,
    /// The (component, actor) pairs that share an entry. Such a component is delayed along with its actor.
    companions: Vec<(Name, Name)>,
}

/// Whether the directed graph `edges` has a path from `from` to `to`. Every name reaches itself.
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
            Kind::Pilot | Kind::Referee => self.errors.push(ErrorKind::InvalidArgument),
            _ => {
                self[name].group = Some(group);
                self[name].was_given_group = true;
            }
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

    /// Whether the actor goes first in its phase, as one of a `parallel` type does. It loses that place if it has a
    /// prerequisite link, or an attached tick that can act outside it.
    fn goes_first(&self, actor: Name) -> bool {
        let is_linked = |name| self.prerequisites.iter().any(|&(a, b)| a == name || b == name);
        let holds_back = |name: Name| {
            is_linked(name) || (self.is_attached(name) && self[name].kind.ticks_act_outside())
        };
        self[actor].kind.is_parallel() && !self.members(actor).into_iter().any(holds_back)
    }

    fn is_attached(&self, name: Name) -> bool {
        self[name].kind.is_component() && !self[name].is_field
    }

    /// The `parallel` batch that an actor ticks in, named by the position in spawn order of its type's oldest actor. One
    /// that has an attached tick, or has been given a group, goes after the batches.
    fn batch(&self, actor: Name) -> Option<usize> {
        let is_special = |name: Name| {
            self[name].was_given_group || (self.is_attached(name) && self[name].kind.has_ticks())
        };
        if !self.goes_first(actor) || self.members(actor).into_iter().any(is_special) {
            return None;
        }
        let is_of_type = |&it: &Name| self[it].kind == self[actor].kind && !self[it].is_deferred;
        self.spawn_order.iter().position(is_of_type)
    }

    /// The schedule for ticks. It differs from that for a broadcast in having each batch together.
    pub(super) fn build_tick_schedule(&self) -> Schedule {
        let mut schedule = self.build_schedule();
        schedule.entries.sort_by_key(|entry| (entry.phase, entry.batch.unwrap_or(usize::MAX)));
        schedule
    }

    pub(super) fn build_schedule(&self) -> Schedule {
        let objects = self.members_of_all(&self.living_actors());
        let mut entries = Vec::<ScheduleEntry>::new();
        let mut companions = Vec::new();
        for &name in &objects {
            let phase = self.phase(name);
            let actor = self[name].actor;
            match entries.iter_mut().find(|entry| entry.actor == actor && entry.phase == phase) {
                Some(entry) => entry.members.push(name),
                None => entries.push(ScheduleEntry {
                    phase,
                    batch: self.batch(actor),
                    actor,
                    members: vec![name],
                }),
            }
            if name != actor && phase == self.phase(actor) {
                companions.push((name, actor));
            }
        }
        entries.sort_by_key(|entry| (entry.phase, !self.goes_first(entry.actor)));
        Schedule { entries, objects, prerequisites: self.prerequisites.clone(), companions }
    }
}

/// One traversal of a schedule: a frame's ticks, a fixed step, or a broadcast.
pub struct Pass<'schedule> {
    schedule: &'schedule Schedule,
    /// Whether an object would do anything in this pass. A leader with no work delays no follower.
    has_work: fn(&Model, Name) -> bool,
    /// The objects whose entry has been reached but which have not run yet.
    waiting: Vec<Name>,
    done: Vec<Name>,
}

impl<'schedule> Pass<'schedule> {
    pub fn new(schedule: &'schedule Schedule, has_work: fn(&Model, Name) -> bool) -> Self {
        Self { schedule, has_work, waiting: Vec::new(), done: Vec::new() }
    }

    /// Runs an entry, and then the actors that were waiting for it, earliest spawned first. If a leader dies or becomes
    /// idle while followers wait, they are released when its entry is reached.
    pub fn run_entry(
        &mut self,
        model: &mut Model,
        entry: &ScheduleEntry,
        run: &mut dyn FnMut(&mut Model, Name),
    ) {
        self.waiting.extend(&entry.members);
        let mut ready_actors = vec![entry.actor];
        while let Some(&actor) =
            self.schedule.objects.iter().find(|name| ready_actors.contains(name))
        {
            while let Some(name) = self.first_ready(model, actor) {
                self.waiting.retain(|&other| other != name);
                self.done.push(name);
                for &(follower, leader) in &self.schedule.prerequisites {
                    if leader == name && self.waiting.contains(&follower) {
                        ready_actors.push(model[follower].actor);
                    }
                }
                run(model, name);
            }
            ready_actors.retain(|&other| other != actor);
        }
    }

    fn first_ready(&self, model: &Model, actor: Name) -> Option<Name> {
        let mut members = model[actor].members.iter().copied();
        members.find(|&name| self.waiting.contains(&name) && !self.must_wait(model, name))
    }

    /// Whether neither the object nor any component that shares its entry has work in this pass.
    fn is_idle(&self, model: &Model, name: Name) -> bool {
        let has_work = |name| self.schedule.objects.contains(&name) && (self.has_work)(model, name);
        !has_work(name) && !self.schedule.companions.iter().any(|&(c, a)| a == name && has_work(c))
    }

    /// An object waits for each leader that has work and has not run. A component also waits for its delayed actor,
    /// unless the actor is itself waiting for that component, which would deadlock. An idle object never waits.
    fn must_wait(&self, model: &Model, name: Name) -> bool {
        let Schedule { prerequisites, companions, .. } = self.schedule;
        let actor = model[name].actor;
        let awaits_leader = prerequisites.iter().any(|&(follower, leader)| {
            follower == name && !self.done.contains(&leader) && !self.is_idle(model, leader)
        });
        let awaits_actor = self.waiting.contains(&actor)
            && companions.contains(&(name, actor))
            && !reaches(&[&prerequisites[..], companions].concat(), actor, name);
        (awaits_leader || awaits_actor) && !self.is_idle(model, name)
    }
}
