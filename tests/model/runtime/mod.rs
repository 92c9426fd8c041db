//! Implements the test interface on the real runtime, using only its public API.

mod finds;
mod id_map;
mod objects;
pub mod round_trip;

use actor_core::Outbox;
use actor_core::prelude::*;

use self::id_map::{
    IdMap, actor, component, name_of, record_all_ids, record_ids, target, with_id_map,
};
use self::objects::{
    Alarm, Badge, Beacon, Bee, Cog, Courier, Herald, Hornet, Leech, Metronome, Mute, News, Pilot,
    Ping, Pokable, Probe, Referee, Rumor, Runner, Scout, Seeker, Sentry, Straggler, Tracker,
    Traveller, Walker,
};
use crate::interface::{
    Blueprint, Details, FIXED_STEP, Host, Kind, LevelPlan, MAX_FIXED_STEPS, Millis, Name,
    ObjectView, Operation, Outcome, Simulation, Subscription, TAGS, TagEdit, Topic, WorldView,
};

fn seconds(millis: Millis) -> f32 {
    millis as f32 / 1000.0
}

fn millis(seconds: f32) -> Millis {
    (seconds * 1000.0).round() as Millis
}

/// Builds an empty game, and resets the id map for a new program.
pub fn new_game() -> Game {
    with_id_map(|ids| *ids = IdMap::default());
    let builder = Game::builder().fixed_step(seconds(FIXED_STEP)).max_fixed_steps(MAX_FIXED_STEPS);
    builder.build(Level::new("void")).expect("an empty level opens")
}

impl Simulation for Game {
    fn host(&mut self) -> &mut dyn Host {
        self.world_mut()
    }

    fn advance(&mut self, dt: Millis) -> Vec<ErrorKind> {
        let errors = self.step(seconds(dt)).err();
        errors.iter().flat_map(Error::all).map(Error::kind).collect()
    }

    fn shut_down(self) {
        drop(self);
    }
}

/// Evaluates `$body` with `$it` bound to a new component of the given kind. This is a macro because the type of `$it`
/// differs between kinds.
macro_rules! with_component {
    ($name:expr, $kind:expr, |$it:ident| $body:expr) => {
        by_kind!(
            $kind,
            |$it| $body,
            Probe { name: $name },
            Straggler { name: $name },
            Cog { name: $name },
            Leech { name: $name },
            Metronome { name: $name },
            Beacon { name: $name },
            Badge { name: $name },
            Herald { name: $name },
            Scout { name: $name, ..Scout::default() },
        )
    };
}

/// Evaluates `$body` with `$it` bound to the `Spawn` that a blueprint describes. The kind must not be the game mode.
macro_rules! with_actor {
    ($blueprint:expr, |$it:ident| $body:expr) => {{
        let (name, transform) = ($blueprint.name, Transform::default());
        by_kind!(
            $blueprint.kind,
            |$it| {
                let $it = configure_spawn($it, $blueprint);
                $body
            },
            Walker {
                transform,
                name,
                straggler: Straggler { name: name + 1 },
                probe: Probe { name: name + 2 }
            },
            Traveller { transform, name },
            Runner { transform, name, cog: Cog { name: name + 1 } },
            Bee { transform, name, cog: Cog { name: name + 1 } },
            Mute { transform, name },
            Sentry {
                transform,
                name,
                metronome: Metronome { name: name + 1 },
                cog: Cog { name: name + 2 }
            },
            Seeker { transform, name, ..Seeker::default() },
            Tracker {
                transform,
                name,
                scout: Scout { name: name + 1, ..Scout::default() },
                ..Tracker::default()
            },
            Courier {
                transform,
                name,
                before: Cog { name: name + 1 },
                herald: Herald { name: name + 2 },
                after: Cog { name: name + 3 }
            },
            Hornet { transform, name, herald: Herald { name: name + 1 } },
            Pilot { transform, name, probe: Probe { name: name + 1 } },
        )
    }};
}

/// Expands to a `match` on the kind, with an arm that builds each listed struct and evaluates `$body`.
macro_rules! by_kind {
    ($kind:expr, |$it:ident| $body:expr, $($type:ident $fields:tt,)*) => {
        match $kind {
            $(Kind::$type => {
                let $it = $type $fields;
                $body
            })*
            other => unreachable!("a {other:?} does not belong here"),
        }
    };
}

/// Applies a blueprint's position, tag, attached components and parent to an actor.
fn configure_spawn<A: Actor>(bare: A, blueprint: &Blueprint) -> Spawn<A> {
    let mut spawn = bare.at(vec2(blueprint.x as f32, 0.0));
    for &(name, kind) in &blueprint.with {
        spawn = with_component!(name, kind, |it| spawn.with(it));
    }
    if let Some(tag) = blueprint.tag {
        spawn = spawn.tagged(tag);
    }
    match blueprint.parent {
        Some(parent) => spawn.child_of(actor(parent)),
        None => spawn,
    }
}

