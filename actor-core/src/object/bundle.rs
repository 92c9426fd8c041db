//! [`Bundle`], and the types that tell a bundle's code where it is in an actor.

use std::any::Any;
use std::marker::PhantomData;

use super::fields::{BundleInfo, FieldInfo, count_fields, count_parts};
use super::hook_param::projection::SelfAndTransform;
use super::hook_param::request::PartRequest;
use super::inline_tick::Ticker;
use super::traits::Actor;
use super::type_info::Fact;
use crate::id::Part;

/// A group of fields that several actors share. Implement it with [`#[derive(Bundle)]`](derive@crate::Bundle), never by
/// hand.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a bundle",
    label = "needs `#[derive(Bundle)]` on its struct, and `use actor_core::Bundle;`"
)]
pub trait Bundle: Sized + Send + Sync + 'static {
    #[doc(hidden)]
    const __BUNDLE: &'static BundleInfo;

    #[doc(hidden)]
    const __PART_COUNT: Part;

    /// As `Object::__IS_SOUND`.
    #[doc(hidden)]
    const __IS_SOUND: bool = true;

    /// The struct of its components' keys, as part of an `A`.
    #[doc(hidden)]
    type __Keys<A>: Copy;

    /// The value of that struct, at one place in an actor.
    #[doc(hidden)]
    type __KeysAt<S: Scope>: Fact<Self::__Keys<S::Actor>>;

    /// As `Actor::__part`. `first` is the part number of the bundle's first component.
    #[doc(hidden)]
    fn __part(&self, first: Part, part: Part) -> Option<&dyn Any>;

    #[doc(hidden)]
    fn __borrow_parts<'a>(&'a mut self, first: Part, requests: &mut [PartRequest<'a>]);

    /// As `Actor::__tick_fields`. A tick may take siblings from outside the bundle, so this gets the whole actor, and
    /// `reach` leads from there to the bundle.
    #[doc(hidden)]
    fn __tick_fields<const FIXED: bool, S: Scope<Actor: Actor>>(
        ticker: &mut Ticker<'_, FIXED>,
        actor: &mut S::Actor,
        reach: impl Fn(&mut S::Actor) -> SelfAndTransform<'_, Self> + Copy,
    );
}

/// A list of fields at a known place in an actor. It is a type, so that all that follows from it is constant.
pub trait Scope: 'static {
    type Actor;

    const ACTOR_NAME: &'static str;
    const FIELDS: &'static [FieldInfo];
    /// The position of the first field among all of the actor's, in pre-order.
    const FIRST_POSITION: usize;
    const FIRST_PART: Part;
}

/// An actor's own fields.
pub struct ActorScope<A>(PhantomData<A>);

/// The fields of the bundle in field number `FIELD` of `S`.
pub struct FieldScope<S, const FIELD: usize>(PhantomData<S>);

/// A bundle by itself, whose parts count from zero.
pub struct BundleScope<B>(PhantomData<B>);

impl<A: Actor> Scope for ActorScope<A> {
    type Actor = A;

    const ACTOR_NAME: &'static str = A::__OBJECT.name;
    const FIELDS: &'static [FieldInfo] = A::__ACTOR.fields;
    const FIRST_POSITION: usize = 0;
    const FIRST_PART: Part = 1;
}

impl<S: Scope, const FIELD: usize> Scope for FieldScope<S, FIELD> {
    type Actor = S::Actor;

    const ACTOR_NAME: &'static str = S::ACTOR_NAME;
    const FIELDS: &'static [FieldInfo] = S::FIELDS[FIELD].inner();
    const FIRST_POSITION: usize = position_of::<S>(FIELD) + 1;
    const FIRST_PART: Part = first_part_of::<S>(FIELD);
}

impl<B: Bundle> Scope for BundleScope<B> {
    type Actor = B;

    const ACTOR_NAME: &'static str = "";
    const FIELDS: &'static [FieldInfo] = B::__BUNDLE.fields;
    const FIRST_POSITION: usize = 0;
    const FIRST_PART: Part = 0;
}

pub(crate) const fn position_of<S: Scope>(field: usize) -> usize {
    S::FIRST_POSITION + count_fields(S::FIELDS.split_at(field).0)
}

pub const fn first_part_of<S: Scope>(field: usize) -> Part {
    S::FIRST_PART + count_parts(S::FIELDS.split_at(field).0)
}

/// The keys of a bundle by itself. A path into the bundle is written after this, so that the compiler resolves it.
pub const fn own_keys<B: Bundle>() -> B::__Keys<B> {
    B::__KeysAt::<BundleScope<B>>::VALUE
}
