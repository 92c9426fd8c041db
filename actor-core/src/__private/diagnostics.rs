//! Traits and functions that generated code uses only to get a helpful compile error.
//!
//! A trait here carries its message in `on_unimplemented`, and a function either panics in a constant or demands a
//! bound. `do_not_recommend` stops the compiler from listing the trait's impls under the message.

use std::any::Any;

use crate::draw::canvas::Canvas;
use crate::object::bundle::{Bundle, Scope};
use crate::object::hook_param::fetch::Fetch;
use crate::object::interface::Interface;
use crate::object::live::Sibling;
use crate::object::type_info::Fact;

use crate::math::transform::Transform;
use crate::object::hook_param::bounds::message;

use crate::object::traits::{Component, Message};

use crate::object::wiring::error::WiringError;

use crate::world::World;
use crate::world::storage::place::Place;

/// Panics in a constant, which is a compile error. `track_caller` makes the error point at the call, whose span is in
/// the user's code, and not at this function.
#[track_caller]
pub const fn fail_if(is_mistake: bool, message: &str) {
    if is_mistake {
        panic!("{}", message);
    }
}

/// As `fail_if`, for the result of a wiring check.
#[track_caller]
pub const fn fail_with(error: Option<WiringError>) {
    if let Some(error) = error {
        panic!("{}", error.text());
    }
}

/// Lets an impl depend on a constant, through `where Checked<CONSTANT>: Passed`.
pub enum Checked<const PASSED: bool> {}
pub trait Passed {}
impl Passed for Checked<true> {}

/// The keys of a `#[bundle]` field of type `B`, chosen by whether that is a bundle. If it is not, there are none.
pub trait KeysOf<B> {
    type Keys<A>: Copy;
    type At<S: Scope>: Fact<Self::Keys<S::Actor>>;
}

impl<B: Bundle> KeysOf<B> for Checked<true> {
    type Keys<A> = B::__Keys<A>;
    type At<S: Scope> = B::__KeysAt<S>;
}

impl<B> KeysOf<B> for Checked<false> {
    type Keys<A> = ();
    type At<S: Scope> = ();
}

impl Fact<()> for () {
    const VALUE: () = ();
}

#[diagnostic::on_unimplemented(
    message = "a hook cannot borrow `{Self}`, which is not an interface",
    label = "put `#[interface]` on the trait, and name it in the component's `requires(..)`"
)]
pub trait FetchInterface: 'static {
    #[inline(always)]
    fn shared<'a>(fetch: &mut impl Fetch<'a>, index: usize) -> Option<&'a Self> {
        Some(Self::exclusive(fetch, index)?)
    }

    fn exclusive<'a>(fetch: &mut impl Fetch<'a>, index: usize) -> Option<&'a mut Self>;
}

#[diagnostic::do_not_recommend]
impl<I: Interface + ?Sized> FetchInterface for I {
    #[inline(always)]
    fn exclusive<'a>(fetch: &mut impl Fetch<'a>, index: usize) -> Option<&'a mut I> {
        fetch.interface(index)
    }
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a component, so it cannot be a sibling",
    label = "remove it, or if it is a plain struct of your own, put `#[component]` on that",
    note = "a rule names only components and interfaces: a hook takes a resource by reference, and reaches other actors through `this.world`"
)]
pub trait InRule: 'static {}

#[diagnostic::do_not_recommend]
impl<C: Sibling + ?Sized + 'static> InRule for C {}

/// Checks a type in a component's rule that depends on a generic parameter. Any other gets `check_sibling`.
pub const fn is_sibling<C: InRule + ?Sized>() {}

/// Fails unless the type `name`, from a component's rule, is a component. `fix` is the advice for a type that is
/// neither an actor nor a resource.
///
/// The message is built in another function because the compiler interprets this one for every rule, at a cost for
/// each local variable.
#[track_caller]
pub const fn check_sibling(
    is_component: bool,
    is_actor: bool,
    is_resource: bool,
    name: &str,
    fix: &str,
) {
    if !is_component {
        fail_with(Some(sibling_error(is_actor, is_resource, name, fix)));
    }
}

const fn sibling_error(is_actor: bool, is_resource: bool, name: &str, fix: &str) -> WiringError {
    const IN_A_HOOK: &str =
        ", so it cannot be a sibling: remove it, and in a hook that takes `this`, call `this.";
    let error = WiringError::new(&["`", name]);
    if is_actor {
        let own =
            ["` is an actor", IN_A_HOOK, "actor::<", name, ">()` for the component's own actor"];
        error.append(&own).append(&[", or `this.world.find::<", name, ">()` for another"])
    } else if is_resource {
        let fix = ["remove it, and let the hook take `&", name, "` or `&mut ", name, "`"];
        error.append(&["` is a resource, so it cannot be a sibling: "]).append(&fix)
    } else {
        error.append(&["` is not a component, so it cannot be a sibling: ", fix])
    }
}

/// As `check_sibling`, for the type of a `#[component]` field.
#[track_caller]
pub const fn check_component(is_component: bool, is: [bool; 3], name: &str, fix: &str) {
    if !is_component {
        fail_with(Some(field_error(is, name, fix)));
    }
}

