//! [`ErasedVec`]: a `Vec` whose element type is known only at run time.

use std::any::TypeId;
use std::ops::Range;

use any_vec::AnyVec;

use super::capacity::room_for_copy;

/// A type-erased `Vec`. A `Box<dyn Any>` would ask for its type by a virtual call, which the optimiser can neither
/// inline nor move out of a loop. Here a downcast compares a stored `TypeId`.
pub(crate) struct ErasedVec(AnyVec<dyn Send + Sync>);

/// The elements are on the heap. Without this, the optimiser is not told that a `&mut ErasedVec` has no alias.
impl Unpin for ErasedVec {}

const WRONG_TYPE: &str = "a value is stored under its own type";

impl ErasedVec {
    pub fn new<T: Send + Sync + 'static>() -> Self {
        Self(AnyVec::new::<T>())
    }

    /// A vector that holds just `value`.
    pub fn of<T: Send + Sync + 'static>(value: T) -> Self {
        let mut values = Self(AnyVec::with_capacity::<T>(1));
        values.push(value);
        values
    }

    /// An empty vector of the same type.
    pub fn empty(&self) -> Self {
        Self(self.0.clone_empty())
    }

    /// Replaces this vector with an empty one of the element type of `other`, unless it has that type.
    pub fn adopt_type(&mut self, other: &Self) {
        if self.0.element_typeid() != other.0.element_typeid() {
            *self = other.empty();
        }
    }

    #[inline(always)]
    pub fn element_type(&self) -> TypeId {
        self.0.element_typeid()
    }

    #[inline(always)]
    pub fn holds<T: 'static>(&self) -> bool {
        self.0.element_typeid() == const { TypeId::of::<T>() }
    }

    /// The elements, or none if they are not of type `T`.
    #[inline(always)]
    pub fn as_slice<T: 'static>(&self) -> &[T] {
        match self.0.downcast_ref::<T>() {
            Some(typed) => typed.as_slice(),
            None => &[],
        }
    }

    /// As `as_slice`, to change.
    #[inline(always)]
    pub fn as_mut_slice<T: 'static>(&mut self) -> &mut [T] {
        match self.0.downcast_mut::<T>() {
            Some(mut typed) => typed.as_mut_slice(),
            None => &mut [],
        }
    }

    #[inline(always)]
    pub fn get<T: 'static>(&self, index: u32) -> Option<&T> {
        self.0.downcast_ref::<T>()?.as_slice().get(index as usize)
    }

    #[inline(always)]
    pub fn get_mut<T: 'static>(&mut self, index: u32) -> Option<&mut T> {
        self.0.downcast_mut::<T>()?.as_mut_slice().get_mut(index as usize)
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether the element type has a destructor.
    #[inline]
    pub fn needs_drop(&self) -> bool {
        self.0.element_drop().is_some()
    }

    /// Appends a value. The capacity grows by a quarter, as in `reserve_by_quarter`.
    #[inline]
    pub fn push<T: 'static>(&mut self, value: T) {
        if self.0.len() == self.0.capacity() {
            self.reserve(self.0.len() / 4 + 8);
        }
        self.0.downcast_mut::<T>().expect(WRONG_TYPE).push(value);
    }

    /// Replaces an element, or appends one if `index` is the length.
    #[inline]
    pub fn put<T: 'static>(&mut self, index: usize, value: T) {
        match self.as_mut_slice().get_mut(index) {
            Some(element) => *element = value,
            None => self.push(value),
        }
    }

    /// Makes room for a copy of `len` elements, as `room_for_copy` says.
    pub fn reserve_for_copy(&mut self, len: usize) {
        self.reserve(room_for_copy(len, self.len(), self.0.capacity()));
    }

    pub fn reserve(&mut self, more: usize) {
        self.0.reserve_exact(more);
    }

    /// Exchanges `range` with the elements of `other` from `at` on.
    pub fn swap_range<T: 'static>(&mut self, range: Range<usize>, other: &mut Self, at: usize) {
        let other = &mut other.as_mut_slice::<T>()[at..at + range.len()];
        self.as_mut_slice()[range].swap_with_slice(other);
    }

    /// Moves the elements from `start` on to the end of `to`, which must have the same type.
    pub fn move_tail(&mut self, start: usize, to: &mut Self) {
        for element in self.0.drain(start..) {
            to.0.push(element);
        }
    }

    pub fn truncate(&mut self, len: usize) {
        drop(self.0.drain(len..));
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
