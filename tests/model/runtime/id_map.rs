//! Translates between a program's names and the runtime's ids.
//!
//! Ids are kept after their objects have gone, so that programs use real stale handles. A name that has no id gives the
//! default id, which never resolves.

use std::cell::RefCell;
use std::collections::BTreeMap;

use actor_core::prelude::*;
use actor_core::{Outbox, Target};

use super::objects::{
    Badge, Beacon, Bee, Cog, Courier, Herald, Hornet, Leech, Metronome, Mute, Pilot, Probe,
    Referee, Runner, Scout, Seeker, Sentry, Straggler, Tracker, Traveller, Walker,
};
use crate::interface::Name;

#[derive(Default)]
pub struct IdMap {
    names: BTreeMap<ActorId, Name>,
    actors: BTreeMap<Name, ActorId>,
    pub components: BTreeMap<Name, ComponentId>,
    /// What each outbox has given as its `target`.
    outbox_targets: BTreeMap<Name, Target>,
    /// The actors that an outbox has named, and whose components are still to be recorded.
    unrecorded: Vec<(ActorId, Name)>,
    pub timers: BTreeMap<usize, TimerId>,
    pub sublevels: BTreeMap<usize, SublevelId>,
}

thread_local! {
    static ID_MAP: RefCell<IdMap> = RefCell::default();
}

pub fn with_id_map<R>(body: impl FnOnce(&mut IdMap) -> R) -> R {
    ID_MAP.with_borrow_mut(body)
}

pub fn name_of(id: ActorId) -> Name {
    with_id_map(|ids| ids.names[&id])
}

pub fn actor(name: Name) -> ActorId {
    with_id_map(|ids| ids.actors.get(&name).copied().unwrap_or_default())
}

pub fn component(name: Name) -> ComponentId {
    with_id_map(|ids| ids.components.get(&name).copied().unwrap_or_default())
}

pub fn target(name: Name) -> Target {
    let known = with_id_map(|ids| {
        let component = ids.components.get(&name).copied().map(Target::from);
        ids.outbox_targets.get(&name).copied().or(component)
    });
    known.unwrap_or_else(|| actor(name).into())
}

/// Records the ids that an outbox gives to the hook of `name`, which is `actor` or one of its components.
pub fn record_outbox_ids(out: &Outbox, name: Name, actor: Name) {
    with_id_map(|ids| {
        ids.names.insert(out.id(), actor);
        assert_eq!(*ids.actors.entry(actor).or_insert(out.id()), out.id());
        assert_eq!(*ids.outbox_targets.entry(name).or_insert(out.target()), out.target());
        ids.unrecorded.push((out.id(), actor));
    });
}

/// Records the ids of every listed actor and its components. Hooks run before `spawn` or `attach` returns a handle, and
/// opening a level returns no handles, so ids must be read from the world. This runs before each operation, because the
/// operation might destroy an actor and so remove it from the world's lists.
pub fn record_all_ids(world: &World) {
    // An outbox may have destroyed its actor since.
    for (id, name) in with_id_map(|ids| std::mem::take(&mut ids.unrecorded)) {
        record_ids(world, id, name);
    }
    macro_rules! record_actors {
        ($($type:ident),*) => {$(
            for (handle, actor) in world.iter::<$type>() {
                record_ids(world, handle.into(), actor.name);
            }
        )*};
    }
    record_actors!(
        Walker, Traveller, Runner, Bee, Mute, Sentry, Seeker, Tracker, Courier, Hornet, Pilot,
        Referee
    );
}

/// Records the ids of one actor and its components.
pub fn record_ids(world: &World, id: ActorId, name: Name) {
    with_id_map(|ids| {
        ids.names.insert(id, name);
        ids.actors.insert(name, id);
        macro_rules! record_components {
            ($($type:ident),*) => {$(
                let found = world.components::<$type>(id);
                ids.components.extend(found.map(|(handle, it)| (it.name, handle.into())));
            )*};
        }
        record_components!(Probe, Straggler, Cog, Leech, Metronome, Beacon, Badge, Herald, Scout);
    });
}
