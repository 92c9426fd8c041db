//! Resources: state that belongs to the game and not to an actor, kept one value to a type.

pub(crate) mod borrow;
#[cfg(feature = "serde")]
mod save;

use std::any::{TypeId, type_name};

use self::borrow::{Entries, ResourceEntry, ResourceInfo, ResourcesMut};
use crate::collections::erased_vec::ErasedVec;
use crate::collections::type_index::TypeIndex;
use crate::error::Error;
use crate::input::bindings::Bindings;
use crate::object::cloning::{Cloner, cloner};
use crate::object::hook_param::kinds::MissingResource;
use crate::object::traits::Resource;
use crate::world::World;

#[derive(Default)]
pub(super) struct Resources {
    /// In the order in which their types were first inserted.
    entries: Vec<ResourceEntry>,
    /// The position of each type in `entries`.
    index: TypeIndex,
    /// The types that saves and checksums leave out, and that a load or a restore leaves alone.
    #[cfg(feature = "serde")]
    unsaved: Vec<TypeId>,
}

// `input` is below the traits, so it cannot use the derive.
impl Resource for Bindings {
    const __NAME: &'static str = "Bindings";
    const __CLONE: Cloner<Self> = Some(Self::clone);
}

const fn info<R: Resource>() -> ResourceInfo {
    ResourceInfo {
        type_id: TypeId::of::<R>(),
        #[cfg(feature = "serde")]
        type_name: type_name::<R>,
        #[cfg(feature = "serde")]
        as_any: |value| &value.as_slice::<R>()[0],
        clone: |value| Ok(ErasedVec::of(cloner(R::__CLONE)?(&value.as_slice::<R>()[0]))),
    }
}

impl Resources {
    #[inline]
    pub fn get<R: Resource>(&self) -> Option<&R> {
        self.entries.get(self.index.position(TypeId::of::<R>())?)?.get()
    }

    #[inline]
    fn get_mut<R: Resource>(&mut self) -> Option<&mut R> {
        self.entries.get_mut(self.index.position(TypeId::of::<R>())?)?.get_mut()
    }

    fn insert<R: Resource>(&mut self, resource: R) {
        match self.get_mut() {
            Some(old) => *old = resource,
            None => {
                self.entries.push(ResourceEntry::new(resource, const { &info::<R>() }));
                self.rebuild_index();
            }
        }
    }

    fn rebuild_index(&mut self) {
        self.index = TypeIndex::new(self.entries.iter().map(|entry| entry.info.type_id));
    }

    #[inline(always)]
    pub fn borrow_all(&mut self) -> ResourcesMut<'_> {
        let Self { entries, index: TypeIndex { hash, positions }, .. } = self;
        ResourcesMut { hash: *hash, positions, entries: Entries::Exclusive(entries) }
    }

    pub fn copy_from(&mut self, source: &Self) -> Result<(), Error> {
        let Self {
            entries,
            index,
            #[cfg(feature = "serde")]
            unsaved,
        } = source;
        #[cfg(feature = "serde")]
        self.unsaved.clone_from(unsaved);
        let entries = entries.iter().map(ResourceEntry::try_clone).collect::<Result<_, _>>()?;
        self.index.clone_from(index);
        self.entries = entries;
        Ok(())
    }
}

/// Resources.
impl World {
    /// The resource of type `R`.
    ///
    /// # Panics
    /// If there is none. [`try_resource`](Self::try_resource) gives `None` instead.
    #[track_caller]
    #[inline]
    pub fn resource<R: Resource>(&self) -> &R {
        let Some(resource) = self.try_resource() else { missing(type_name::<R>()) };
        resource
    }

    /// The resource of type `R`, to change.
    ///
    /// # Panics
    /// If there is none.
    #[track_caller]
    #[inline]
    pub fn resource_mut<R: Resource>(&mut self) -> &mut R {
        let Some(resource) = self.try_resource_mut() else { missing(type_name::<R>()) };
        resource
    }

    /// The resource of type `R`, if there is one.
    #[inline]
    pub fn try_resource<R: Resource>(&self) -> Option<&R> {
        self.resources.get()
    }

    /// The resource of type `R`, to change, if there is one.
    #[inline]
    pub fn try_resource_mut<R: Resource>(&mut self) -> Option<&mut R> {
        self.resources.get_mut()
    }

    /// Adds a resource, in place of any other of its type.
    #[inline]
    pub fn insert_resource<R: Resource>(&mut self, resource: R) {
        self.resources.insert(resource);
    }
}

#[cold]
#[track_caller]
fn missing(resource: &'static str) -> ! {
    panic!("{}", MissingResource(resource))
}
