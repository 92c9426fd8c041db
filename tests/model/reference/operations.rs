//! Implements `Host` for the model: dispatches each operation, and builds the views of state.

use actor_core::Status;

use super::Model;
use super::schedule::Phase;
use crate::interface::{
    Details, Hook, Host, Kind, Name, ObjectView, Operation, Outcome, TAGS, WorldView,
};

impl Model {
    /// Whether the call silently does nothing, because its handle is stale or because a level is closing.
    fn ignores(&self, operation: &Operation) -> bool {
        match *operation {
            Operation::Spawn(_)
            | Operation::SpawnDeferred(_)
            | Operation::FinishSpawning(_)
            | Operation::Open(_)
            | Operation::StreamIn { .. } => self.is_closing,
            Operation::ClearParent(name)
            | Operation::MoveTo(name, _)
            | Operation::DestroyLater(name)
            | Operation::SetFind { object: name, .. }
            | Operation::EditTag(name, ..)
            | Operation::SetActive(name, _)
            | Operation::SetTickEnabled(name, _)
            | Operation::SetTickWhenPaused(name, _)
            | Operation::SetAlwaysRun(name, _)
            | Operation::SetPersistent(name, _)
            | Operation::SetTickGroup(name, _)
            | Operation::SetTickInterval(name, _)
            | Operation::After { target: name, .. }
            | Operation::SetTimer { target: name, .. } => !self.exists(name),
            Operation::SetEnabled(name, _) | Operation::DetachLater(name) => {
                !self.exists(name) || !self[name].kind.is_component()
            }
            Operation::Watch { actor, watcher } => !self.exists(actor) || !self.exists(watcher),
            _ => false,
        }
    }

    fn details(&self, name: Name) -> Details {
        let object = &self[name];
        if object.kind.is_component() {
            return Details::Component { is_enabled: !object.is_disabled };
        }
        Details::Actor {
            status: match (object.end_reason, object.is_deferred) {
                (Some(_), _) => Status::Dying,
                (None, true) => Status::Deferred,
                (None, false) => Status::Alive,
            },
            is_active: self.is_active(name),
            parent: object.parent,
            children: self.children(name).into_iter().filter(|&it| self.is_alive(it)).collect(),
            pawn: self.pawn_of(name),
            controller: self.controller_of(name),
            tags: object.tags.iter().map(|held| held.tag.to_owned()).collect(),
        }
    }
}

impl Host for Model {
    fn apply(&mut self, operation: &Operation) -> Outcome {
        match *operation {
            _ if self.ignores(operation) => {}
            Operation::Spawn(ref blueprint) => {
                self.join(blueprint);
                self.start(&[blueprint.name]);
            }
            Operation::SpawnDeferred(ref blueprint) => {
                self.join(blueprint);
                self[blueprint.name].is_deferred = true;
            }
            Operation::FinishSpawning(actor) => self.finish_spawning(actor),
            Operation::Destroy(actor) => self.destroy(actor),
            Operation::Attach { actor, name, kind } => {
                return self.attach(actor, name, kind).into();
            }
            Operation::Detach(component) => return self.detach(component).into(),
            Operation::DestroyLater(name) | Operation::DetachLater(name) => {
                self.postponed.push_back(name)
            }
            Operation::SetFind { object, field, actor } => self.set_find(object, field, actor),
            Operation::SetParent { child, parent } => return self.set_parent(child, parent).into(),
            Operation::ClearParent(child) => self.reparent(child, None),
            Operation::MoveTo(actor, x) => self[actor].x = x,
            Operation::EditTag(actor, tag, edit) => self.edit_tag(actor, tag, edit),
            Operation::SetEnabled(component, on) => self.set_enabled(component, on),
            Operation::SetActive(actor, on) => self.set_active(actor, on),
            Operation::SetTickEnabled(name, on) => self[name].is_tick_off = !on,
            Operation::SetTickWhenPaused(name, on) => self[name].ticks_when_paused = on,
            Operation::SetAlwaysRun(name, on) => self.set_always_run(name, on),
            Operation::SetPersistent(actor, on) => self[actor].is_persistent = on,
            Operation::SetState(state) => {
                self.requested_state = state;
                if !self.is_in_frame {
                    self.apply_requested_state();
                }
            }
            Operation::Send { target, ping } => self.send(target, Hook::Ping(ping)),
            Operation::Broadcast { ping } => self.broadcast(Hook::Ping(ping)),
            Operation::Ask { target, ping } => return Outcome::Answered(self.ask(target, ping)),
            Operation::Poke { target, ping } => return Outcome::Poked(self.poke(target, ping)),
            Operation::Publish { source, topic, ping } => self.publish(source, topic, ping),
            Operation::Subscribe(subscription) => {
                return self.subscribe(subscription).into();
            }
            Operation::Unsubscribe(subscription) => self.unsubscribe(subscription),
            Operation::CancelTimers(target) => self.cancel_timers(target),
            Operation::SetTimer { timer: number, target, delay, repeats } => {
                self.set_timer(Some(number), Hook::Alarm(number), target, delay, repeats);
            }
            Operation::After { ping, target, delay } => {
                self.set_timer(None, Hook::Alarm(ping), target, delay, false);
            }
            Operation::Cancel { timer } => return Outcome::Cancelled(self.cancel(timer)),
            Operation::TimeLeft { timer } => return Outcome::TimeLeft(self.time_left(timer)),
            Operation::SetTickGroup(name, group) => self.set_tick_group(name, group),
            Operation::SetTickInterval(name, interval) => self[name].interval = interval,
            Operation::TickAfter { follower, leader } => {
                return self.tick_after(follower, leader).into();
            }
            Operation::ClearTickAfter { follower, leader } => {
                self.prerequisites.retain(|&link| link != (follower, leader));
            }
            Operation::Watch { actor, watcher } => self.watches.push((actor, watcher)),
            Operation::Possess { controller, pawn } => self.possess(controller, pawn),
            Operation::Unpossess(controller) => self.unpossess(controller),
            Operation::Open(ref level) => self.next_level = Some(level.clone()),
            Operation::StreamIn { sublevel, ref level } => self.stream_in(sublevel, level),
            Operation::StreamOut { sublevel } => self.stream_out(sublevel),
        }
        Outcome::Done
    }

    fn view_object(&self, name: Name) -> Option<ObjectView> {
        self.exists(name).then(|| ObjectView {
            has_begun: self[name].has_begun,
            is_tick_enabled: !self[name].is_tick_off,
            group: match self.phase(name) {
                Phase::Group(group) => Some(group),
                Phase::Controllers | Phase::GameMode => None,
            },
            interval: self[name].interval,
            world_x: self.world_x(name),
            found: self[name].found.clone(),
            details: self.details(name),
        })
    }

    fn view_world(&self) -> WorldView {
        let objects = self.members_of_all(&self.living_actors());
        let names_where = |fits: fn(Kind) -> bool| {
            objects.iter().copied().filter(|&name| fits(self[name].kind)).collect()
        };
        WorldView {
            state: self.requested_state,
            elapsed: self.now - self.level_opened_at,
            actors: names_where(|kind| {
                !kind.is_component() && !matches!(kind, Kind::Pilot | Kind::Referee)
            }),
            runners: names_where(|kind| kind == Kind::Runner),
            probes: names_where(|kind| kind == Kind::Probe),
            pokables: names_where(Kind::is_pokable),
            tagged: TAGS
                .map(|tag| self.actors_where(|it| self.is_alive(it) && self.has_tag(it, tag)))
                .into(),
        }
    }
}
