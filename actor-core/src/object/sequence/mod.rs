//! What `#[sequence]` targets. The macro turns a body into a function that runs from one wait to the next, and this is
//! how that function and the world talk to each other.

pub(crate) mod for_loop;
pub(crate) mod locals;

use std::any::Any;

use self::locals::{LocalInfo, Locals};
use super::type_info::Outcome;
use super::type_key::TypeKey;
use crate::id::SequenceId;
use crate::world::World;
use crate::world::storage::place::Place;

/// The description of one `#[sequence]` function.
pub struct SequenceInfo {
    pub name: &'static str,
    /// The kinds of its waits in order, and the names of its kept locals. A save goes on only with the same.
    pub shape: &'static str,
    /// In source order.
    pub waits: &'static [WaitInfo],
    /// Runs the body from `Run::point`. Given no object, it runs nothing and fills in `Run::described`.
    pub resume: fn(Option<(&mut World, Place)>, &mut Run<'_>) -> Outcome,
}

pub struct WaitInfo {
    /// The type in a `wait_for!`.
    pub message: Option<TypeKey>,
    /// The indices of the locals that are kept across it.
    pub keeps: &'static [usize],
}

/// Why a body has returned before its end.
#[derive(Clone, Copy)]
pub enum Wait {
    Seconds(f32),
    End(SequenceId),
    Message,
    /// It has reached a `wait_until!`, whose condition is tested on resuming.
    Until,
    /// That condition was false.
    Retry,
    /// No wait: the body goes on at once from a point where several paths meet.
    Jump,
}

#[diagnostic::on_unimplemented(
    message = "`wait!` takes seconds as an `f32`, or a `SequenceId`, not `{Self}`",
    label = "write seconds as `1.0`, or start a sequence with `Self::name(this)`",
    note = "a condition goes in `wait_until!`, and the type of a message in `wait_for!`"
)]
pub trait Awaited {
    fn into_wait(self) -> Wait;
}

#[doc(hidden)]
#[diagnostic::do_not_recommend]
impl Awaited for f32 {
    #[inline]
    fn into_wait(self) -> Wait {
        Wait::Seconds(self)
    }
}

#[doc(hidden)]
#[diagnostic::do_not_recommend]
impl Awaited for SequenceId {
    #[inline]
    fn into_wait(self) -> Wait {
        Wait::End(self)
    }
}

/// The state of a sequence while its body runs.
pub struct Run<'m> {
    /// Where to go on: the index of a wait, a higher number for a `Wait::Jump`, or `START`.
    pub point: usize,
    /// What a `wait_for!` is resumed with.
    pub message: &'m dyn Any,
    /// It is `None` if the body has ended.
    pub(crate) wait: Option<Wait>,
    pub(crate) locals: Locals,
    /// Each local by its index, or `None` for one that `#[cfg]` has removed.
    pub(crate) described: Vec<Option<LocalInfo>>,
}

impl<'m> Run<'m> {
    pub const START: usize = usize::MAX;

    pub(crate) fn new(point: usize, locals: Locals, message: &'m dyn Any) -> Self {
        Self { point, message, wait: None, locals, described: Vec::new() }
    }

    #[inline]
    pub fn suspend(&mut self, point: usize, wait: Wait) {
        (self.point, self.wait) = (point, Some(wait));
    }
}

/// Ends a path that the macro knows to be unreachable, and the compiler does not.
pub fn never() -> ! {
    unreachable!("a sequence resumes only at its own waits, with the locals that it kept there")
}
