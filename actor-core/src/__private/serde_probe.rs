//! The probes that fill in a `TypeRegistration`. They work as those in [`probe`](super::probe) do.

use std::any::Any;
pub use std::any::type_name;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::probe::Probe;
use crate::object::cloning::Boxed;
use crate::object::erased::downcast;
use crate::object::traits::{Actor, Component, Message, Resource};
use crate::world::type_registry::{Codec, Role};
pub use crate::world::type_registry::{Naming, TypeRegistration};

/// The answers for a type that does not meet the bounds of the inherent constant of the same name.
pub trait SerdeFallback {
    const ACTOR_ROLE: Option<Role> = None;
    const COMPONENT_ROLE: Option<Role> = None;
    const MESSAGE_ROLE: Option<Role> = None;
    const RESOURCE_ROLE: Option<Role> = None;
    const CODEC: Option<Codec> = None;
    const BOXED_DEFAULT: Option<fn() -> Boxed> = None;
    const BOXED_CLONE: Option<fn(&dyn Any) -> Boxed> = None;
}

impl<T> SerdeFallback for Probe<T> {}

impl<A: Actor> Probe<A> {
    pub const ACTOR_ROLE: Option<Role> = Some(Role::actor::<A>());
}

impl<C: Component> Probe<C> {
    pub const COMPONENT_ROLE: Option<Role> = Some(Role::component::<C>());
}

impl<M: Message> Probe<M> {
    pub const MESSAGE_ROLE: Option<Role> = Some(Role::message::<M>());
}

impl<R: Resource> Probe<R> {
    pub const RESOURCE_ROLE: Option<Role> = Some(Role::resource::<R>());
}

impl<T: Serialize + DeserializeOwned + Send + Sync + 'static> Probe<T> {
    pub const CODEC: Option<Codec> = Some(Codec::of::<T>());
}

impl<T: Default + Send + Sync + 'static> Probe<T> {
    pub const BOXED_DEFAULT: Option<fn() -> Boxed> = Some(|| Box::<T>::default());
}

impl<T: Clone + Send + Sync + 'static> Probe<T> {
    pub const BOXED_CLONE: Option<fn(&dyn Any) -> Boxed> =
        Some(|value| Box::new(downcast::<T>(value).clone()));
}
