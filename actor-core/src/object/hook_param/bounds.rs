//! The types that a hook may take and return.
//!
//! Generated code passes values through these traits even where only one type implements them. A wrong type then gives
//! the trait's own error message, and not a type mismatch inside a macro.

use std::any::Any;

use crate::error::Cause;
use crate::object::erased::{downcast, downcast_mut};
use crate::object::traits::Message;
use crate::object::type_info::Outcome;
use crate::world::lifecycle::status::EndReason;

#[diagnostic::on_unimplemented(
    message = "a hook cannot return `{Self}`",
    label = "return nothing, `Option<()>`, or `Result<(), E>` where `E` is an error or a string",
    note = "a boxed error must be `Box<dyn Error + Send + Sync>`"
)]
pub trait HookResult {
    /// What the body of a sequence returns at a wait.
    const OK: Self;

    fn into_outcome(self) -> Outcome;
}

#[diagnostic::do_not_recommend]
impl HookResult for () {
    const OK: Self = ();

    #[inline(always)]
    fn into_outcome(self) -> Outcome {
        Ok(())
    }
}

#[diagnostic::do_not_recommend]
impl HookResult for Option<()> {
    const OK: Self = Some(());

    #[inline(always)]
    fn into_outcome(self) -> Outcome {
        Ok(())
    }
}

#[diagnostic::do_not_recommend]
impl<E: Into<Cause>> HookResult for Result<(), E> {
    const OK: Self = Ok(());

    #[inline]
    fn into_outcome(self) -> Outcome {
        self.map_err(Into::into)
    }
}

#[diagnostic::on_unimplemented(
    message = "a tick's value is the time step, an `f32`, not `{Self}`",
    label = "write `f32`, or remove this",
    note = "a sibling, a resource, `Transform`, `Input`, `Time` or `Outbox` is taken by reference, and the actor's id is `out.id()` with `out: &mut Outbox`; for anything else take `this: &mut Live<Self>`"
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
    label = "write `EndReason`, or remove this",
    note = "a sibling, a resource, `Transform`, `Input`, `Time` or `Outbox` is taken by reference, and the actor's id is `out.id()` with `out: &mut Outbox`; for anything else take `this: &mut Live<Self>`"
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

/// Clones a message for one of its handlers.
#[inline]
pub fn message<M: Message>(sent: &dyn Any) -> M {
    downcast::<M>(sent).clone()
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a message, so it cannot be asked",
    label = "if the type is your own, give it `#[derive(Message, Clone)]`",
    note = "the question is the first parameter after `self` or `this`, and siblings and resources come after it"
)]
pub trait Question {
    fn pass(asked: &mut dyn Any) -> &mut Self;
}

#[diagnostic::do_not_recommend]
impl<M: Message> Question for M {
    #[inline]
    fn pass(asked: &mut dyn Any) -> &mut Self {
        downcast_mut(asked)
    }
}

/// As [`Question`], for a hook that is named after one of its later parameters.
#[diagnostic::on_unimplemented(
    message = "an `answer_…` hook takes its question first, and `{Self}` is not a message",
    label = "move the question before this parameter",
    note = "if this is the question, give its type `#[derive(Message, Clone)]`"
)]
pub trait QuestionFirst {
    fn pass(asked: &mut dyn Any) -> &mut Self;
}

#[diagnostic::do_not_recommend]
impl<M: Message> QuestionFirst for M {
    #[inline]
    fn pass(asked: &mut dyn Any) -> &mut Self {
        downcast_mut(asked)
    }
}
