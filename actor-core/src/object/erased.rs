//! Getting a typed value back from a type-erased table.

use std::any::Any;

/// Downcasts a value whose type the caller has already matched by `TypeId`.
#[inline]
pub fn downcast<T: 'static>(value: &dyn Any) -> &T {
    value.downcast_ref().expect("a hook is stored under its own types")
}

#[inline]
pub fn downcast_mut<T: 'static>(value: &mut dyn Any) -> &mut T {
    value.downcast_mut().expect("a hook is stored under its own types")
}
