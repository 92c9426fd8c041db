//! Translates between a program's names and the runtime's ids.
//!
//! Ids are kept after their objects have gone, so that programs try real stale handles.

use std::cell::RefCell;
use std::collections::BTreeMap;

use actor_core::Target;
use actor_core::prelude::*;

use super::cast::{
    Bee, Cog, Leech, Mute, Pilot, Probe, Referee, Runner, Straggler, Traveller, Walker,
};
use crate::vocabulary::Name;

#[derive(Default)]
pub struct Directory {
    names: BTreeMap<ActorId, Name>,
    actors: BTreeMap<Name, ActorId>,
    pub components: BTreeMap<Name, ComponentId>,
    pub timers: BTreeMap<usize, TimerId>,
    pub sublevels: BTreeMap<usize, SublevelId>,
}

thread_local! {
    static DIRECTORY: RefCell<Directory> = RefCell::default();
}

pub fn directory<R>(body: impl FnOnce(&mut Directory) -> R) -> R {
    DIRECTORY.with_borrow_mut(body)
}

pub fn name_of(id: ActorId) -> Name {
    directory(|directory| directory.names[&id])
}

pub fn actor(name: Name) -> ActorId {
    directory(|directory| directory.actors.get(&name).copied().unwrap_or_default())
}

pub fn component(name: Name) -> ComponentId {
    directory(|directory| directory.components.get(&name).copied().unwrap_or_default())
}

pub fn target(name: Name) -> Target {
    let component = directory(|directory| directory.components.get(&name).copied());
    component.map_or_else(|| actor(name).into(), Target::from)
}

/// Hooks run before `spawn` or `attach` has returned a handle, and a level returns none at all, so
/// ids are read from the world before anything could make it forget them.
pub fn learn_all(world: &World) {
    macro_rules! learn_actors {
        ($($type:ident),*) => {$(
            world.iter::<$type>().for_each(|(handle, it)| learn(world, handle.into(), it.name));
        )*};
    }
    learn_actors!(Walker, Traveller, Runner, Bee, Mute, Pilot, Referee);
}

pub fn learn(world: &World, id: ActorId, name: Name) {
    directory(|directory| {
        directory.names.insert(id, name);
        directory.actors.insert(name, id);
        macro_rules! learn_components {
            ($($type:ident),*) => {$(
                let found = world.components::<$type>(id);
                directory.components.extend(found.map(|(handle, it)| (it.name, handle.into())));
            )*};
        }
        learn_components!(Probe, Straggler, Cog, Leech);
    });
}
