//! The locals that a sequence keeps across a wait.

use std::any::Any;

use super::{Run, never};

#[diagnostic::on_unimplemented(
    message = "a `{Self}` cannot be kept across a wait, since it is not `Clone + Send + Sync + 'static`",
    label = "this is named after a wait, so snapshots must copy it",
    note = "derive `Clone` for a type of your own; in place of a reference keep a handle or a copy, or get it again after the wait"
)]
pub trait Keep: Sized + 'static {
    fn into_cell(self) -> Box<dyn Cell>;
}

#[diagnostic::do_not_recommend]
impl<T: Clone + Send + Sync + 'static> Keep for T {
    fn into_cell(self) -> Box<dyn Cell> {
        Box::new(Some(self))
    }
}

/// An `Option<T>` with `T` erased. It is `None` while the body holds the value, so that the next wait reuses the box.
pub trait Cell: Any + Send + Sync {
    fn value(&self) -> Option<&dyn Any>;
    fn copy(&self) -> Option<Box<dyn Cell>>;
}

impl<T: Clone + Send + Sync + 'static> Cell for Option<T> {
    fn value(&self) -> Option<&dyn Any> {
        Some(self.as_ref()?)
    }

    fn copy(&self) -> Option<Box<dyn Cell>> {
        self.clone().map(T::into_cell)
    }
}

/// The cells of one sequence, in order of declaration.
#[derive(Default)]
pub(crate) struct Locals(Vec<Option<Box<dyn Cell>>>);

impl Locals {
    pub fn set(&mut self, index: usize, cell: Box<dyn Cell>) {
        if self.0.len() <= index {
            self.0.resize_with(index + 1, || None);
        }
        self.0[index] = Some(cell);
    }

    #[cfg(feature = "serde")]
    pub fn value(&self, index: usize) -> Option<&dyn Any> {
        self.0.get(index)?.as_ref()?.value()
    }

    fn cell(&mut self, index: usize) -> Option<&mut dyn Any> {
        Some(&mut **self.0.get_mut(index)?.as_mut()?)
    }
}

impl Clone for Locals {
    fn clone(&self) -> Self {
        let mut copy = Vec::with_capacity(self.0.len());
        for cell in &self.0 {
            copy.push(cell.as_ref().and_then(|cell| cell.copy()));
        }
        Self(copy)
    }
}

/// Drops them in reverse order of declaration, as a function does.
impl Drop for Locals {
    fn drop(&mut self) {
        self.0.reverse();
    }
}

/// One kept local in a generated body. The compiler infers `T` from its uses. Only `new` has a bound, so a type that
/// cannot be kept gives one error.
pub struct Local<T> {
    index: usize,
    keep: fn(&mut Locals, usize, T),
    take: fn(&mut Locals, usize) -> T,
}

impl<T> Local<T> {
    #[inline]
    pub fn new(index: usize) -> Self
    where
        T: Keep,
    {
        Self { index, keep: keep::<T>, take: take::<T> }
    }

    #[inline]
    pub fn keep(&self, run: &mut Run<'_>, value: T) {
        (self.keep)(&mut run.locals, self.index, value);
    }

    #[inline]
    pub fn take(&self, run: &mut Run<'_>) -> T {
        (self.take)(&mut run.locals, self.index)
    }

    pub fn describe(&self, run: &mut Run<'_>, name: &'static str, codec: Option<LocalCodec>) {
        run.described.resize(self.index, None);
        run.described.push(Some(LocalInfo { name, type_name: std::any::type_name::<T>, codec }));
    }
}

fn keep<T: Keep>(locals: &mut Locals, index: usize, value: T) {
    match locals.cell(index).and_then(|cell| cell.downcast_mut()) {
        Some(cell) => *cell = Some(value),
        None => locals.set(index, value.into_cell()),
    }
}

fn take<T: Keep>(locals: &mut Locals, index: usize) -> T {
    match locals.cell(index).and_then(|cell| cell.downcast_mut()).and_then(Option::take) {
        Some(value) => value,
        None => never(),
    }
}

/// What a save needs to know of a kept local.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "serde"), expect(dead_code, reason = "only saves ask"))]
pub(crate) struct LocalInfo {
    pub name: &'static str,
    pub type_name: fn() -> &'static str,
    /// `None` if the type lacks serde's traits.
    pub codec: Option<LocalCodec>,
}

#[cfg(not(feature = "serde"))]
#[derive(Clone, Copy)]
pub enum LocalCodec {}

#[cfg(feature = "serde")]
pub use self::codec::LocalCodec;

#[cfg(feature = "serde")]
mod codec {
    use serde::{Deserialize, Serialize};

    use super::{Any, Cell, Keep};
    use crate::object::erased::downcast;
    use crate::ron::decode::Decoder;
    use crate::ron::encode::{Encoder, FormatResult};
    use crate::ron::error::FormatError;

    /// A local's `Serialize` and `Deserialize` impls, with the type erased.
    #[derive(Clone, Copy)]
    pub struct LocalCodec {
        pub(crate) encode: fn(&dyn Any, &mut Encoder<'_>) -> FormatResult,
        pub(crate) decode: fn(Decoder<'_>) -> Result<Box<dyn Cell>, FormatError>,
    }

    impl LocalCodec {
        /// The lifetime lets in `&'static str`, so that a loop over lines of dialogue can be saved.
        pub(crate) fn of<T: Keep + Serialize + Deserialize<'static>>() -> Self {
            Self {
                encode: |value, out| out.value(downcast::<T>(value)),
                decode: |from| from.read_static().map(T::into_cell),
            }
        }
    }
}