const fn field_error(
    [is_actor, is_resource, is_bundle]: [bool; 3],
    name: &str,
    fix: &str,
) -> WiringError {
    let error = WiringError::new(&["`", name]);
    if is_bundle {
        error.append(&[
            "` is a bundle, not a component: write `#[bundle]` in place of `#[component]`",
        ])
    } else if is_actor {
        let start = "` is an actor, not a component: to spawn one as a child, write `ChildActor<";
        let handle = [">`; to refer to one, write `Handle<", name, ">` without `#[component]`"];
        error.append(&[start, name]).append(&handle)
    } else if is_resource {
        let start = "` is a resource, not a component: remove this field, and let a hook take `&";
        error.append(&[start, name, "` or `&mut ", name, "`"])
    } else {
        error.append(&["` is not a component: ", fix])
    }
}

/// Declares a stand-in for the bound `Message` with advice of its own. `#[behavior]` chooses it by the spelling of a
/// handler's parameter, and a message of the user's that has the same name still meets it.
macro_rules! message_bound {
    ($(#[$advice:meta])* $name:ident) => {
        $(#[$advice])*
        pub trait $name {
            fn pass(sent: &dyn Any) -> Self;
        }

        #[diagnostic::do_not_recommend]
        impl<M: Message> $name for M {
            #[inline]
            fn pass(sent: &dyn Any) -> Self {
                message(sent)
            }
        }
    };
}

message_bound! {
    #[diagnostic::on_unimplemented(
        message = "`{Self}` is an event, not a message, so no hook can handle it",
        label = "read it after the step, with `game.events()`",
        note = "within the game, an actor can `broadcast` a message of your own from its `begin_play`, and `watch` has `Ended` sent when an actor leaves"
    )]
    MessageNotEvent
}

message_bound! {
    #[diagnostic::on_unimplemented(
        message = "`{Self}` is not a message, and a handler is chosen by its message's type",
        label = "wrap it in a struct of your own that has `#[derive(Message, Clone)]`",
        note = "the runtime's messages carry their details as fields, such as `other` in `Hit` and `OverlapBegin`"
    )]
    MessageNotValue
}

#[diagnostic::on_unimplemented(
    message = "a component's `offset` must be a `Transform`, not `{Self}`",
    label = "write `Transform`, or give the field another name",
    note = "a field called `offset` says where the component sits on its actor"
)]
pub trait Offset {
    fn read(&self) -> Transform;
}

#[diagnostic::do_not_recommend]
impl Offset for Transform {
    fn read(&self) -> Transform {
        *self
    }
}

#[diagnostic::on_unimplemented(
    message = "this field has no default, since `{Self}` is not `Default`",
    label = "give it one with `#[component(value)]`, `#[bundle(value)]` or `#[init(value)]`",
    note = "once one field has a default, the struct gets `Default`, and every field needs one"
)]
pub trait FieldDefault {
    fn value() -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Default> FieldDefault for T {
    #[inline]
    fn value() -> Self {
        Self::default()
    }
}

#[diagnostic::on_unimplemented(
    message = "`draw` draws on a `Canvas`, not on `{Self}`",
    label = "write `Canvas`"
)]
pub trait DrawsOn {
    fn pass(canvas: &mut Canvas) -> &mut Self;
}

#[diagnostic::do_not_recommend]
impl DrawsOn for Canvas {
    fn pass(canvas: &mut Canvas) -> &mut Self {
        canvas
    }
}

#[diagnostic::on_unimplemented(
    message = "`draw` cannot take `&{Self}`",
    label = "besides the canvas, it can take only `&World`, and in a component its siblings",
    note = "the canvas starts at the object's own transform, which `canvas.origin()` gives",
    note = "the time and the resources are reached through `world: &World`"
)]
pub trait DrawsFrom {
    /// Returns the value for the `draw` of the object at `place`, or `None` for a sibling that it does not have.
    fn pass(world: &World, place: Place) -> Option<&Self>;
}

#[diagnostic::do_not_recommend]
impl DrawsFrom for World {
    #[inline]
    fn pass(world: &World, _: Place) -> Option<&Self> {
        Some(world)
    }
}

#[diagnostic::do_not_recommend]
impl<C: Component> DrawsFrom for C {
    #[inline]
    fn pass(world: &World, place: Place) -> Option<&Self> {
        world.store().object(world.store().bound_sibling(place, const { &C::__KEY })?)
    }
}

/// `DrawsFrom::pass` for an interface.
#[inline]
pub fn draws_from_interface<I: Interface + ?Sized>(world: &World, place: Place) -> Option<&I> {
    world.interface(world.store().target(world.store().bound_sibling(place, const { &I::__KEY })?))
}

/// Holds for the result of `Object::__coverage` if the type's hooks were found. See `NoHooks`.
#[diagnostic::on_unimplemented(
    message = "this block covers only some instances of `{T}`, so its hooks would never run",
    label = "give the block exactly the parameters and bounds of the struct",
    note = "a bound that the hooks need goes on the struct too"
)]
pub trait Covers<T> {}

#[diagnostic::do_not_recommend]
impl<Verdict: Send, T> Covers<T> for Verdict {}

pub fn covers<T, Verdict: Covers<T>>(_: Verdict) {}

#[diagnostic::on_unimplemented(
    message = "the world cannot be stepped from a hook, or through `&mut World`",
    label = "only the `Game` steps, with `game.step(dt)`",
    note = "to do something later, set a timer with `world.after(seconds, target, message)`"
)]
pub trait NeverFromTheWorld {}

impl World {
    /// Cannot be called. It exists so that `world.step(dt)` gives an error that explains what to do instead.
    #[doc(hidden)]
    pub fn step<Dt: NeverFromTheWorld>(&mut self, _: Dt) -> Result<(), crate::Error> {
        unreachable!("no type implements the bound")
    }
}

pub const fn is_float_free<T: crate::float_free::FloatFree + ?Sized>() {}
