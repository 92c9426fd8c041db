use std::any::{Any, TypeId};

use crate::error::Error;
use crate::object::cloning::{Boxed, clone_boxed};
use crate::object::traits::Resource;

/// The resources, in the order in which their types were first inserted. A game has few.
#[derive(Default)]
pub(crate) struct Resources(pub Vec<Entry>);

pub(crate) struct Entry {
    pub type_id: TypeId,
    #[cfg(feature = "serde")]
    pub type_name: &'static str,
    pub value: Boxed,
    clone: fn(&dyn Any) -> Result<Boxed, Error>,
}

impl Resources {
    fn position<R: Resource>(&self) -> Option<usize> {
        self.0.iter().position(|entry| entry.type_id == TypeId::of::<R>())
    }

    pub fn get<R: Resource>(&self) -> Option<&R> {
        self.0[self.position::<R>()?].value.downcast_ref()
    }

    pub fn get_mut<R: Resource>(&mut self) -> Option<&mut R> {
        self.position::<R>().and_then(|index| self.0[index].value.downcast_mut())
    }

    pub fn insert<R: Resource>(&mut self, resource: R) {
        if let Some(held) = self.get_mut() {
            return *held = resource;
        }
        let clone = |value: &dyn Any| clone_boxed::<R>(value, R::__CLONE);
        self.0.push(Entry {
            type_id: TypeId::of::<R>(),
            #[cfg(feature = "serde")]
            type_name: std::any::type_name::<R>(),
            value: Box::new(resource),
            clone,
        });
    }

    pub fn copy_from(&mut self, source: &Self) -> Result<(), Error> {
        let copy = |entry: &Entry| Ok(Entry { value: (entry.clone)(&*entry.value)?, ..*entry });
        self.0 = source.0.iter().map(copy).collect::<Result<_, Error>>()?;
        Ok(())
    }
}
