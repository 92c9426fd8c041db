//! One resource with its type erased, and borrowing several of them for a hook.

use std::any::TypeId;

use crate::collections::erased_vec::ErasedVec;
use crate::collections::type_index::TypeHash;
use crate::error::Error;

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
    pub as_any: fn(&ErasedVec) -> &dyn std::any::Any,
    /// Fails if the type is not `Clone`.
    pub clone: fn(&ErasedVec) -> Result<ErasedVec, Error>,
}

impl ResourceEntry {
    /// `info` must describe `R`.
    pub(super) fn new<R: Send + Sync + 'static>(resource: R, info: &'static ResourceInfo) -> Self {
        Self { value: ErasedVec::of(resource), info }
    }

    #[inline(always)]
    pub(super) fn get<R: 'static>(&self) -> Option<&R> {
        self.value.get(0)
    }

    #[inline(always)]
    pub(super) fn get_mut<R: 'static>(&mut self) -> Option<&mut R> {
        self.value.get_mut(0)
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

/// A borrow of all the resources, with the index by which they are found.
pub(crate) struct ResourcesMut<'a> {
    pub hash: TypeHash,
    pub positions: &'a [u32],
    pub entries: Entries<'a>,
}

pub(crate) enum Entries<'a> {
    Exclusive(&'a mut [ResourceEntry]),
    /// For the ticks of a `parallel` type, which take no resource by `&mut`.
    Shared(&'a [ResourceEntry]),
}

impl ResourcesMut<'_> {
    #[inline(always)]
    pub fn reborrow(&mut self) -> ResourcesMut<'_> {
        let entries = match &mut self.entries {
            Entries::Exclusive(entries) => Entries::Exclusive(entries),
            Entries::Shared(entries) => Entries::Shared(entries),
        };
        ResourcesMut { hash: self.hash, positions: self.positions, entries }
    }

    #[inline(always)]
    pub fn shared_entries(&self) -> &[ResourceEntry] {
        match &self.entries {
            Entries::Exclusive(entries) => entries,
            Entries::Shared(entries) => entries,
        }
    }

    #[inline(always)]
    pub fn contains(&self, resource: TypeId) -> bool {
        let entry = self
            .hash
            .position(self.positions, resource)
            .and_then(|position| self.shared_entries().get(position));
        entry.is_some_and(|entry| entry.value.element_type() == resource && entry.value.len() > 0)
    }
}

/// Hands out disjoint borrows of resources to the `N - 1` parameters of a hook.
///
/// Taking one splits a slice around it. The piece before it stays in place, and the piece after it is kept under the
/// parameter's index, for the later parameters to search.
pub(crate) struct ResourceBorrows<'a, const N: usize> {
    hash: TypeHash,
    positions: &'a [u32],
    /// All the resources, if the hook changes none.
    shared: Option<&'a [ResourceEntry]>,
    /// Otherwise the pieces, each with the position of its first entry.
    pieces: [Option<(usize, &'a mut [ResourceEntry])>; N],
    takes_one: bool,
}

/// How a hook uses resources, which decides whether they have to be split.
pub(crate) struct Usage {
    /// Whether it takes one by `&mut`.
    pub changes_any: bool,
    /// Whether it takes exactly one.
    pub takes_one: bool,
}

impl<'a, const N: usize> ResourceBorrows<'a, N> {
    #[inline(always)]
    pub fn new(
        ResourcesMut { hash, positions, entries }: ResourcesMut<'a>,
        Usage { changes_any, takes_one }: Usage,
    ) -> Self {
        let mut pieces = [const { None }; N];
        let shared = match entries {
            Entries::Shared(entries) => Some(entries),
            Entries::Exclusive(entries) if !changes_any => Some(&*entries),
            Entries::Exclusive(entries) => {
                pieces[0] = Some((0, entries));
                None
            }
        };
        Self { hash, positions, shared, pieces, takes_one }
    }

    #[inline(always)]
    pub fn shared<R: 'static>(&mut self, index: usize) -> Option<&'a R> {
        match self.shared {
            Some(entries) => {
                entries.get(self.hash.position(self.positions, TypeId::of::<R>())?)?.get()
            }
            None => Some(self.exclusive(index)?),
        }
    }

    /// The loop has a fixed length and no branch on the position, so that the optimiser can keep the pieces in
    /// registers, and move all of this out of a tick loop.
    #[inline(always)]
    pub fn exclusive<R: 'static>(&mut self, index: usize) -> Option<&'a mut R> {
        let position = self.hash.position(self.positions, TypeId::of::<R>())?;
        if self.takes_one {
            return self.pieces[0].take()?.1.get_mut(position)?.get_mut();
        }
        let mut rest: &'a mut [ResourceEntry] = &mut [];
        for earlier in 0..index {
            if let Some((start, piece)) = self.pieces[earlier].take() {
                let (before, after) =
                    piece.split_at_mut(position.wrapping_sub(start).min(piece.len()));
                self.pieces[earlier] = Some((start, before));
                rest = if after.is_empty() { rest } else { after };
            }
        }
        // An absent type hashes to the position of some other, which must stay available.
        let taken = usize::from(rest.first().is_some_and(|entry| entry.value.holds::<R>()));
        let (found, after) = rest.split_at_mut(taken);
        self.pieces[index] = Some((position + taken, after));
        found.first_mut()?.get_mut()
    }
}
