//! What the macros submit for each type: its name, and its functions with the type erased.

use std::any::{Any, TypeId};

use glam::Vec2;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::Error;
use crate::id::Part;
use crate::object::cloning::Boxed;
use crate::object::erased::{downcast, downcast_mut};
use crate::object::traits::{Actor, Component, Message, Resource};
use crate::object::type_info::{ActorInfo, ComponentInfo};
use crate::ron::decode::Decoder;
use crate::ron::encode::{Encoder, FormatResult};
use crate::ron::error::FormatError;
use crate::world::World;
use crate::world::lifecycle::any_spawn::AnySpawn;
use crate::world::lifecycle::spawnable::Spawnable;
use crate::world::storage::attached::boxed::BoxedComponent;
use crate::world::storage::column::AnyActor;
use crate::world::storage::store::Store;

/// What a macro found out about a type by probing it. Each `Option` is `None` if the type lacks the trait in question.
pub struct TypeRegistration {
    pub type_id: TypeId,
    pub type_name: fn() -> &'static str,
    pub naming: Naming,
    /// One entry for each kind that the macro probed for.
    pub roles: &'static [Option<Role>],
    pub codec: Option<Codec>,
    pub default: Option<fn() -> Boxed>,
    pub clone: Option<fn(&dyn Any) -> Boxed>,
}

inventory::collect!(TypeRegistration);

/// Where a type's name in files comes from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Naming {
    /// The type's derive registered it, under the name of its struct or its `name` option.
    Own,
    /// `register!` registered it. The slice holds the name after `as`, or is empty if there was none.
    Given(&'static [&'static str]),
}

/// A type's `Serialize` and `Deserialize` impls, with the type erased.
#[derive(Clone, Copy)]
pub struct Codec {
    pub(super) encode: fn(&dyn Any, &mut Encoder<'_>) -> FormatResult,
    pub(super) decode: fn(Decoder<'_>) -> Result<Boxed, FormatError>,
    pub(super) assign: fn(&mut dyn Any, Boxed),
}

impl Codec {
    pub(crate) const fn of<T: Serialize + DeserializeOwned + Send + Sync + 'static>() -> Self {
        Self {
            encode: |value, out| out.value(downcast::<T>(value)),
            decode: |from| Ok(Box::new(from.read::<T>()?)),
            assign: |place, value| *downcast_mut(place) = unbox::<T>(value),
        }
    }
}

/// One use of a type (as an actor, component, message or resource), with what the world needs for that use. Of the
/// optional fields, only the one for `kind` is set.
#[derive(Clone, Copy)]
pub struct Role {
    pub(super) name: &'static str,
    pub(super) kind: Kind,
    pub(super) actor: Option<ActorRole>,
    pub(super) component: Option<ComponentRole>,
    /// Inserts a value into the world as a resource.
    pub(super) insert: Option<fn(&mut World, Boxed)>,
}

/// The type-erased operations on an actor type.
#[derive(Clone, Copy)]
pub(crate) struct ActorRole {
    pub info: &'static ActorInfo,
    /// Wraps a boxed actor for spawning, at a position if one is given.
    pub to_spawn: fn(Boxed, Option<Vec2>) -> Box<dyn AnySpawn>,
    /// Returns a component field or the transform, by part number.
    pub part: fn(&dyn Any, Part) -> Option<&dyn Any>,
    pub part_mut: fn(&mut dyn Any, Part) -> Option<&mut dyn Any>,
    /// Pushes a boxed actor onto the column of its main pool if the flag is true, and of its deferred pool otherwise.
    /// Returns the number of that pool.
    pub store: fn(&mut Store, Boxed, bool) -> Result<u32, Error>,
}

/// The type-erased operations on a component type.
#[derive(Clone, Copy)]
pub(super) struct ComponentRole {
    pub(super) info: &'static ComponentInfo,
    pub(super) to_boxed: fn(Boxed) -> BoxedComponent,
}

/// The namespaces of the registry.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Actor,
    Component,
    Message,
    Resource,
}

impl Kind {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Actor => "actor type",
            Self::Component => "component type",
            Self::Message => "message type",
            Self::Resource => "resource type",
        }
    }
}

fn unbox<T: 'static>(value: Boxed) -> T {
    *value.downcast().expect("a value is stored with its own role")
}

impl Role {
    const fn new(kind: Kind, name: &'static str) -> Self {
        Self { name, kind, actor: None, component: None, insert: None }
    }

    pub(crate) const fn actor<A: Actor>() -> Self {
        let actor = ActorRole {
            info: A::__ACTOR,
            to_spawn: |actor, position| {
                let actor = unbox::<A>(actor);
                Box::new(match position {
                    Some(position) => actor.at(position),
                    None => actor.into_spawn(),
                })
            },
            part: |actor, part| downcast::<A>(actor).__part(part),
            part_mut: |actor, part| actor.downcast_mut::<A>()?.part_mut(part),
            store: |store, actor, is_main| {
                let actor = unbox::<A>(actor);
                if is_main { store.push(actor) } else { store.push_deferred(actor) }
            },
        };
        Self { actor: Some(actor), ..Self::new(Kind::Actor, A::__OBJECT.name) }
    }

    pub(crate) const fn component<C: Component>() -> Self {
        let component = ComponentRole {
            info: C::__COMPONENT,

            to_boxed: |value| BoxedComponent::new(unbox::<C>(value)),
        };
        Self { component: Some(component), ..Self::new(Kind::Component, C::__OBJECT.name) }
    }

    pub(crate) const fn message<M: Message>() -> Self {
        Self::new(Kind::Message, M::__NAME)
    }

    pub(crate) const fn resource<R: Resource>() -> Self {
        Self {
            insert: Some(|world, value| world.insert_resource(unbox::<R>(value))),
            ..Self::new(Kind::Resource, R::__NAME)
        }
    }
}
