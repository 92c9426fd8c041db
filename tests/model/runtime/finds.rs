//! Reads and overwrites the `#[find]` fields of an object, by their position in `Kind::finds`.

use actor_core::prelude::*;

use super::id_map::{actor, component, name_of};
use super::objects::{Scout, Seeker, Tracker};
use crate::interface::Name;

/// A `#[find]` field of any type.
trait Field {
    fn ids(&self) -> Vec<ActorId>;
    /// Makes the field hold that one actor, or empties it if there is no such actor.
    fn set(&mut self, world: &World, id: ActorId);
}

/// An `ActorId` or a `Handle`. The default one stands for no actor.
trait Link: Copy + Default + Into<ActorId> {
    fn from_id(world: &World, id: ActorId) -> Option<Self>;
}

impl Link for ActorId {
    fn from_id(world: &World, id: ActorId) -> Option<Self> {
        (world.status(id) != Status::Gone).then_some(id)
    }
}

impl<A: Actor> Link for Handle<A> {
    fn from_id(world: &World, id: ActorId) -> Option<Self> {
        world.cast(id)
    }
}

impl<L: Link> Field for L {
    fn ids(&self) -> Vec<ActorId> {
        Vec::from_iter(Some((*self).into()).filter(|&id| id != ActorId::default()))
    }

    fn set(&mut self, world: &World, id: ActorId) {
        *self = L::from_id(world, id).unwrap_or_default();
    }
}

impl<L: Link> Field for Option<L> {
    fn ids(&self) -> Vec<ActorId> {
        self.iter().map(|&link| link.into()).collect()
    }

    fn set(&mut self, world: &World, id: ActorId) {
        *self = L::from_id(world, id);
    }
}

impl<L: Link> Field for Vec<L> {
    fn ids(&self) -> Vec<ActorId> {
        self.iter().map(|&link| link.into()).collect()
    }

    fn set(&mut self, world: &World, id: ActorId) {
        *self = Vec::from_iter(L::from_id(world, id));
    }
}

macro_rules! accessors {
    ($($type:ident by $id_of:ident: $($field:ident)+;)+) => {
        /// What each field of the object holds.
        pub fn found(world: &World, object: Name) -> Vec<Vec<Name>> {
            $(if let Some(it) = world.get::<$type>($id_of(object)) {
                return vec![$(it.$field.ids().into_iter().map(name_of).collect()),+];
            })+
            Vec::new()
        }

        pub fn set_find(world: &mut World, object: Name, field: usize, to: Option<Name>) {
            $(if let Some(mut it) = world.get::<$type>($id_of(object)).cloned() {
                [$(&mut it.$field as &mut dyn Field),+][field].set(world, to.map(actor).unwrap_or_default());
                *world.get_mut::<$type>($id_of(object)).expect("it has just been read") = it;
            })+
        }
    };
}

accessors! {
    Seeker by actor: runner peer peers post wet northern mute walkers;
    Tracker by actor: wet walker peers first_peer walkers northern;
    Scout by component: post tracker mute couriers walker;
}
