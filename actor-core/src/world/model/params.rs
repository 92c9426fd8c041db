//! What a hook may take and return. Each bound here exists for its error message.

use std::any::Any;

use super::info::{Borrow, Outcome};
use super::lending::Loan;
use super::traits::{Component, Message};
use crate::values::error::{Cause, short_name};
use crate::values::input::Input;
use crate::values::states::EndReason;
use crate::values::transform::Transform;

/// A type that a hook can take by reference.
#[diagnostic::on_unimplemented(
    message = "a hook cannot borrow `{Self}`",
    label = "not a component, `Transform` or `Input`",
    note = "to reach the world or other actors, write `this: &mut Live<Self>` in place of `&mut self` and use `this.world`"
)]
pub trait Lendable: 'static {
    type Kind;
    const BORROW: Borrow;
}

pub struct OfSibling;
pub struct OfTransform;
pub struct OfInput;

#[diagnostic::do_not_recommend]
impl<C: Component> Lendable for C {
    type Kind = OfSibling;
    const BORROW: Borrow = Borrow::Sibling(C::__COMPONENT.needs.name);
}

#[diagnostic::do_not_recommend]
impl Lendable for Transform {
    type Kind = OfTransform;
    const BORROW: Borrow = Borrow::Transform;
}

#[diagnostic::do_not_recommend]
impl Lendable for Input {
    type Kind = OfInput;
    const BORROW: Borrow = Borrow::Other;
}

/// Holds for a component that names `C` in `requires` or `after`. `#[component]` implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not declare that it requires `{C}`",
    label = "`{C}` might not be there",
    note = "a component declares it with `#[component(requires({C}))]`, or takes `Option<&{C}>` if it can do without",
    note = "an actor reaches its components as fields"
)]
pub trait Requires<C> {
    /// A different chain of `Next` for each requirement.
    #[doc(hidden)]
    type Number;
}

pub struct Zero;
pub struct Next<N>(N);

#[diagnostic::on_unimplemented(
    message = "`{Self}` is an actor, so its hooks cannot take `{T}` as a parameter",
    label = "use the field of `self` instead"
)]
pub trait HasSiblings<T> {}

#[diagnostic::do_not_recommend]
impl<C: Component, T> HasSiblings<T> for C {}

/// Lets `Owner`'s hooks take `&T`.
pub trait Shared<Owner, T> {}
impl<Owner: Requires<T>, T> Shared<Owner, T> for OfSibling {}
impl<Owner: HasSiblings<T>, T> Shared<Owner, T> for OfTransform {}
impl<Owner, T> Shared<Owner, T> for OfInput {}

/// Lets `Owner`'s hooks take `&mut T`.
#[diagnostic::on_unimplemented(message = "a hook cannot change `{T}`", label = "write `&{T}`")]
pub trait Exclusive<Owner, T> {}
impl<Owner: Requires<T>, T> Exclusive<Owner, T> for OfSibling {}
impl<Owner: HasSiblings<T>, T> Exclusive<Owner, T> for OfTransform {}

/// Lets `Owner`'s hooks take `Option<&T>` and `Option<&mut T>`.
#[diagnostic::on_unimplemented(
    message = "`{T}` is always there, so it cannot be optional",
    label = "write `&{T}` without the `Option`"
)]
pub trait Optional<Owner, T> {}
impl<Owner: HasSiblings<T>, T> Optional<Owner, T> for OfSibling {}

impl<'a, const N: usize> Loan<'a, N> {
    #[inline(always)]
    pub fn shared<Owner, T: Lendable<Kind: Shared<Owner, T>>>(&mut self, index: usize) -> &'a T {
        if const { matches!(T::BORROW, Borrow::Other) } {
            (self.input as &dyn Any).downcast_ref().expect("only `Input` is no part of the actor")
        } else {
            self.required(index)
        }
    }

    #[inline(always)]
    pub fn exclusive<Owner, T>(&mut self, index: usize) -> &'a mut T
    where
        T: Lendable<Kind: Exclusive<Owner, T>>,
    {
        self.required(index)
    }

    #[inline(always)]
    pub fn maybe_shared<Owner, T>(&mut self, index: usize) -> Option<&'a T>
    where
        T: Lendable<Kind: Optional<Owner, T>>,
    {
        self.wants[index].take().map(|found| &*found)
    }

    #[inline(always)]
    pub fn maybe_exclusive<Owner, T>(&mut self, index: usize) -> Option<&'a mut T>
    where
        T: Lendable<Kind: Optional<Owner, T>>,
    {
        self.wants[index].take()
    }

    #[inline(always)]
    pub(crate) fn required<T: 'static>(&mut self, index: usize) -> &'a mut T {
        match self.wants[index].take() {
            Some(found) => found,
            None => unreachable!("`{}` was required", short_name(std::any::type_name::<T>())),
        }
    }
}

#[diagnostic::on_unimplemented(
    message = "a hook cannot return `{Self}`",
    label = "return nothing, `Option<()>`, or `Result<(), E>` where `E` is an error or a string"
)]
pub trait HookResult {
    fn into_outcome(self) -> Outcome;
}

#[diagnostic::do_not_recommend]
impl HookResult for () {
    #[inline(always)]
    fn into_outcome(self) -> Outcome {
        Ok(())
    }
}

#[diagnostic::do_not_recommend]
impl HookResult for Option<()> {
    #[inline(always)]
    fn into_outcome(self) -> Outcome {
        Ok(())
    }
}

#[diagnostic::do_not_recommend]
impl<E: Into<Cause>> HookResult for Result<(), E> {
    #[inline]
    fn into_outcome(self) -> Outcome {
        self.map_err(Into::into)
    }
}

#[diagnostic::on_unimplemented(
    message = "a tick's value is the time step, an `f32`, not `{Self}`",
    label = "write `f32`; anything else is taken by reference"
)]
pub trait TickValue {
    fn pass(dt: f32) -> Self;
}

#[diagnostic::do_not_recommend]
impl TickValue for f32 {
    #[inline(always)]
    fn pass(dt: f32) -> Self {
        dt
    }
}

#[diagnostic::on_unimplemented(
    message = "the value of `end_play` is an `EndReason`, not `{Self}`",
    label = "write `EndReason`; anything else is taken by reference"
)]
pub trait EndValue {
    fn pass(reason: EndReason) -> Self;
}

#[diagnostic::do_not_recommend]
impl EndValue for EndReason {
    fn pass(reason: EndReason) -> Self {
        reason
    }
}

/// A handler's own copy of a message.
#[inline]
pub fn message<M: Message>(sent: &dyn Any) -> M {
    exactly::<M>(sent).clone()
}

/// A value whose type the world has matched already.
#[inline]
pub fn exactly<T: 'static>(value: &dyn Any) -> &T {
    value.downcast_ref().expect("a hook is filed under its own types")
}
