//! One resource with its type erased, and borrowing several of them for a hook.

use std::any::TypeId;

use crate::collections::erased_vec::ErasedVec;
use crate::collections::type_index::TypeHash;
use crate::error::Error;
use crate::object::cloning::cloner;
use crate::object::traits::Resource;

pub(crate) struct ResourceEntry {
    /// The resource, as the only element.
    value: ErasedVec,
    pub(super) info: &'static ResourceInfo,
}

pub(super) struct ResourceInfo {
    pub type_id: TypeId,
    #[cfg(feature = "serde")]
    pub type_name: fn() -> &'static str,
    #[cfg(feature = "serde")]
    as_any: fn(&ErasedVec) -> &dyn std::any::Any,
    /// Fails if the type is not `Clone`.
    clone: fn(&ErasedVec) -> Result<ErasedVec, Error>,
}

impl ResourceEntry {
    pub(super) fn new<R: Resource>(resource: R) -> Self {
        let info = const {
            &ResourceInfo {
                type_id: TypeId::of::<R>(),
                #[cfg(feature = "serde")]
                type_name: std::any::type_name::<R>,
                #[cfg(feature = "serde")]
                as_any: |value| &value.as_slice::<R>()[0],
                clone: |value| Ok(ErasedVec::of(cloner(R::__CLONE)?(&value.as_slice::<R>()[0]))),
            }
        };
        Self { value: ErasedVec::of(resource), info }
    }

    #[inline(always)]
    pub(super) fn get<R: 'static>(&self) -> Option<&R> {
        self.value.as_slice().first()
    }

    #[inline(always)]
    pub(super) fn get_mut<R: 'static>(&mut self) -> Option<&mut R> {
        self.value.as_mut_slice().first_mut()
    }

    #[cfg(feature = "serde")]
    pub(super) fn as_any(&self) -> &dyn std::any::Any {
        (self.info.as_any)(&self.value)
    }

    pub(super) fn try_clone(&self) -> Result<Self, Error> {
        let Self { value, info } = self;
        Ok(Self { value: (info.clone)(value)?, info })
    }
}

/// A borrow of all the resources. They are in `exclusive`, except for the ticks of a `parallel` type, which share them.
/// The other slice is empty.
pub(crate) struct ResourcesMut<'a> {
    pub hash: TypeHash,
    pub positions: &'a [u32],
    pub shared: &'a [ResourceEntry],
    pub exclusive: &'a mut [ResourceEntry],
}

impl ResourcesMut<'_> {
    #[inline(always)]
    pub fn reborrow(&mut self) -> ResourcesMut<'_> {
        ResourcesMut { exclusive: self.exclusive, ..*self }
    }

    /// As `reborrow`, where the resources are known not to be shared.
    #[inline(always)]
    pub fn as_exclusive(&mut self) -> ResourcesMut<'_> {
        ResourcesMut { shared: &[], exclusive: self.exclusive, ..*self }
    }

    #[inline(always)]
    pub fn as_shared(&self) -> ResourcesMut<'_> {
        let shared = if self.exclusive.is_empty() { self.shared } else { &*self.exclusive };
        ResourcesMut { shared, exclusive: &mut [], ..*self }
    }
}

/// Hands out disjoint borrows of resources to the `N - 1` parameters of a hook.
///
/// Taking one splits the slice around it. The piece before it stays in place, and the piece after it is kept under the
/// parameter's index, for the later parameters to search.
pub(crate) struct ResourceBorrows<'a, const N: usize> {
    hash: TypeHash,
    positions: &'a [u32],
    shared: &'a [ResourceEntry],
    /// Each piece, with the position of its first entry.
    pieces: [Option<(usize, &'a mut [ResourceEntry])>; N],
}

impl<'a, const N: usize> ResourceBorrows<'a, N> {
    #[inline(always)]
    pub fn new(ResourcesMut { hash, positions, shared, exclusive }: ResourcesMut<'a>) -> Self {
        let mut pieces = [const { None }; N];
        pieces[0] = Some((0, exclusive));
        Self { hash, positions, shared, pieces }
    }

    #[inline(always)]
    pub fn shared<R: 'static>(&mut self, index: usize) -> Option<&'a R> {
        match self.shared.get(self.hash.position(self.positions, TypeId::of::<R>())) {
            Some(entry) => entry.get(),
            None => Some(self.exclusive(index)?),
        }
    }

    #[inline(always)]
    pub fn exclusive<R: 'static>(&mut self, index: usize) -> Option<&'a mut R> {
        let position = self.hash.position(self.positions, TypeId::of::<R>());
        let (earlier, own) = self.pieces.split_at_mut(index);
        for (start, piece) in earlier.iter_mut().flatten() {
            let offset = position.wrapping_sub(*start);
            if offset < piece.len() {
                // An absent type hashes to the position of some other, which must stay available.
                piece[offset].get::<R>()?;
                let (before, rest) = std::mem::take(piece).split_at_mut(offset);
                let (entry, after) = rest.split_first_mut()?;
                *piece = before;
                own[0] = Some((position + 1, after));
                return entry.get_mut();
            }
        }
        None
    }
}