fn build_level(plan: &LevelPlan) -> Level {
    let mut level = Level::new(plan.title);
    if let Some(mode @ &Blueprint { name, .. }) = plan.mode.as_ref() {
        let transform = Transform::default();
        let probe = Probe { name: name + 1 };
        level = level.mode(configure_spawn(Referee { transform, name, probe }, mode));
    }
    for blueprint in &plan.actors {
        level = with_actor!(blueprint, |it| level.actor(it));
    }
    level
}

/// Puts in an outbox one of the operations that `Generator::outbox_operation` makes.
fn queue(out: &mut Outbox, operation: &Operation) {
    match *operation {
        Operation::Spawn(ref blueprint) => with_actor!(blueprint, |it| out.spawn(it)),
        Operation::Destroy(name) => out.destroy(actor(name)),
        Operation::DestroyLater(name) => out.destroy_later(actor(name)),
        Operation::Publish { topic: Topic::News, ping, .. } => out.publish(News(ping)),
        Operation::Publish { topic: Topic::Rumor, ping, .. } => out.publish(Rumor(ping)),
        Operation::Send { target: name, ping } => out.send(target(name), Ping(ping)),
        Operation::Broadcast { ping } => out.broadcast(Ping(ping)),
        Operation::After { ping, target: name, delay } => {
            out.after(seconds(delay), target(name), Alarm(ping));
        }
        _ => unreachable!("an outbox cannot hold {operation:?}"),
    }
}

fn outcome(result: Result<(), Error>) -> Outcome {
    result.map_err(|error| error.kind()).into()
}

