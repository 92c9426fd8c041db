//! What the body of a sequence refers to, and the probes that ask about the types of its locals.
//!
//! Those types are inferred and cannot be named, so a probe here is a method call on a value. Method lookup tries
//! `&Local<T>` before `&&Local<T>`, and passes over an impl whose bounds do not hold (autoref specialisation).

pub use std::marker::PhantomData;
pub use std::option::Option::{self, None, Some};

pub use crate::object::hook_param::bounds::{HookResult, message};
pub use crate::object::sequence::for_loop::{Cursor, ForLoop};
pub use crate::object::sequence::locals::Local;
use crate::object::sequence::locals::LocalCodec;
pub use crate::object::sequence::{Awaited, Run, SequenceInfo, Wait, WaitInfo, never};
pub use crate::world::sequences::start;

/// Gives a variable the type of its other copies, in code that never runs.
pub fn value_of<T>(_: PhantomData<T>) -> T {
    never()
}

/// Gives an expression the type of its other copies.
#[inline(always)]
pub fn typed<T>(_: PhantomData<T>, value: T) -> T {
    value
}

pub trait LocalWithCodec {
    fn __codec(&self) -> Option<LocalCodec>;
}

#[cfg(feature = "serde")]
impl<T> LocalWithCodec for Local<T>
where
    T: crate::object::sequence::locals::Keep + serde::Serialize + serde::Deserialize<'static>,
{
    fn __codec(&self) -> Option<LocalCodec> {
        Some(LocalCodec::of::<T>())
    }
}

/// The answers for any other type.
pub trait AnyLocal {
    fn __codec(&self) -> Option<LocalCodec> {
        None
    }

    fn __check_borrow(&self) {}
}

impl<T> AnyLocal for &Local<T> {}

/// Nothing implements it.
#[diagnostic::on_unimplemented(
    message = "a reference (`{Self}`) cannot be kept across a wait",
    label = "keep a handle or a copy in its place, or get it again after the wait",
    note = "if it is `'static`, write that in its type"
)]
pub trait NotAReference {}

/// Refuses a shared reference in better words than the borrow checker's. The macro asks only about a local whose value
/// comes from borrowing `this` or another local, since no probe can tell whether a lifetime is `'static`.
pub trait BorrowedLocal<T> {
    fn __check_borrow(&self)
    where
        T: NotAReference,
    {
    }
}

impl<'a, T> BorrowedLocal<&'a T> for Local<&'a T> {}
impl<'a, T> BorrowedLocal<&'a [T]> for Local<&'a [T]> {}
impl<'a, T> BorrowedLocal<Option<&'a T>> for Local<Option<&'a T>> {}
