//! The traits that the macros implement for a game's types.

use std::any::Any;

use super::cloning::Cloner;
use super::hook_param::fetch::ParamSource;
use super::hook_param::request::PartRequest;
use super::inline_tick::Ticker;
use super::type_info::{ActorInfo, ComponentInfo, Fact, ObjectInfo, Outcome};
use super::type_key::TypeKey;
use super::wiring::rules::WiringInfo;
use crate::id::Part;

/// An [`Actor`] or a [`Component`]. Their macros implement it; do not do so by hand.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is neither an actor nor a component",
    label = "needs `#[derive(Actor)]` or `#[component]` on its struct",
    note = "a bundle has no hooks: give them to one of its components",
    note = "a level has no hooks: give them to its game mode"
)]
pub trait Object: Sized + 'static {
    #[doc(hidden)]
    const __OBJECT: &'static ObjectInfo;

    /// The same as `__OBJECT.key`. Reading it evaluates no other table, so two types can name each other.
    #[doc(hidden)]
    const __KEY: TypeKey;

    #[doc(hidden)]
    const __CLONE: Cloner<Self>;

    /// Evaluating this constant is a compile error if the type is not `Send` and `Sync`.
    #[doc(hidden)]
    const __IS_SOUND: bool = true;

    /// Runs `tick` or `fixed_tick`, if that is in the `&mut self` form.
    #[doc(hidden)]
    fn __tick<'a, const FIXED: bool>(source: impl ParamSource<'a, Self>, dt: f32) -> Outcome;

    /// Returns a type that is `Send` only if the macro found hooks for every instance of a generic type. `#[behavior]`
    /// checks that, since hooks for only some instances would never run.
    #[doc(hidden)]
    fn __coverage() -> impl Sized {}
}

/// A struct that lives in the [`World`](crate::World). Implement it with
/// [`#[derive(Actor)]`](derive@crate::Actor), never by hand.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an actor",
    label = "expected a single actor type",
    note = "a component joins the world on an actor, as a field or through `.with(..)` or `attach`, and is found with `component` or `each`",
    note = "an interface is reached with `interface`, `implementor` or `implementors`",
    note = "a plain struct of your own becomes an actor with `#[derive(Actor)]`"
)]
pub trait Actor: Object + Send + Sync {
    #[doc(hidden)]
    const __ACTOR: &'static ActorInfo;

    /// Returns a component field, or the transform, by its part number.
    #[doc(hidden)]
    fn __part(&self, part: Part) -> Option<&dyn Any>;

    /// Offers the transform and every component field to `requests`.
    #[doc(hidden)]
    fn __borrow_parts<'a>(&'a mut self, requests: &mut [PartRequest<'a>]);

    /// Passes each component field to the ticker, in declaration order.
    #[doc(hidden)]
    #[inline(always)]
    fn __tick_fields<const FIXED: bool>(&mut self, _: &mut Ticker<'_, FIXED>) {}
}

/// An actor with `#[actor(game_mode)]`, which [`Level::mode`](crate::Level::mode) accepts. Never implement it
/// by hand.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a game mode",
    label = "needs `#[actor(game_mode)]` on its struct",
    note = "an ordinary actor joins a level through `.actor(..)`"
)]
pub trait GameMode {
    #[doc(hidden)]
    const __DERIVED: ();
}

/// A struct that is part of an actor. Implement it with [`#[component]`](macro@crate::component),
/// never by hand.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a component",
    label = "expected a single component type, such as `Collider`",
    note = "a tuple is not a query: go through one type with `each`, and get the others by the actor's id, with `component`",
    note = "an actor is reached with `iter` or `get`, and joins another through `ChildActor` or `child_of`",
    note = "a resource is reached with `resource`, and a `Transform` with `transform`",
    note = "an interface is reached with `interface`, `implementor` or `implementors`",
    note = "a bundle can only be a `#[bundle]` field: anywhere else, name its components one by one",
    note = "a plain struct of your own becomes a component with `#[component]`"
)]
pub trait Component: Object + Send + Sync {
    #[doc(hidden)]
    const __COMPONENT: &'static ComponentInfo;

    /// `__COMPONENT.wiring_info`, as a type that has no generic parameters. Reading it does not evaluate the hook
    /// table. That avoids a cycle between constants when two components' hooks take each other.
    #[doc(hidden)]
    type __WiringInfo: Fact<Option<WiringInfo>>;
}

/// A value that can be sent to `on_…` hooks, or put to `answer_…` hooks. Implement it with
/// [`#[derive(Message)]`](derive@crate::Message), never by hand.
///
/// Each handler gets its own clone.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a message",
    label = "if the type is your own, give it `#[derive(Message, Clone)]`",
    note = "wrap any other value in a struct of your own; in place of a closure, send a message and put the code in its handler",
    note = "an event, such as `ActorSpawned` or `Cue`, is queued with `emit` and read with `game.events()`, and no hook gets it"
)]
pub trait Message: Clone + Send + Sync + 'static {
    #[doc(hidden)]
    const __KEY: TypeKey;

    #[doc(hidden)]
    const __NAME: &'static str;
}

/// State that belongs to the game and outlives levels. Implement it with
/// [`#[derive(Resource)]`](derive@crate::Resource), never by hand.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a resource",
    label = "needs `#[derive(Resource)]` on its definition"
)]
pub trait Resource: Sized + Send + Sync + 'static {
    #[doc(hidden)]
    const __NAME: &'static str;

    #[doc(hidden)]
    const __CLONE: Cloner<Self>;
}