impl Host for World {
    fn apply(&mut self, operation: &Operation) -> Outcome {
        record_all_ids(self);
        match *operation {
            Operation::Spawn(ref blueprint) => {
                let id = with_actor!(blueprint, |it| self.spawn(it).into());
                record_ids(self, id, blueprint.name);
            }
            Operation::SpawnDeferred(ref blueprint) => {
                let id = with_actor!(blueprint, |it| self.spawn_deferred(it).into());
                record_ids(self, id, blueprint.name);
            }
            Operation::FinishSpawning(name) => self.finish_spawning(actor(name)),
            Operation::Destroy(name) => self.destroy(actor(name)),
            Operation::Attach { actor: owner, name, kind } => {
                let attached = with_component!(name, kind, |it| {
                    self.attach(actor(owner), it).map(ComponentId::from)
                });
                if let Ok(id) = attached {
                    with_id_map(|ids| ids.components.insert(name, id));
                }
                return outcome(attached.map(drop));
            }
            Operation::Detach(name) => return outcome(self.detach(component(name))),
            Operation::DestroyLater(name) => self.destroy_later(actor(name)),
            Operation::DetachLater(name) => self.detach_later(component(name)),
            Operation::SetFind { object, field, actor } => {
                finds::set_find(self, object, field, actor)
            }
            Operation::SetParent { child, parent } => {
                return outcome(self.set_parent(actor(child), actor(parent)));
            }
            Operation::ClearParent(name) => self.clear_parent(actor(name)),
            Operation::MoveTo(name, x) => {
                if let Some(transform) = self.transform_mut(actor(name)) {
                    transform.position.x = x as f32;
                }
            }
            Operation::EditTag(name, tag, TagEdit::Add) => self.add_tag(actor(name), tag),
            Operation::EditTag(name, tag, TagEdit::Remove) => self.remove_tag(actor(name), tag),
            Operation::EditTag(name, tag, TagEdit::Grant) => self.grant_tag(actor(name), tag),
            Operation::EditTag(name, tag, TagEdit::Revoke) => self.revoke_tag(actor(name), tag),
            Operation::SetEnabled(name, on) => self.set_enabled(component(name), on),
            Operation::SetActive(name, on) => self.set_active(actor(name), on),
            Operation::SetTickEnabled(name, on) => self.set_tick_enabled(target(name), on),
            Operation::SetTickWhenPaused(name, on) => self.set_tick_when_paused(target(name), on),
            Operation::SetAlwaysRun(name, on) => self.set_always_run(target(name), on),
            Operation::SetPersistent(name, on) => self.set_persistent(actor(name), on),
            Operation::SetState(state) => self.set_state(state),
            Operation::Send { target: name, ping } => self.send(target(name), Ping(ping)),
            Operation::Broadcast { ping } => self.broadcast(Ping(ping)),
            Operation::Ask { target: name, ping } => {
                return Outcome::Answered(self.ask(target(name), Ping(ping)).0);
            }
            Operation::Poke { target: name, ping } => {
                let pokable = self.implementor::<dyn Pokable>(target(name));
                return Outcome::Poked(pokable.and_then(|it| it.poke(self, ping)));
            }
            Operation::Publish { source, topic, ping } => match topic {
                Topic::News => self.publish(target(source), News(ping)),
                Topic::Rumor => self.publish(target(source), Rumor(ping)),
            },
            Operation::Subscribe(Subscription { topic, source, listener }) => {
                return outcome(match topic {
                    Topic::News => self.subscribe::<News>(target(source), target(listener)),
                    Topic::Rumor => self.subscribe::<Rumor>(target(source), target(listener)),
                });
            }
            Operation::Unsubscribe(Subscription { topic, source, listener }) => match topic {
                Topic::News => self.unsubscribe::<News>(target(source), target(listener)),
                Topic::Rumor => self.unsubscribe::<Rumor>(target(source), target(listener)),
            },
            Operation::CancelTimers(name) => self.cancel_timers(target(name)),
            Operation::SetTimer { timer, target: name, delay, repeats } => {
                let id = if repeats {
                    self.every(seconds(delay), target(name), Alarm(timer))
                } else {
                    self.after(seconds(delay), target(name), Alarm(timer))
                };
                with_id_map(|ids| ids.timers.insert(timer, id));
            }
            Operation::After { .. } => unreachable!("only an outbox does not keep a timer's id"),
            Operation::Cancel { timer } => {
                let id = with_id_map(|ids| ids.timers.get(&timer).copied());
                return Outcome::Cancelled(self.cancel(id.unwrap_or_default()));
            }
            Operation::TimeLeft { timer } => {
                let id = with_id_map(|ids| ids.timers.get(&timer).copied());
                return Outcome::TimeLeft(self.time_left(id.unwrap_or_default()).map(millis));
            }
            Operation::SetTickGroup(name, group) => self.set_tick_group(target(name), group),
            Operation::SetTickInterval(name, interval) => {
                self.set_tick_interval(target(name), seconds(interval));
            }
            Operation::TickAfter { follower, leader } => {
                return outcome(self.tick_after(target(follower), target(leader)));
            }
            Operation::ClearTickAfter { follower, leader } => {
                self.clear_tick_after(target(follower), target(leader));
            }
            Operation::Watch { actor: name, watcher } => self.watch(actor(name), target(watcher)),
            Operation::Possess { controller, pawn } => self.possess(actor(controller), actor(pawn)),
            Operation::Unpossess(name) => self.unpossess(actor(name)),
            Operation::Open(ref plan) => self.open(build_level(plan)),
            Operation::StreamIn { sublevel, ref level } => {
                let id = self.stream_in(build_level(level));
                with_id_map(|ids| ids.sublevels.insert(sublevel, id));
            }
            Operation::StreamOut { sublevel } => {
                let id = with_id_map(|ids| ids.sublevels.get(&sublevel).copied());
                self.stream_out(id.unwrap_or_default());
            }
        }
        Outcome::Done
    }

    fn view_object(&self, name: Name) -> Option<ObjectView> {
        let id = actor(name);
        let object = target(name);
        let world_x = self.world_transform(object)?.position.x as i32;
        let details = match self.status(id) {
            // The object exists but is not an actor, so it is a component.
            Status::Gone => Details::Component { is_enabled: self.is_enabled(component(name)) },
            status => Details::Actor {
                status,
                is_active: self.is_active(id),
                parent: self.parent(id).map(name_of),
                children: self.children(id).into_iter().map(name_of).collect(),
                pawn: self.pawn_of(id).map(name_of),
                controller: self.controller_of(id).map(name_of),
                tags: self.tags(id).map(str::to_owned).collect(),
            },
        };
        Some(ObjectView {
            has_begun: self.has_begun_play(object),
            is_tick_enabled: self.is_tick_enabled(object),
            group: self.tick_group(object),
            interval: millis(self.tick_interval(object)?),
            world_x,
            found: finds::found(self, name),
            details,
        })
    }

    fn view_world(&self) -> WorldView {
        record_all_ids(self);
        WorldView {
            state: self.state(),
            elapsed: millis(self.time().elapsed as f32),
            actors: self.actors().into_iter().map(name_of).collect(),
            runners: self.iter::<Runner>().map(|(_, runner)| runner.name).collect(),
            probes: self.each::<Probe>().map(|(_, probe)| probe.name).collect(),
            pokables: (self.implementors::<dyn Pokable>().into_iter())
                .map(|it| self.interface::<dyn Pokable>(it).expect("it is listed").name())
                .collect(),
            tagged: TAGS.map(|tag| self.tagged(tag).into_iter().map(name_of).collect()).into(),
        }
    }
}
