//! Resources: state that belongs to the game and not to an actor, kept one value to a type.

use std::any::{Any, TypeId, type_name};

use crate::error::{Error, short_name};
use crate::object::cloning::{Boxed, clone_boxed};
use crate::object::traits::Resource;
use crate::world::World;

/// The resources, in the order in which their types were first inserted. A game has few, so lookup is a linear search.
#[derive(Default)]
pub(super) struct Resources(Vec<Entry>);

struct Entry {
    type_id: TypeId,
    #[cfg(feature = "serde")]
    type_name: &'static str,
    value: Boxed,
    /// Clones `value`, or fails if its type is not `Clone`.
    clone: fn(&dyn Any) -> Result<Boxed, Error>,
}

impl Entry {
    fn try_clone(&self) -> Result<Self, Error> {
        let Self {
            type_id,
            #[cfg(feature = "serde")]
            type_name,
            value,
            clone,
        } = self;
        Ok(Self {
            type_id: *type_id,
            #[cfg(feature = "serde")]
            type_name,
            value: clone(&**value)?,
            clone: *clone,
        })
    }
}

impl Resources {
    fn position<R: Resource>(&self) -> Option<usize> {
        self.0.iter().position(|entry| entry.type_id == TypeId::of::<R>())
    }

    fn get<R: Resource>(&self) -> Option<&R> {
        self.0[self.position::<R>()?].value.downcast_ref()
    }

    fn get_mut<R: Resource>(&mut self) -> Option<&mut R> {
        let index = self.position::<R>()?;
        self.0[index].value.downcast_mut()
    }

    fn insert<R: Resource>(&mut self, resource: R) {
        match self.get_mut() {
            Some(old) => *old = resource,
            None => self.0.push(Entry {
                type_id: TypeId::of::<R>(),
                #[cfg(feature = "serde")]
                type_name: type_name::<R>(),
                value: Box::new(resource),
                clone: |value| clone_boxed::<R>(value, R::__CLONE),
            }),
        }
    }

    pub fn copy_from(&mut self, source: &Self) -> Result<(), Error> {
        let Self(entries) = source;
        self.0 = entries.iter().map(Entry::try_clone).collect::<Result<_, _>>()?;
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
    pub fn resource<R: Resource>(&self) -> &R {
        let Some(resource) = self.try_resource() else { missing(type_name::<R>()) };
        resource
    }

    /// The resource of type `R`, to change.
    ///
    /// # Panics
    /// If there is none.
    #[track_caller]
    pub fn resource_mut<R: Resource>(&mut self) -> &mut R {
        let Some(resource) = self.try_resource_mut() else { missing(type_name::<R>()) };
        resource
    }

    /// The resource of type `R`, if there is one.
    pub fn try_resource<R: Resource>(&self) -> Option<&R> {
        self.resources.get()
    }

    /// The resource of type `R`, to change, if there is one.
    pub fn try_resource_mut<R: Resource>(&mut self) -> Option<&mut R> {
        self.resources.get_mut()
    }

    /// Adds a resource, in place of any other of its type.
    pub fn insert_resource<R: Resource>(&mut self, resource: R) {
        self.resources.insert(resource);
    }
}

#[cold]
#[track_caller]
fn missing(resource: &str) -> ! {
    let name = short_name(resource);
    panic!("there is no `{name}` resource; add one with `Game::builder().resource(..)`")
}

#[cfg(feature = "serde")]
mod save {
    use std::any::TypeId;

    use super::{Entry, Resources};
    use crate::ron::encode::{Encoder, FormatResult};
    use crate::ron::fields::Fields;
    use crate::world::World;
    use crate::world::type_registry::{Kind, RegisteredType, write_typed};

    impl Resources {
        /// Writes them sorted by name, so that the order of insertion does not reach the checksum.
        pub fn save(&self, out: &mut Encoder<'_>) -> FormatResult {
            let Self(entries) = self;
            let mut sorted = Vec::new();
            for Entry { type_id, type_name, value, clone: _ } in entries {
                let registered = RegisteredType::of(Kind::Resource, *type_id, type_name)?;
                sorted.push((&registered.name, type_name, value));
            }
            sorted.sort_by_key(|&(name, ..)| name);
            out.records("resources", sorted, |out, (_, type_name, value)| {
                write_typed(Kind::Resource, &**value, type_name, out)
            })
        }

        /// Takes from `old` those resources of the given types that are missing here.
        pub fn take_missing(&mut self, old: &mut Self, types: &[TypeId]) {
            let is_missing = |wanted: TypeId| self.0.iter().all(|entry| entry.type_id != wanted);
            let is_wanted = |type_id| types.contains(&type_id) && is_missing(type_id);
            let taken = Vec::from_iter(old.0.extract_if(.., |entry| is_wanted(entry.type_id)));
            self.0.extend(taken);
        }
    }

    impl World {
        pub(crate) fn resource_types(&self) -> Vec<TypeId> {
            self.resources.0.iter().map(|entry| entry.type_id).collect()
        }

        pub(in crate::world) fn load_resources(&mut self, world: Fields<'_>) -> FormatResult {
            for node in world.list("resources")? {
                let record = node.fields(&["type", "value"])?;
                let (registered, value) = RegisteredType::read(Kind::Resource, record)?;
                registered.insert_resource(self, value);
            }
            Ok(())
        }
    }
}
